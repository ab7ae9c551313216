"""`rules-run schema`."""

from __future__ import annotations

import json

import click

from dsl.schema import json_schema


@click.command()
def command() -> None:
    """Prints the JSON Schema of games, variants and files of examples, for an editor's YAML support."""
    click.echo(json.dumps(json_schema(), indent=2))
