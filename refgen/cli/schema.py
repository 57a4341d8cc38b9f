"""`refgen schema`."""

from refgen.cli.common import CONTENT, Content, print_json


def command(content: Content = CONTENT) -> None:
    """Print the format's JSON Schema, for editors.

    It is the same for all content. 'refgen init' saves it in a new project; save it again
    after upgrading refgen.

    \b
    Examples:
      refgen schema > refgen.schema.json
    """
    from refgen.source.schema import json_schema

    print_json(json_schema())
