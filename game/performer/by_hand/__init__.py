"""Control in which the player moves the hands."""
