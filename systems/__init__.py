"""What happens to components in a tick. `schedule` has the order."""
