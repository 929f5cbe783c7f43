"""The one way to the terminal, which would obey the control characters in a user's text."""

import json
import os

import typer

from pyrules.errors import printable


def show(text: object, *, err: bool = False) -> None:
    typer.echo(printable(str(text)), err=err)


def show_json(data: object, indent: int | None = None) -> None:
    """In ASCII, whose escapes lose nothing and mean nothing to a terminal."""
    show(json.dumps(data, indent=indent))


def show_styled(text: str) -> None:
    """For text with our own colors, which was put together from `printable` parts."""
    typer.echo(text, color=False if os.environ.get("NO_COLOR") else None)
