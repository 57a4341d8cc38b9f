"""A flowchart in `export` and `diff`."""

import json

from refgen.audit.rules_json import rules_json
from refgen.engine import Engine
from refgen.plan.fingerprints import fingerprints
from tests.flows import CIRCLING, RAID, VOLLEY, edited
from tests.support import game_model


def test_export_gives_each_box_with_its_arrows(tmp_path):
    rule = rules_json(Engine(game_model(tmp_path, CIRCLING)))["rules"]["raid"]
    boxes = {box["name"]: box for box in json.loads(json.dumps(rule["flow"]))}
    assert (boxes["near"]["input"], boxes["strong"]["if"]) == ("near", "raiders > escorts")
    assert boxes["shadow"]["arrows"] == [{"to": "near", "back": True}]
    assert boxes["tanks"] == {
        "name": "tanks",
        "kind": "question",
        "text": "Fuel left?",
        "on": "fuel",
        "arrows": [
            {"when": {"ranges": [{"min": 0, "max": 0}]}, "to": "home"},
            {"when": {"ranges": [{"min": 1}]}, "to": "search"},
        ],
    }


def test_diff_tells_the_cases_that_a_moved_arrow_changes(diff):
    result = diff(RAID, {"0: home, 1+": "0-1: home, 2+"}, "--exit-code")
    assert result.exit_code == 1
    assert "fuel 1" in result.stdout
    assert "Return to port" in result.stdout


def test_a_fingerprint_follows_the_arrows_and_the_drawing_of_steps(tmp_path):
    def code(rules):
        game = game_model(tmp_path, rules)
        return fingerprints(game).card(*game.cards.values())

    versions = [RAID, CIRCLING, edited(RAID, "1-4: shadow, 5", "1-3: shadow, 4"), VOLLEY]
    versions.append(edited(VOLLEY, "flowchart: {rule: volley}", "rule: volley"))
    assert len(set(map(code, versions))) == len(versions)
    assert code(RAID) == code(edited(RAID, "1-4", "1 to 4"))
