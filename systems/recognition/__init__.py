"""From physical events to landed and missed elements."""
