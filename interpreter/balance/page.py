"""A report as one web page that needs no other file and runs no script."""

from __future__ import annotations

import base64

import jinja2

from dsl.diagnostics import printable
from interpreter.balance.charts import drawn
from interpreter.balance.document import Chart, Document


def html(document: Document) -> str:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("interpreter.balance"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"image": _image, "printable": printable}
    return environment.get_template("report.html").render(report=document) + "\n"


def _image(chart: Chart) -> str:
    """As an image rather than inline, so that nothing in a chart can act on the page."""
    return "data:image/svg+xml;base64," + base64.b64encode(drawn(chart)).decode()
