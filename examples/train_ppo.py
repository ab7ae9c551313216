"""Stable-Baselines3's maskable PPO learns Leduc poker against `random`. Needs the `rl` extra, and `sb3-contrib`."""

import numpy as np
from sb3_contrib import MaskablePPO
from stable_baselines3.common.vec_env import DummyVecEnv

from interpreter import load
from interpreter.batch.gymnasium import GameEnv, GameVectorEnv

game = load("leduc")
tables = DummyVecEnv([lambda seat=seat: GameEnv(game, seat=seat, bots="random") for seat in (0, 1) * 4])
model = MaskablePPO("MultiInputPolicy", tables, n_steps=128, batch_size=256, seed=1).learn(16_000)

winnings = []
for seat in (0, 1):
    games = GameVectorEnv(game, 5_000, seat=seat, bots="random")
    observations, _ = games.reset(seed=1_000_000)
    playing = np.ones(games.num_envs, bool)  # Only each table's first game counts, or short games would count more.
    while playing.any():
        actions, _ = model.predict(observations, action_masks=games.action_masks(), deterministic=True)
        observations, rewards, terminated, _, _ = games.step(actions)
        winnings += list(rewards[playing & terminated])
        playing &= ~terminated
print(f"chips a game: {np.mean(winnings):.2f} ± {1.96 * np.std(winnings) / len(winnings) ** 0.5:.2f}")
