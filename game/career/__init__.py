"""What gives rounds a purpose: goals, a career's events, the daily challenge, and friends' replays."""
