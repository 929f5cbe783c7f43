"""The one way to the terminal, which would obey the control characters in a user's text."""

import json
import os

import typer

from pyrules.errors import printable


def show(text: object, *, err: bool = False) -> None:
    typer.echo(printable(str(text)), err=err)


def show_json(data: object, indent: int | None = None) -> None:
    """Prints JSON as ASCII, so that no text in it can send a control code to the terminal."""
    show(json.dumps(data, indent=indent))


def show_styled(text: str) -> None:
    """Prints text that has our own color codes. Its parts must have been through `printable`."""
    typer.echo(text, color=False if os.environ.get("NO_COLOR") else None)
