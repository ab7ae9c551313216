"""Workers, crashes, Ctrl-C and clusters change nothing in the results."""

import multiprocessing
import os
import signal
import subprocess
import sys
import time

import numpy as np
import pytest

from interpreter import PlayError, SetupError
from interpreter.balance import Interrupted, WorkersLost, compare, pools, running, simulate
from interpreter.balance.tally import histogram

GAMES = 30_000


@pytest.fixture(autouse=True)
def small_batches(monkeypatch):
    monkeypatch.setattr(running, "_MOST_IN_BATCH", 701)
    monkeypatch.setattr(running.Run, "_is_worth_sharing", lambda run: True)


def test_results_do_not_depend_on_the_workers(draw, tmp_path, monkeypatch):
    def run(jobs):
        path, workers = tmp_path / f"{jobs}.csv", set()
        report = compare(
            draw,
            draw,
            5000,
            variant_options={"rounds": 2},
            players=3,
            bots="greedy,random,random",
            rotate=True,
            seed=1,
            jobs=jobs,
            csv=path,
            progress=lambda *_: workers.update(multiprocessing.active_children()),
        )
        assert len(workers) == (jobs if jobs > 1 else 0)
        return report.data, path.read_bytes()

    shared = run(3)
    monkeypatch.setattr(running, "_MOST_IN_BATCH", 5000)
    assert run(1) == shared
    monkeypatch.setattr(pools, "can_fork", lambda plan: False)
    assert run(2) == shared
    assert not multiprocessing.active_children()


def test_a_killed_worker_loses_no_game(draw):
    killed = []

    def kill_one(played, games):
        if played > GAMES / 4 and not killed:
            killed.append(multiprocessing.active_children()[0])
            killed[0].kill()

    assert simulate(draw, GAMES, seed=1, jobs=2, progress=kill_one).data == simulate(draw, GAMES, seed=1).data
    assert killed


def test_workers_that_keep_dying_leave_a_report_of_the_rest(draw, monkeypatch):
    played = pools.attempt
    monkeypatch.setattr(pools, "can_fork", lambda plan: True)
    monkeypatch.setattr(
        pools, "attempt", lambda runner, batch: os._exit(1) if batch.first > 3000 else played(runner, batch)
    )
    with pytest.raises(WorkersLost) as caught:
        simulate(draw, GAMES, seed=1, jobs=2)
    assert 0 < caught.value.report["games"] < 4000
    assert caught.value.report["stopped"] == "workers lost"


def test_ctrl_c_reports_the_first_games(draw, tmp_path, read_rows):
    def interrupt(played, games):
        if played > 2000:
            signal.raise_signal(signal.SIGINT)

    with pytest.raises(Interrupted) as caught:
        simulate(draw, 10**9, seed=1, jobs=2, progress=interrupt, csv=tmp_path / "games.csv")
    report = caught.value.report
    assert report.data == simulate(draw, report["games"], seed=1).data | {"stopped": "interrupted"}
    assert len(read_rows(tmp_path / "games.csv")) == report["games"]
    assert "Stopped early (interrupted)" in str(report)
    assert not multiprocessing.active_children()


def test_workers_report_the_same_rule_error_and_leave_the_old_file(write, tmp_path):
    rules = write(("- move laid to table", "- move laid to table\n        - let x be 1 div (sum(table.value) - 9)"))
    (tmp_path / "games.csv").write_text("old")
    errors = []
    for jobs in (1, 2):
        with pytest.raises(PlayError) as caught:
            simulate(rules, GAMES, seed=1, jobs=jobs, csv=tmp_path / "games.csv")
        errors.append((str(caught.value), caught.value.seed, caught.value.__notes__))
    assert errors[0] == errors[1]
    assert (tmp_path / "games.csv").read_text() == "old"


def test_a_histogram_has_few_entries_however_wild_the_scores():
    counts = histogram(np.arange(-(2**31), 2**31, 10_007))
    assert len(counts) < 25_000
    assert counts.total() == len(range(-(2**31), 2**31, 10_007))
    assert histogram(np.array([-1023, 5, 5, 1025])) == {-1023: 1, 5: 2, 1024: 1}


def test_a_cluster_that_loses_a_worker_gives_the_local_result(draw, tmp_path, monkeypatch):
    distributed = pytest.importorskip("distributed")
    monkeypatch.setattr(running, "_MOST_IN_BATCH", 1500)
    loopback = {
        "host": "127.0.0.1",
        "dashboard_address": None,
        "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"},
    }
    with distributed.LocalCluster(n_workers=0, scheduler_port=0, protocol="tcp://", **loopback) as cluster:
        address = cluster.scheduler_address
        command = [sys.executable, "-m", "distributed.cli.dask_worker", address, "--host", "127.0.0.1", "--nthreads=2"]
        command += ["--no-nanny", "--no-dashboard", "--dashboard-address=127.0.0.1:0", f"--local-directory={tmp_path}"]
        workers = [subprocess.Popen(command, stderr=subprocess.DEVNULL) for _ in range(2)]
        killed_at = []

        def kill_one(played, games):
            if played > GAMES / 4 and not killed_at:
                killed_at.append(played)
                workers[0].kill()

        try:
            deadline = time.monotonic() + 120
            while len(cluster.scheduler.workers) < 2 and time.monotonic() < deadline:
                time.sleep(0.1)
            assert len(cluster.scheduler.workers) == 2
            report = simulate(draw, GAMES, seed=1, cluster=address, progress=kill_one)
            assert len(cluster.scheduler.workers) == 1
        finally:
            for worker in workers:
                worker.kill()
                worker.wait()
    assert killed_at[0] < GAMES
    assert report.data == simulate(draw, GAMES, seed=1).data


def test_a_cluster_needs_its_extra(draw, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(SetupError, match=r"pip install '\.\[cluster\]'"):
        simulate(draw, cluster="")
