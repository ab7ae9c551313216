"""How soon, and in how much memory, oversized rules are refused; and how loading grows with a game's size.

Run `python -m benchmarks.limits`. Each refusal is timed in a process of its own, start-up included.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.dsl.helpers import write
from tests.dsl.oversized import OVERSIZED, many_cards, many_examples, many_rows, many_steps

LOAD = """
import resource, sys, time
from interpreter import RulesError, load
started = time.process_time()
try:
    outcome = load(sys.argv[1]).compiled() and "loaded"
except RulesError as error:
    outcome = error.diagnostics[0].message[:90]
print(time.process_time() - started, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024, outcome)
"""


def measure(files):
    """CPU seconds for the process, seconds for loading and compiling, peak megabytes, and the outcome."""
    with tempfile.TemporaryDirectory() as folder:
        path = write(Path(folder), files)
        started = sum(os.times()[2:4])
        output = subprocess.run([sys.executable, "-c", LOAD, path], stdout=subprocess.PIPE, text=True, check=True)
        whole = sum(os.times()[2:4]) - started
    loading, megabytes, outcome = output.stdout.strip().split(" ", 2)
    return whole, float(loading), int(megabytes), outcome


def main():
    for name, (build, _) in OVERSIZED.items():
        whole, _, megabytes, outcome = measure(build())
        print(f"{name:28} {whole:5.2f} s {megabytes:4} MB  {outcome}")
    for build, size in ((many_cards, 500), (many_rows, 500), (many_examples, 2_500), (many_steps, 5_000)):
        small, large = measure(build(size)), measure(build(10 * size))
        times = f"{small[1]:.2f} s to {large[1]:.2f} s"
        print(f"{build.__name__:14} {size} to {10 * size}: {times}, {large[2]} MB, {large[3]}")


if __name__ == "__main__":
    main()
