"""How soon each command ends after Ctrl-C, SIGTERM or SIGHUP, beside an idle Python that has imported rules-run.

python -m benchmarks.interrupts [WORD]    # only the command lines with that word
"""

from __future__ import annotations

import contextlib
import os
import shlex
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from interpreter.cli import COMMANDS

# When each signal is sent, so that between them they meet the imports, the compiling and the work.
MOMENTS = [
    (0.1, signal.SIGINT),
    (0.6, signal.SIGINT),
    (1.2, signal.SIGTERM),
    (2.0, signal.SIGHUP),
    (4.0, signal.SIGINT),
]
GIVE_UP = 10.0
PEER = "import interpreter.cli, signal; signal.signal(2, lambda *_: exit()); signal.pause()"
MANY = "--games 1000000000"
LINES = [
    "play seasalt --bots search:1000000 --record played.json",
    "play seasalt --human 1",
    "check seasalt amul --watch",
    f"test amul {MANY}",
    "cards amul",
    "print amul --out cards.pdf --png cards",
    "new variant.yaml --from amul",
    "replay game.json --to 5 --bots search:1000000",
    f"simulate hearts {MANY} --csv games.csv",
    f"simulate amul {MANY} --html report.html",
    "simulate seasalt --bots search:1000000",
    f"compare seasalt extra-salt {MANY} --bots greedy",
    f"sweep seasalt --vary call_at=5..9 {MANY}",
    "serve seasalt --human none --bots search:1000000 --port 0 --no-browser",
    "pipe",
    "schema",
    "lsp",
]
START = [sys.executable, "-c", "import _rules_run; _rules_run.main()"]


def _heed_signals() -> None:
    for _, number in MOMENTS:
        signal.signal(number, signal.SIG_DFL)


def measure(command: list[str], folder: str, delay: float, number: int) -> tuple[float, bool] | None:
    """Seconds until it and its workers have gone, and whether it left cleanly. None if it had ended by itself."""
    Path(folder, "variant.yaml").unlink(missing_ok=True)
    idle, kept_open = os.pipe()
    with subprocess.Popen(
        command,
        cwd=folder,
        stdin=idle,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=_heed_signals,
    ) as process:
        try:
            with contextlib.suppress(subprocess.TimeoutExpired):
                said = process.communicate(timeout=delay)[1]
                if process.returncode:
                    raise SystemExit(f"{shlex.join(command)} failed before the signal:\n{said.decode()}")
                return None
            os.killpg(process.pid, number)
            began = time.perf_counter()
            try:
                said = process.communicate(timeout=GIVE_UP)[1]  # Workers hold this pipe open too.
            except subprocess.TimeoutExpired:
                return GIVE_UP, False
            is_clean = b"Traceback" not in said and b"error:" not in said and not any(Path(folder).rglob(".*.tmp"))
            return time.perf_counter() - began, is_clean
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            os.close(idle)
            os.close(kept_open)


def main() -> None:
    if missing := COMMANDS.keys() - {line.split()[0] for line in LINES}:
        raise SystemExit(f"no command line for {', '.join(sorted(missing))}")
    lines = [line for line in LINES if line.split()[0] in COMMANDS and all(word in line for word in sys.argv[1:])]
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryDirectory() as cache:
        # An installed package has its bytecode compiled.
        os.environ.update(PYTHONPATH=str(Path(__file__).parents[1]), PYTHONPYCACHEPREFIX=cache)
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        for line in ("seasalt --record game.json", "simulate kuhn --html report.html", "lsp --help", "serve --help"):
            subprocess.run([*START, *line.split()], cwd=folder, check=True, stdout=subprocess.DEVNULL)
        peer, _ = measure([sys.executable, "-c", PEER], folder, 2.0, signal.SIGINT) or (GIVE_UP, False)
        print(f"{'slowest of ' + str(len(MOMENTS)):<72}{'seconds':>8}{'x idle':>8}\n{'idle Python':<72}{peer:>8.2f}")
        for line in lines:
            runs = [run for moment in MOMENTS if (run := measure([*START, *shlex.split(line)], folder, *moment))]
            slowest = max(seconds for seconds, _ in runs) if runs else 0.0
            remarks = ["over a second"] * (slowest > 1) + ["not clean"] * (not all(clean for _, clean in runs))
            print(f"{line:<72}{slowest:>8.2f}{slowest / peer:>8.1f}  {', '.join(remarks)}", flush=True)


if __name__ == "__main__":
    main()
