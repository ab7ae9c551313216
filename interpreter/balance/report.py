"""What the lab hands back."""

from __future__ import annotations

from typing import Any

from interpreter.balance import terminal
from interpreter.balance.document import Document

FORMAT = 1  # of the JSON


class Report:
    """`data` is what `--json` prints, and `report["games"]` reads it. `str(report)` is the text."""

    def __init__(self, data: dict[str, Any], document: Document) -> None:
        self.data = {"format": FORMAT, **data, "findings": document.findings}
        self.document = document

    def __getitem__(self, key: str) -> Any:
        return self.data[key]

    @property
    def findings(self) -> list[str]:
        return self.document.findings

    def html(self) -> str:
        from interpreter.balance import page

        return page.html(self.document)

    def __str__(self) -> str:
        return terminal.text(self.document)

    def __repr__(self) -> str:
        return f"<Report on {self.document.title}, {self.data['games']:,} games>"


class Interrupted(KeyboardInterrupt):
    """Ctrl-C. `report` covers the games played until then."""

    def __init__(self, report: Report) -> None:
        super().__init__()
        self.report = report


class WorkersLost(RuntimeError):
    """Workers kept dying, or the cluster has gone. `report` covers the games played until then, if there were any."""

    def __init__(self, report: Report | None) -> None:
        super().__init__("the workers kept dying, or the cluster has gone")
        self.report = report
