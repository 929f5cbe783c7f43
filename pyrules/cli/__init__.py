"""The `pyrules` command. Each module of this package offers its part as `commands`."""

import sys
from importlib import import_module
from pkgutil import iter_modules
from types import ModuleType
from typing import Annotated

import typer

from pyrules.cli.output import show
from pyrules.cli.processes import tune_process
from pyrules.errors import PyrulesError

EXAMPLES = """Examples:

pyrules serve

pyrules sheet mara.json

pyrules explain mara.json carry_capacity

pyrules odds 2d6+1
"""


def _show_version(asked: bool) -> None:
    if asked:
        from pyrules.site.project import PROJECT

        show(f"pyrules {PROJECT['version']}")
        raise typer.Exit


def _options(
    version: Annotated[
        bool,
        typer.Option("--version", help="Show the version.", callback=_show_version, is_eager=True),
    ] = False,
) -> None:
    """A tabletop RPG character sheet that knows the rules."""


def application(command: str = "") -> typer.Typer:
    """If `command` is in the module of its own name, no other module is loaded."""
    app = typer.Typer(
        callback=_options,
        epilog=EXAMPLES,
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    names = [module.name for module in iter_modules(__path__)]
    is_named = command in names and callable(getattr(_module(command), command, None))
    for name in [command] if is_named else names:
        if commands := getattr(_module(name), "commands", None):
            app.add_typer(commands)
    return app


def _module(name: str) -> ModuleType:
    return import_module(f"{__name__}.{name}")


def main() -> None:
    """The program's entry."""
    tune_process()
    run(sys.argv[1:])


def run(arguments: list[str]) -> None:
    """Run one command, and exit."""
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(encoding="utf-8")  # Windows gives pipes a code page without "−".
    try:
        application(*arguments[:1])(arguments, prog_name="pyrules")
    except PyrulesError as error:
        _fail(str(error))
    except OSError as error:
        _fail(f"{error.filename}: {error.strerror}." if error.filename else str(error))


def _fail(message: str) -> None:
    show(message, err=True)
    sys.exit(1)
