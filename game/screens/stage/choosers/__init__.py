"""The two ways in which Guided control offers its elements."""
