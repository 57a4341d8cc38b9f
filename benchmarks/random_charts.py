"""Made-up flowcharts of any size, the same for the same seed. The tests use them too."""

import json
from random import Random

_SYLLABLES = ["con", "voy", "raid", "er", "fuel", "port", "es", "cort", "night", "wa", "ve", "hex"]
_FACES = [["1-3", "4-6"], ["1-2", "3-4", "5-6"], ["1", "2-3", "4-5", "6"]]
# Most arrows lead this few boxes on, as they do in a chart that a person wrote.
_NEAR = 6


def random_flow(boxes: int, seed: int) -> dict[str, dict[str, object]]:
    """With questions, rolls, actions, ends, joins and ways back. Every box is reached."""
    chance, names = Random(seed), [f"b{number}" for number in range(boxes)]
    flow: dict[str, dict[str, object]] = {}
    unreached = 1
    for number, name in enumerate(names):
        later, must_go_on = boxes - number - 1, unreached == number + 1
        ways = chance.choice([1, 2, 2, 3] if must_go_on else [0, 0, 1, 1, 2, 2, 3]) if later else 0
        keys = [[], ["then"], ["yes", "no"], chance.choice(_FACES)][ways]
        targets = []
        for index in range(len(keys)):
            if unreached < boxes and ((must_go_on and not index) or chance.random() < 0.6):
                targets.append(unreached)
                unreached += 1
            elif chance.random() < 0.12:
                targets.append(chance.choice([0, number]))
            else:
                reach = _NEAR if chance.random() < 0.9 else boxes
                targets.append(chance.randrange(number + 1, min(unreached, number + reach)))
        arrows = dict(zip(keys, (names[target] for target in targets), strict=True))
        words = _words(chance, number)
        if ways == 3:
            flow[name] = {"text": f"{words}.", "roll": "die = d6", "on": "die", "go": arrows}
        else:
            flow[name] = {"ask": f"{words}?"} if ways == 2 else {"text": f"{words}."}
            flow[name] |= arrows
    return flow


def _words(chance: Random, number: int) -> str:
    count = chance.choice([1, 3, 4, 6, 14])
    words = ["".join(chance.choices(_SYLLABLES, k=chance.randint(1, 3))) for _ in range(count)]
    words[0] = f"**{words[0]}**" if chance.random() < 0.3 else words[0]
    return f"Box {number} {' '.join(words)}"


def random_game(boxes: int, seed: int) -> str:
    """The text of a game.yaml. JSON is YAML."""
    rules = {"chart": {"flow": random_flow(boxes, seed)}}
    return json.dumps({"format": 1, "title": "Random chart", "rules": rules}, indent=1)
