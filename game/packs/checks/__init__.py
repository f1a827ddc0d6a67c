"""That entries are well formed, and agree with one another."""
