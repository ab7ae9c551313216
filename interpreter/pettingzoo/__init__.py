"""Any game as a PettingZoo environment. Needs the `rl` extra."""

from interpreter.errors import without_extra

try:
    from interpreter.pettingzoo.environment import GameEnv, env
    from interpreter.pettingzoo.parallel import ParallelGameEnv, parallel_env
except ModuleNotFoundError as missing:
    if missing.name not in ("gymnasium", "numpy", "pettingzoo"):
        raise
    raise (missing if "pip install" in str(missing) else without_extra(missing, "rl")) from None

__all__ = ["GameEnv", "ParallelGameEnv", "env", "parallel_env"]
