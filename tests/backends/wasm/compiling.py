"""Compiles kernel objects that a test writes."""

import importlib.util

from interpreter import load
from interpreter.engines import run_kernel

KUHN = load("kuhn").compiled()


def module_of(source, folder):
    path = folder / "written.py"
    path.write_text(source)
    spec = importlib.util.spec_from_file_location("written", path)
    module = importlib.util.module_from_spec(spec)
    exec(compile(source, path, "exec"), vars(module))
    return module


def native(build, entries):
    runner = run_kernel(KUHN, build, entries, "native")
    assert runner.engine == "native"
    return runner
