"""The `yoyo` command."""
