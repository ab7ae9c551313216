"""Any game as a PettingZoo AEC environment. Needs the `rl` extra."""

try:
    from interpreter.pettingzoo.environment import GameEnv, env
except ModuleNotFoundError as missing:
    if missing.name not in ("gymnasium", "numpy", "pettingzoo"):
        raise
    advice = "install it with `pip install '.[rl]'` in the folder of rules-run"
    raise ModuleNotFoundError(f"{missing}: {advice}", name=missing.name) from None

__all__ = ["GameEnv", "env"]
