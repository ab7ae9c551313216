"""From the command to the end of a game: time and memory of `rules-run amul`, beside Python importing Lark and PyYAML.

python benchmarks/startup.py
"""

from __future__ import annotations

import os
import statistics
import subprocess
import sys
import tempfile
import time

RUNS = 5
COMMANDS = {
    "import lark, yaml, click": ["-c", "import lark, yaml, click"],
    "rules-run amul --bots random": ["-m", "interpreter", "amul", "--seed", "1", "--bots", "random"],
    "rules-run amul": ["-m", "interpreter", "amul", "--seed", "1"],
    "rules-run seasalt": ["-m", "interpreter", "seasalt", "--seed", "1"],
}


def measure(arguments: list[str], environment: dict[str, str]) -> tuple[float, float, float]:
    """Seconds on the clock, seconds of processor time, and peak megabytes."""
    began = time.perf_counter()
    with subprocess.Popen([sys.executable, *arguments], stdout=subprocess.DEVNULL, env=environment) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"{arguments} failed")
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return time.perf_counter() - began, usage.ru_utime + usage.ru_stime, megabytes


def main() -> None:
    with tempfile.TemporaryDirectory() as cache:
        # An installed package has its bytecode compiled, so the first run, which does that, is left out.
        environment = os.environ | {"PYTHONPYCACHEPREFIX": cache, "PYTHONDONTWRITEBYTECODE": ""}
        print(f"{'median of ' + str(RUNS):<30}{'clock s':>9}{'cpu s':>8}{'x imports':>11}{'MB':>6}")
        peer = None
        for name, arguments in COMMANDS.items():
            runs = [measure(arguments, environment) for _ in range(RUNS + 1)][1:]
            clock, cpu, megabytes = map(statistics.median, zip(*runs, strict=True))
            peer = peer or cpu
            print(f"{name:<30}{clock:>9.2f}{cpu:>8.2f}{cpu / peer:>11.1f}{megabytes:>6.0f}")


if __name__ == "__main__":
    main()
