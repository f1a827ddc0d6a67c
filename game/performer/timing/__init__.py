"""The player's part in each element: what is asked, when, and how well it was done."""
