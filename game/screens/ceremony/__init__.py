"""What comes before and after a round. Any of it can be skipped."""
