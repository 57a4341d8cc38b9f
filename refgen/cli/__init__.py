"""The `refgen` command."""


def main() -> None:
    from refgen.cli.app import app

    app(prog_name="refgen")
