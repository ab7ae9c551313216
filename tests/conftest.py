"""Property tests try the same cases on every run. `--hypothesis-profile=hunt` tries many new ones."""

import atexit
import gc
import os
import shutil
import tempfile

import pytest
from hypothesis import HealthCheck, settings

os.environ.pop("COLUMNS", None)  # Parallel workers inherit one from readline, and output is wrapped to it.
gc.set_threshold(50_000, 20, 100)  # The compiled games that tests keep make each full collection slow.

os.environ["XDG_STATE_HOME"] = tempfile.mkdtemp()  # where `serve` keeps its tables
atexit.register(shutil.rmtree, os.environ["XDG_STATE_HOME"], ignore_errors=True)

_COMMON = {"deadline": None, "database": None, "suppress_health_check": list(HealthCheck)}
settings.register_profile("seeded", derandomize=True, **_COMMON)
settings.register_profile("hunt", derandomize=False, max_examples=2_000, print_blob=True, **_COMMON)
settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="session")
def _policy_cache(tmp_path_factory):
    """What `trained` bots learn in tests stays out of the user's cache."""
    os.environ["RULES_RUN_CACHE"] = str(tmp_path_factory.mktemp("cache"))
