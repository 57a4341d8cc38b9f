"""Drawing without putting back: in play, and its odds against every hand that can be dealt."""

import json
from collections import Counter
from fractions import Fraction
from itertools import combinations
from math import comb
from random import Random

import pytest

import refgen
from refgen import RuleError
from refgen.engine.odds import walk
from tests.support import run, write_game

RULES = """
types:
  cup: {faces: {kill: 1, hit: 2, miss: 3}, labels: {kill: Destroyed}}
  card: {fields: {name: text, worth: {type: 0..9, default: 0}}}
rules:
  chits:
    inputs: {n: 0..7}
    outputs: {hand: list of cup, next: list of cup}
    steps:
      - roll: hand = draw(n, cup)
      - roll: next = draw(1, without(cup, hand))
  deal:
    inputs: {deck: list of card}
    outputs: {worth: 0..}
    steps:
      - roll: hand = draw(2, deck)
      - set: worth = sum(card.worth for card in hand)
  mixed:
    outputs: {best: number}
    steps:
      - roll: hand = draw(2, [1/2, 3, 'joker', 3])
      - set: best = max(without(hand, ['joker']))
"""
DECK = [{"name": "Ace", "worth": 5}, {"name": "Two", "worth": 2}, {"name": "Fool"}]


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    return refgen.load(write_game(tmp_path_factory.mktemp("draws"), RULES))


def test_a_hand_is_highest_first_and_is_told_by_its_labels(game):
    result = game.evaluate("chits", {"n": 3}, rolls=[["miss", "Destroyed", "hit"], ["hit"]])
    assert result.outputs == {"hand": ["kill", "hit", "miss"], "next": ["hit"]}
    assert [line["text"] for line in result.trace] == ["Drew Destroyed, Hit, Miss", "Drew Hit"]


def test_an_empty_draw_takes_no_entry(game):
    result = game.evaluate("chits", {"n": 0}, rolls=[["hit"]])
    assert result.outputs == {"hand": [], "next": ["hit"]}


@pytest.mark.parametrize(
    ("n", "rolls", "message"),
    [
        (2, [["kill", "kill"]], "there is only 1 of 'kill'"),
        (1, [["kill"], ["kill"]], "there is none of 'kill' to draw. Entry 2"),
        (2, [["hit"]], "not a list of 2 items drawn for 'hand'"),
        (1, ["hit"], "not a list of 1 item"),
        (7, [], "7 cannot be drawn from 6"),
        (6, [["kill", "hit", "hit", "miss", "miss", "miss"]], "1 cannot be drawn from 0"),
    ],
)
def test_a_draw_that_cannot_happen_is_refused(game, n, rolls, message):
    with pytest.raises(RuleError, match=message):
        game.evaluate("chits", {"n": n}, rolls=rolls)


def test_seeded_draws_are_fair_and_can_be_played_again(game):
    kills = 0
    for seed in range(600):
        result = game.evaluate("chits", {"n": 2}, seed=seed)
        drawn = Counter(result.outputs["hand"] + result.outputs["next"])
        assert drawn <= Counter(kill=1, hit=2, miss=3)
        assert game.evaluate("chits", {"n": 2}, rolls=result.rolls).outputs == result.outputs
        kills += drawn["kill"]
    # Half of the cup is drawn. Four standard deviations are 49.
    assert abs(kills - 300) < 49


def test_records_and_mixed_lists(game):
    assert game.evaluate("deal", {"deck": DECK}, rolls=[DECK[::-2]]).outputs == {"worth": 5}
    odds = {each.outputs["worth"]: each.probability for each in game.odds("deal", {"deck": DECK})}
    assert odds == dict.fromkeys([2, 5, 7], Fraction(1, 3))
    assert game.evaluate("mixed", rolls=[["joker", "0.5"]]).outputs == {"best": Fraction(1, 2)}
    assert [each.probability for each in game.odds("mixed")] == [Fraction(1, 6), Fraction(5, 6)]


@pytest.mark.parametrize(
    "question", [["chits", "n=2"], ["mixed"], ["deal", f"deck={json.dumps(DECK)}"]]
)
def test_eval_tells_how_to_draw_the_same_again(tmp_path, question):
    content = write_game(tmp_path, RULES).parent
    words = ["eval", f"demo/{question[0]}", *question[1:], "--content", content]
    told, _, rolls = run(*words, "--seed", 3).stdout.partition("\nTo play this again: --rolls ")
    assert run(*words, "--rolls", rolls.strip("'\n")).stdout == told


# Each as a rule writes it, and as Python works it out from a hand that is highest first.
QUESTIONS = {
    "hand": lambda hand: hand,
    "[max(hand), count(hand, {k})]": lambda hand, k: [max(hand), hand.count(k)],
    "[sum(hand)]": lambda hand: [sum(hand)],
    "[sum(hand[:2]), hand[-1]]": lambda hand: [sum(hand[:2]), hand[-1]],
    "[len([c for c in hand if c >= {k}])]": lambda hand, k: [sum(c >= k for c in hand)],
    "[{k} in hand, sorted(hand)[0]]": lambda hand, k: [k in hand, min(hand)],
    "[count(hand, {k}), hand[0] > {k}]": lambda hand, k: [hand.count(k), hand[0] > k],
    "without(hand, [{k}, 9])": lambda hand, k: less(hand, [k] if k in hand else []),
}


def less(cup, taken):
    left = list(cup)
    for item in taken:
        left.remove(item)
    return left


def hands(cup, n):
    return [sorted(hand, reverse=True) for hand in combinations(cup, n)]


def random_draw(random):
    """A rule of one draw or two from a small cup, and its odds from dealing every hand."""
    faces = random.sample(range(-2, 7), random.randint(2, 4))
    counts = {face: random.randint(1, 3) for face in faces}
    cup = [face for face, count in counts.items() for _ in range(count)]
    random.shuffle(cup)
    written = f"{{faces: {counts}}}"
    if random.random() < 0.5:
        halves = random.random() < 0.3
        cup = [Fraction(face, 2) for face in cup] if halves else cup
        written = f"[{', '.join(map(str, cup))}]"
    first = random.randint(0, min(2, len(cup) - 1))
    n, k = random.randint(1, min(5, len(cup) - first)), random.choice(cup)
    question, answer = random.choice([*QUESTIONS.items()])
    steps = [{"roll": f"hand = draw({n}, {written})"}]
    if first:
        second = f"hand = draw({n}, without({written}, gone))"
        steps = [{"roll": f"gone = draw({first}, {written})"}, {"roll": second}]
    steps.append({"set": f"seen = {question.format(k=k)} + {'gone[:1]' if first else []}"})
    dealt = Counter(
        (*answer(hand, *[k] * ("{k}" in question)), *gone[:1])
        for gone in hands(cup, first)
        for hand in hands(less(cup, gone), n)
    )
    odds = {seen: Fraction(ways, dealt.total()) for seen, ways in dealt.items()}
    return {"outputs": {"seen": "list of number"}, "steps": steps}, odds


@pytest.mark.parametrize("large", [0, walk.LARGE_POOL], ids=["short cuts", "plainly"])
@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(seed, marks=pytest.mark.thorough) for seed in range(1, 5))]
)
def test_odds_equal_every_hand(tmp_path, monkeypatch, seed, large):
    monkeypatch.setattr(walk, "LARGE_POOL", large)
    random = Random(seed)
    draws = {f"r{number}": random_draw(random) for number in range(100)}
    rules = {name: rule for name, (rule, _) in draws.items()}
    game = refgen.load(write_game(tmp_path, json.dumps({"rules": rules}, indent=1)))
    for name, (rule, expected) in draws.items():
        odds = {tuple(each.outputs["seen"]): each.probability for each in game.odds(name)}
        assert odds == expected, rule
        assert tuple(game.evaluate(name, seed=seed).outputs["seen"]) in expected


def odds_of(engine_for, cup, n, question, types="{}"):
    steps = [{"roll": f"hand = draw({n}, {cup})"}, {"set": f"x = {question}"}]
    rule = json.dumps({"outputs": {"x": "number"}, "steps": steps})
    outcomes = engine_for(f"types: {types}\nrules: {{ask: {rule}}}").odds("ask", {})
    return {outputs["x"]: chance for outputs, chance in outcomes}


def test_a_large_draw_that_is_only_counted_has_odds(engine_for):
    odds = odds_of(engine_for, "range(200)", 50, "len([c for c in hand if c < 20])")
    assert odds[3] == Fraction(comb(20, 3) * comb(180, 47), comb(200, 50))
    assert odds_of(engine_for, "d300", 299, "len(without(d300, hand))") == {1: 1}
    with pytest.raises(RuleError, match="A draw of 50 can come out in over 100,000 ways"):
        odds_of(engine_for, "range(200)", 50, "len(without(hand, [3]))")


def test_words_are_ranked_by_their_type_and_bands_add_up_by_their_numbers(engine_for, monkeypatch):
    monkeypatch.setattr(walk, "LARGE_POOL", 0)
    types = "{rank: [two, king, ace], size: {bands: [1-4, 5-19, 20+]}}"
    best = odds_of(engine_for, "['king', 'ace', 'two', 'two']", 2, "hand[0] == 'king'", types)
    assert best[1] == Fraction(2, 6)
    sums = odds_of(engine_for, "['1-4', '5-19', '5-19', '20+']", 2, "sum(hand)", types)
    assert sums == {6: Fraction(2, 6), 10: Fraction(1, 6), 21: Fraction(1, 6), 25: Fraction(2, 6)}


def test_equal_cups_of_two_orders_are_kept_apart(engine_for):
    engine = engine_for("""
        types: {up: [low, high], down: [high, low]}
        rules:
          ask:
            inputs: {u: list of up, d: list of down}
            outputs: {under: yes/no}
            steps:
              - roll: coin = d2
              - roll: hand = draw(1, u if coin == 1 else d)
              - set: under = hand[0] < 'high'
    """)
    odds = engine.odds("ask", engine.read_inputs("ask", {"u": ["low"], "d": ["low"]}))
    assert [chance for _, chance in odds] == [Fraction(1, 2)] * 2
