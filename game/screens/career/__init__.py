"""The career, the daily challenge, friends' challenges, and what has been won."""
