"""Sources of Commands: hand scripts, the player's controls and bots."""
