"""What is drawn over the stage, for the player."""
