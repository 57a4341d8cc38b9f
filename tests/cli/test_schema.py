import json
import re

import pytest
import yaml
from jsonschema import Draft7Validator

from tests.support import CONTENT, run


@pytest.fixture(scope="module")
def validator():
    schema = json.loads(run("schema").stdout)
    Draft7Validator.check_schema(schema)
    return Draft7Validator(schema)


def as_an_editor_reads(text):
    """With YAML's guesses at numbers and truths, in the JSON that a schema is checked against."""
    return json.loads(json.dumps(yaml.load(text, yaml.CSafeLoader), default=str))


def test_all_bundled_content_is_valid(validator):
    files = sorted(CONTENT.rglob("*.yaml"))
    assert len(files) > 6
    for file in files:
        text = file.read_text("utf-8")
        # YAML 1.1 takes keys such as `off` and `yes` for truths; editors, like refgen, do not.
        guessed = [as_an_editor_reads(re.sub(r"(?<=[ {])(off|on|yes|no):", r'"\1":', text))]
        for data in (yaml.load(text, yaml.CBaseLoader), *guessed):
            assert [f"{file}: {error.message}" for error in validator.iter_errors(data)] == []


RULE = "rules: {hit: {outputs: {hits: 0..2}, %s}}"


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("rules: {}", "rule: {}"),
        ("{format: 1, title: A}", "{format: 2, title: A}"),
        ("{format: 1, title: A}", "{format: 1}"),
        ("{format: 1, title: A, terms: {}}", "{title: A, terms: {}}"),
        ("{title: A, url: x}", "{format: 1, title: A, url: x}"),
        ("terms: {Cover: Woods}", "terms: {Cover: [Woods]}"),
        ("types: {a: {type: text, label: A}}", "types: {a: {type: text, lable: A}}"),
        ("types: {a: {type: 0..3, signed: 'YES'}}", "types: {a: {type: 0..3, signed: always}}"),
        ("values: {a: {type: text, value: b}}", "values: {a: {type: text}}"),
        (RULE % "formula: a", "rules: {hit: {formula: a}}"),
        (RULE % "formula: a", RULE % "title: A"),
        (RULE % "table: a", RULE % "table: a, formula: a"),
        (RULE % "table: a, match: first", RULE % "table: a, match: last"),
        (RULE % "modifiers: [{add: 1}]", RULE % "modifiers: [{text: A}]"),
        (RULE % "steps: [{if: a, then: [{set: b}]}]", RULE % "steps: [{if: a, then: [{let: b}]}]"),
        ("cards: {a: {body: [Roll., rule: b]}}", "cards: {a: {body: [Note: roll.]}}"),
        ("cards: {a: {body: [lookup: {rule: b, rows: c}]}}", "cards: {a: {body: [lookup: b]}}"),
        ("sheets: {a: {cards: [b], columns: 3}}", "sheets: {a: {cards: [b], columns: 4}}"),
    ],
)
def test_a_common_mistake_is_invalid(validator, right, wrong):
    assert validator.is_valid(as_an_editor_reads(right))
    assert not validator.is_valid(as_an_editor_reads(wrong))
