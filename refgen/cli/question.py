"""What `eval` and `odds` share: the rule and its inputs, read from the command line."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

import typer

from refgen.cli.common import fail, find_rule
from refgen.engine import Engine
from refgen.language.spelling import english
from refgen.model.rules import Rule
from refgen.problems import ContentError, Fault, Place, Problems, RuleError
from refgen.source.files import clean_text, composed, read_text
from refgen.source.nodes import Text, plain
from refgen.source.yaml_file import parse_yaml
from refgen.values.runtime import Value
from refgen.values.types import Type

Assignments = Annotated[
    list[str] | None,
    typer.Argument(metavar="[NAME=VALUE]...", help="Inputs. Lists and records are YAML."),
]
InputFile = Annotated[
    Path | None,
    typer.Option("--input", metavar="FILE", help="Inputs in YAML or JSON. NAME=VALUE wins."),
]


def read_question(
    content: Path, name: str, assignments: list[str], file: Path | None
) -> tuple[Engine, Rule, dict[str, Value]]:
    game, rule = find_rule(content, name)
    engine, types = Engine(game), game.rules[rule].inputs
    with wrong_call():
        given = (_read_file(file) if file else {}) | read_assignments(assignments, types)
        inputs = engine.complete_inputs(rule, engine.read_inputs(rule, given))
    return engine, game.rules[rule], inputs


@contextmanager
def wrong_call() -> Iterator[None]:
    """What goes wrong here is the caller's mistake, not the content's."""
    try:
        yield
    except Fault as fault:
        fail(f"{fault.place}: {fault.message}", 2)
    except ContentError as error:
        fail(str(error).replace(": error: ", ": "), 2)
    except RuleError as error:
        fail(f"{error._place}: {error}" if error._place else str(error), 2)


def flow_value(text: str, name: str) -> Any:
    """A list or record written in YAML on the command line."""
    return plain(_yaml(clean_text(text, name)))


def _yaml(source: Text) -> Any:
    problems = Problems()
    node = parse_yaml(source, problems)
    problems.raise_errors()
    return node


def read_assignments(assignments: list[str], types: dict[str, Type]) -> dict[str, Any]:
    given: dict[str, Any] = {}
    for assignment in assignments:
        name, equals, value = composed(assignment).partition("=")
        if not (name and equals):
            fail(f"Write an input as NAME=VALUE, with no spaces around =, not '{assignment}'.", 2)
        if name in given:
            fail(f"'{name}' is given twice.", 2)
        is_flow = name in types and types[name].compound and value.lstrip().startswith(("[", "{"))
        given[name] = flow_value(value, name) if is_flow else value
    return given


def _read_file(file: Path) -> dict[str, Any]:
    source = read_text(file)
    given = _json(source) if file.suffix.lower() == ".json" else _yaml(source)
    if given is not None and not isinstance(given, dict):
        raise Fault(source.place, "shape", "An input file holds values by name: {name: value}.")
    return dict(given or {})


def _json(source: Text) -> Any:
    def once_each(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        values: dict[str, Any] = {}
        for name, value in pairs:
            if name in values:
                raise Fault(source.place, "duplicate", f"'{name}' is written twice.")
            values[name] = value
        return values

    try:
        # Numbers stay text, as they do in YAML, so that 0.1 is exact.
        return json.loads(source, parse_float=str, parse_int=str, object_pairs_hook=once_each)
    except json.JSONDecodeError as error:
        place = Place(source.place.file, error.lineno, error.colno)
        raise Fault(place, "json", f"This is not JSON: {error.msg}.") from None
    except RecursionError:
        raise Fault(source.place, "limit", "This is nested too deeply.") from None


def shown(value: Value, type: Type) -> str:
    """An output in the players' words. A terminal has no legend, so a code brings its meaning."""
    meaning = isinstance(value, str) and type.legend_entries.get(value)
    return f"{value} ({meaning})" if meaning else english.value(value, type)


def echo(text: str) -> None:
    """Print, without the styles unless the output is a terminal that wants them."""
    typer.echo(text, color=False if os.environ.get("NO_COLOR") else None)
