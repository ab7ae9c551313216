"""The one definition of actions, observations and rewards for learners, and batches of games that use them."""
