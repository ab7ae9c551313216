"""OpenSpiel's CFR solves our Kuhn poker, whose value to the first player is -1/18. Needs the `openspiel` extra."""

import pyspiel
from open_spiel.python.algorithms import cfr, expected_game_score, exploitability

from interpreter.openspiel import register

game = pyspiel.load_game(register("kuhn", zero_sum=True))
solver = cfr.CFRPlusSolver(game)
for _ in range(200):
    solver.evaluate_and_update_policy()

policy = solver.average_policy()
value = expected_game_score.policy_value(game.new_initial_state(), [policy, policy])[0]
print(f"value {value:.5f}, against -1/18 = {-1 / 18:.5f}")
print(f"exploitability {exploitability.exploitability(game, policy):.5f}")
