"""`refgen schema`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from refgen.cli.common import CONTENT, Content, print_json
from refgen.source.saving import save


def command(
    content: Content = CONTENT,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Save it in this file, as UTF-8.")
    ] = None,
) -> None:
    """Print the format's JSON Schema, for editors.

    It is the same for all content. 'refgen init' saves it in a new project; save it again
    after upgrading refgen.

    \b
    Examples:
      refgen schema --out refgen.schema.json
    """
    from refgen.source.schema import json_schema

    if out is None:
        return print_json(json_schema())
    save(out, f"{json.dumps(json_schema(), indent=2, ensure_ascii=False)}\n".encode())
    print(f"Wrote {out}.")
