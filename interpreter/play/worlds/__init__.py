"""A sampled world as a save holds it. No seed and moves lead to it, so the save describes it, in the rules' words."""
