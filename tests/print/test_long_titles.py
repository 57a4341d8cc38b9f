"""A title that fills its line pushes its section number to the next, where it must stay legible."""

import json

import pytest

from tests.build.projects import build
from tests.support import write_game

TITLE = "Fire at a unit in or next to a gully by day or by night if it is on the move to a ford"
WORDS = TITLE.split()


def titled_cards(lengths):
    rules, cards = {}, {}
    for length in lengths:
        named = {"title": " ".join(WORDS[:length]), "ref": "14.3.3.2"}
        table = {"inputs": {"roll": "d2"}, "outputs": {"hits": "0..1"}}
        rules[f"rule_{length}"] = named | table | {"table": "roll | hits\n1 | 0\n2 | 1"}
        heading = {"heading": named["title"], "ref": named["ref"]}
        body = [
            heading,
            "Words that run to the end of the line, and on.",
            {"rule": f"rule_{length}"},
        ]
        cards[f"card_{length}"] = named | {"revision": "2" * (length % 2), "body": body}
    return rules, cards


def thorough(sheet):
    return pytest.param(sheet, range(4, len(WORDS)), marks=pytest.mark.thorough)


@pytest.mark.parametrize(
    ("sheet", "lengths"),
    [({"columns": 3}, [8, 9]), *map(thorough, [{"columns": 2}, {"columns": 3}, {"deck": "poker"}])],
)
def test_titles_of_any_length_are_printed_and_verified(tmp_path, sheet, lengths):
    rules, cards = titled_cards(lengths)
    sheets = {"aid": sheet | {"cards": list(cards)}}
    write_game(tmp_path, json.dumps({"rules": rules, "cards": cards, "sheets": sheets}))
    result = build(tmp_path, pdf=True)
    assert result.exit_code == 0, result.output
