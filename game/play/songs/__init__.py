"""This package runs Play a song, which has a chart for each song and level."""
