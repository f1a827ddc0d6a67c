"""Reading, merging and validating content packs."""
