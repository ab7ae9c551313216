"""The form of a save, as plain data. It knows the rules, and nothing of how they are compiled."""
