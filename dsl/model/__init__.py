"""Checked rules. Every name is resolved and every expression typed, so later stages need not look for mistakes."""
