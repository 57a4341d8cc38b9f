"""Gathers the commands. Each imports its heavy libraries only when it runs."""

from importlib import import_module
from typing import Annotated

import typer

from refgen.cli.common import reporting

COMMANDS = {
    "init": "init",
    "import": "importing",
    "serve": "serve",
    "build": "build",
    "check": "check",
    "verify": "verify",
    "list": "listing",
    "eval": "evaluate",
    "odds": "odds",
    "export": "export",
    "compare": "compare",
    "diff": "diff",
    "translate": "translate",
    "schema": "schema",
}


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"refgen {version('refgen')}")
        raise typer.Exit


def _refgen(
    version: Annotated[
        bool,
        typer.Option(
            "--version", callback=_print_version, is_eager=True, help="Print the version."
        ),
    ] = False,
) -> None:
    """Turn rules written as YAML into a verified website and printed cards.

    \b
    Examples:
      refgen init my-aids
      refgen serve
      refgen eval st-vith/vehicle_fate damage=abandoned roll=40
    """


def gathered(first_argument: str = "") -> typer.Typer:
    """With only the command that is named, if one is, so that it waits for no other's imports."""
    app = typer.Typer(
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_refgen)
    for name in [first_argument] if first_argument in COMMANDS else COMMANDS:
        app.command(name)(reporting(import_module(f"refgen.cli.{COMMANDS[name]}").command))
    return app
