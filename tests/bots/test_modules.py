"""A Dask worker lives on while a bot is edited."""

import sys

import pytest

from interpreter.balance import simulate
from interpreter.bots import BotError, modules, parse_bots

BOT = """\
from tactics import PICK
class Bot:
    def choose(self, view, decision, sample):
        return decision.moves[PICK]
"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path[:])
    (tmp_path / "edited.py").write_text(BOT)
    (tmp_path / "tactics.py").write_text("PICK = 0\n")
    yield tmp_path
    for name in ("edited", "tactics"):
        sys.modules.pop(name, None)


def test_a_cluster_plays_the_bot_as_it_now_is(folder):
    distributed = pytest.importorskip("distributed")
    loopback = {
        "host": "127.0.0.1",
        "dashboard_address": None,
        "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"},
    }
    loopback["worker_dashboard_address"] = "127.0.0.1:0"
    with distributed.LocalCluster(n_workers=1, threads_per_worker=2, scheduler_port=0, **loopback) as cluster:

        def stake():
            report = simulate("kuhn", 20, seed=1, bots="edited:Bot", cluster=cluster.scheduler_address)
            return report["metrics"]["winning_score"]["value"]

        assert stake() == 1
        (folder / "tactics.py").write_text("PICK = -1\n")
        assert stake() == 2
        (folder / "edited.py").write_text(BOT.replace("[PICK]", "[0]"))
        assert stake() == 1


def test_a_worker_with_another_version_says_so(folder):
    parse_bots("edited:Bot", 2)
    digests = modules.digests(["edited:Bot"])
    assert digests.keys() == {"edited", "tactics"}
    (folder / "tactics.py").write_bytes(b"PICK = 0\r\n")
    modules.import_again(["edited:Bot"], digests)
    (folder / "tactics.py").write_text("PICK = -1\n")
    with pytest.raises(BotError, match=r"another version of `tactics`, in \S+tactics.py"):
        modules.import_again(["edited:Bot"], digests)
