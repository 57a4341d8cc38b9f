import pytest

from refgen.loader.game import build_game
from refgen.loader.layers import Layer, read_layer
from refgen.problems import ContentError, Problems
from refgen.source.files import Folder, clean_text
from refgen.source.nodes import Mapping
from refgen.source.yaml_file import parse_yaml
from tests.support import write_game

RULES = """
values: {speed: 4}
rules:
  repair:
    title: Field repairs
    inputs: {roll: d6}
    outputs: {days: integer}
    table: [roll | days, 1-6 | 1]
cards:
  repairs: {body: [{rule: repair}]}
  mishaps: {body: [Oh dear.]}
"""
SECOND = """\
head: {title: Second edition}
values: {speed: 5, toll: 2}
rules:
  repair: {table: [roll | days, 1-3 | 2, "4-6 | {{ speed }}"]}
remove: {cards: [mishaps]}
"""


def layer(text):
    node = parse_yaml(clean_text(text, "second.yaml"), Problems())
    head, removed = node.pop("head", Mapping(node.place)), node.pop("remove", {})
    return Layer(head, node, removed)


def games(project, *texts):
    """The game with these layers, and then without them from the same first layer."""
    folder = Folder(write_game(project, RULES))
    first = read_layer(folder, Problems())
    return [build_game(folder, [first, *more], Problems()) for more in (map(layer, texts), [])]


def days(game):
    return [row.outputs[0] for row in game.rules["repair"].body.rows]


def test_a_later_layer_adds_changes_and_removes(tmp_path):
    game, plain = games(tmp_path, SECOND)
    assert (game.about.title, game.constants) == ("Second edition", {"speed": 5, "toll": 2})
    assert (game.rules["repair"].title, days(game)) == ("Field repairs", [2, 5])
    assert list(game.cards) == ["repairs"]
    assert (plain.constants, days(plain), len(plain.cards)) == ({"speed": 4}, [1], 2)


def test_the_last_layer_wins(tmp_path):
    assert days(games(tmp_path, SECOND, "values: {speed: 6}")[0]) == [2, 6]


@pytest.mark.parametrize(
    ("old", "new", "file", "line"),
    [
        ("speed: 5", "speed: fast", "second.yaml", 2),
        ("toll", "repair", "second.yaml", 2),
        ("1-3 | 2", "1-3 | two", "second.yaml", 4),
        ("{table", "{tabel", "second.yaml", 4),
        ("mishaps", "mishap", "second.yaml", 5),
        ("cards: [mishaps]", "rules: [repair]", "second.yaml", 4),
        (SECOND, "remove: {rules: [repair]}", "rules.yaml", 9),
    ],
)
def test_a_problem_points_at_the_layer_that_has_it(tmp_path, old, new, file, line):
    with pytest.raises(ContentError) as caught:
        games(tmp_path, SECOND.replace(old, new))
    [(found, at)] = {(each.file, each.line) for each in caught.value.problems}
    assert (found.endswith(file), at) == (True, line)
