"""Plays the batches on a Dask cluster."""

from __future__ import annotations

import contextlib
import logging
import os
import pickle
import threading
from collections import deque
from typing import Any

from interpreter.balance.plan import Batch, Plan
from interpreter.balance.playing import Outcome, PlanRunner
from interpreter.balance.pools import BatchResult, attempt
from interpreter.bots import modules
from interpreter.errors import SetupError

CONNECT_SECONDS = 10
_POLL_SECONDS = 0.2
_per_thread = threading.local()
_importing = threading.Lock()
_runs_seen: deque[bytes] = deque(maxlen=64)


class Cluster:
    """Each task carries the whole plan, rules included, so workers need no files and may come and go."""

    def __init__(self, plan: Plan, address: str) -> None:
        try:
            import distributed
        except ImportError:
            help = "install the `cluster` extra: `pip install '.[cluster]'` in the folder of rules-run"
            raise SetupError("a cluster needs Dask", help) from None
        self._dask: Any = distributed
        # The random bytes tell this run from an earlier one, between which a bot may have been edited.
        self._plan = pickle.dumps((os.urandom(16), plan, modules.digests(_own_bots(plan))))
        if not address.strip():
            raise SetupError("the cluster's address is empty", "write it as `tcp://HOST:8786`")
        try:
            self._client = self._dask.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError, TypeError, RuntimeError) as error:
            raise SetupError(f"no Dask scheduler answers at `{address}`", str(error)) from None
        self._futures: dict[Any, Batch] = {}
        self.size = 1
        self._update_size()

    def _update_size(self) -> None:
        with contextlib.suppress(OSError, RuntimeError):  # The batches fail too, which is reported.
            self.size = max(1, sum(self._client.nthreads().values()))

    def submit(self, batch: Batch) -> None:
        if self._client.status != "running":
            raise ConnectionError("the Dask scheduler has gone")
        self._futures[self._client.submit(play_batch, self._plan, batch, pure=False)] = batch

    def collect(self) -> list[BatchResult]:
        with contextlib.suppress(Exception):  # It raises on a timeout, and if any of them was cancelled.
            self._dask.wait(list(self._futures), _POLL_SECONDS, "FIRST_COMPLETED")
        ended = [future for future in self._futures if future.status in ("finished", "error", "cancelled")]
        self._update_size()
        return [(self._futures.pop(future), self._outcome(future)) for future in ended]

    def _outcome(self, future: Any) -> Outcome | Exception | None:
        try:
            outcome: Outcome | Exception = future.result(CONNECT_SECONDS)
        except Exception as error:
            if future.status == "error" and not isinstance(error, self._dask.KilledWorker):
                help = "every worker needs this version of rules-run, and any bot of your own"
                return SetupError(f"a worker on the cluster failed: {error!r}", help)
            return None
        return outcome

    def close(self) -> None:
        # Closing a client whose scheduler has gone logs a traceback that says nothing new.
        log = logging.getLogger("distributed.client")
        was_disabled, log.disabled = log.disabled, True
        try:
            self._client.close()
        finally:
            log.disabled = was_disabled


def _own_bots(plan: Plan) -> set[str]:
    return {bot.name for arm in plan.arms for bot in arm.bots if bot.code is None}


def play_batch(packed: bytes, batch: Batch) -> Outcome | Exception:
    if getattr(_per_thread, "packed", None) != packed:
        run, plan, digests = pickle.loads(packed)
        with _importing:
            if run not in _runs_seen:
                try:
                    modules.import_again(_own_bots(plan), digests)
                except SetupError as error:
                    return error
                _runs_seen.append(run)
        _per_thread.runner, _per_thread.packed = PlanRunner(plan), packed
    return attempt(_per_thread.runner, batch)
