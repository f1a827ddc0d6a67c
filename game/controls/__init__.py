"""From keys, buttons and sticks to named actions."""
