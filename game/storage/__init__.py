"""What the player keeps: settings, scores, contests and replays."""
