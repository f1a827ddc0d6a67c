"""This package holds the rules of goals, careers, the daily challenge and challenges from friends' replays."""
