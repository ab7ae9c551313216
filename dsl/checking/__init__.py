"""Nodes to typed rules. All mistakes are reported in one run; rules leave here only if there were none."""
