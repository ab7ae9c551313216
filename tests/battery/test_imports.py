import subprocess
import sys
from pathlib import Path

SCRIPT = """
import sys
before = set(sys.modules)
import interpreter
state = interpreter.load("kuhn").start(seed=1)
state.play(state.decisions[0].moves[0])
state.view(0), state.events(0), state.sample(0, 1)
loaded = (name for name, module in sys.modules.items() if name not in before and getattr(module, "__file__", None))
print(*sorted({name.partition(".")[0] for name in loaded} - sys.stdlib_module_names))
"""


def test_embedding_a_game_loads_only_lark_and_pyyaml():
    done = subprocess.run(
        [sys.executable, "-c", SCRIPT], cwd=Path(__file__).parents[2], capture_output=True, text=True, check=True
    )
    libraries = {name for name in done.stdout.split() if not name.startswith("_")}
    assert libraries == {"dsl", "interpreter", "lark", "yaml"}
