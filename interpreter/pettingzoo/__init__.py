"""Any game as a PettingZoo AEC environment. Needs the `rl` extra."""

try:
    from interpreter.pettingzoo.environment import GameEnv, env
except ModuleNotFoundError as missing:
    if missing.name not in ("gymnasium", "numpy", "pettingzoo"):
        raise
    raise ModuleNotFoundError(f"{missing}: install it with `pip install 'rules-run[rl]'`", name=missing.name) from None

__all__ = ["GameEnv", "env"]
