"""Uses a calculator as a player does, and compares what shows with the engine."""

from collections import Counter
from itertools import product
from math import prod
from random import Random

from refgen.language.catalogue import ENGLISH
from refgen.plan.calculators import plan_calculator
from refgen.problems import RuleError
from refgen.values.reading import read
from refgen.verify.read.text import folded
from refgen.verify.words.values import Said, percentage, reads


def says(text, value, type):
    return reads(text, [Said(value, type)], ENGLISH)


REFUSED = "The rules give no answer for this case."
OUT_OF_RANGE = "These digits make a number that is out of range."
_CONTROLS = """form => {
  const controls = {};
  for (const each of form.querySelectorAll("input, option"))
    (controls[each.name ?? each.parentNode.name] ??= []).push(each.value);
  return [controls, [...form.querySelectorAll("select")].map(menu => menu.name)];
}"""
_SEEN = """form => {
  const shown = (within, selector) =>
    [...within.querySelectorAll(selector)].filter(each => each.checkVisibility());
  const own = node => node.firstChild.textContent;
  return {
    values: Object.fromEntries(new FormData(form)),
    answers: shown(form, ".answer").map(answer => ({
      outputs: shown(answer, "[data-output]").map(output => [
        output.dataset.output,
        output.tagName == "UL"
          ? [...output.children].map(bar => [own(bar.firstChild), own(bar.querySelector("b"))])
          : output.innerText,
      ]),
      reason: shown(answer, ".reason").map(each => each.innerText).join(),
      diagrams: shown(answer, ".drawing").length,
    })),
    running: shown(form, ".running b").map(each => each.innerText),
    captions: shown(form, ".caption").map(each => each.innerText),
  };
}"""
_FRAMED = """form => [...form.querySelectorAll(".frame")].filter(each => each.checkVisibility())
  .map(frame => {
    const outer = frame.getBoundingClientRect();
    return [...form.closest("article").querySelectorAll("tbody :is(th, td)")].find(cell => {
      const {x, y, width, height} = cell.getBoundingClientRect();
      const [across, down] = [x + width / 2 - outer.x, y + height / 2 - outer.y];
      return 0 < across && across < outer.width && 0 < down && down < outer.height;
    })?.innerText;
  })"""


class Player:
    def __init__(self, page, engine, block, index=0):
        self.page, self.engine, self.block = page, engine, block
        self.plan = plan_calculator(engine, block)
        self.form = page.query_selector_all("form[data-rule]")[index]
        self.options, self.menus = self.form.evaluate(_CONTROLS)
        self.start = self.values = self.seen()["values"]

    def seen(self):
        return self.form.evaluate(_SEEN)

    def settings(self, every_up_to, samples, by):
        """Every setting if there are few. Otherwise a seeded walk, a few controls at a time."""
        if prod(map(len, self.options.values())) <= every_up_to:
            for values in product(*self.options.values()):
                yield dict(zip(self.options, values, strict=True))
            return
        random, names = Random(by), list(self.options)
        for _ in range(samples):
            changed = random.sample(names, min(len(names), random.randint(1, 3)))
            yield self.values | {name: random.choice(self._near(name, by)) for name in changed}

    def _near(self, name, by):
        """The other options, but none that is a long way down a menu by keyboard."""
        others = [value for value in self.options[name] if value != self.values[name]]
        near = [value for value in others if by == "tap" or len(self._keys(name, value)) < 8]
        return near or self.options[name]

    def _keys(self, name, value):
        options = self.options[name]
        starts = [([], options.index(self.values[name]))]
        starts += [(["Home"], 0), (["End"], len(options) - 1)] * (name in self.menus)
        moves = ((keys, options.index(value) - start) for keys, start in starts)
        return min((keys + ["ArrowDown"] * n + ["ArrowUp"] * -n for keys, n in moves), key=len)

    def _changes(self, setting):
        return [(name, value) for name, value in setting.items() if value != self.values[name]]

    def tap(self, setting):
        for name, value in self._changes(setting):
            controls = self.form.query_selector_all(f"[name='{name}']")
            if name in self.menus:
                # An open menu is drawn outside the page, where Playwright's mouse cannot go.
                controls[0].select_option(value)
            else:
                controls[self.options[name].index(value)].click()
        self.values = setting

    def key(self, setting):
        """Tab from the reset button to each control in turn, and choose with the arrow keys."""
        names, keyboard, at = list(self.options), self.page.keyboard, -1
        self.form.query_selector("[type=reset]").focus()
        for name, value in self._changes(setting):
            for key in ["Tab"] * (names.index(name) - at) + self._keys(name, value):
                keyboard.press(key)
            at = names.index(name)
        self.values = setting

    def reset(self, by):
        button = self.form.query_selector("[type=reset]")
        button.click() if by == "tap" else button.press("Enter")
        self.values = self.start

    def outputs(self):
        """What shows now, by name."""
        return {name: text for each in self.seen()["answers"] for name, text in each["outputs"]}

    def framed(self):
        """The first of the cells that lie in each frame."""
        return self.form.evaluate(_FRAMED)

    def reasons(self):
        return [answer["reason"] for answer in self.seen()["answers"]]

    def check(self):
        seen, chosen = self.seen(), self._chosen()
        assert (seen["values"], seen["captions"]) == (self.values, [])
        for part, answer in zip(self.plan.parts, seen["answers"], strict=True):
            self._check_answer(
                part, {n: v for n, v in chosen.items() if n in part.rule.inputs}, answer
            )
        running, plan = iter(seen["running"]), self.plan
        for total in plan.totals:
            sum = total.sum
            inputs = {n: chosen[s.input] if s.input else s.value for n, s in sum.sources.items()}
            if sum.whole and plan.shows_past_limit(total):
                trace = self.engine.play(sum.rule.name, inputs).trace
                told = [line.text for line in trace if " is limited to " in line.text]
                assert not told or told[0].startswith(f"The sum of {next(running)} "), seen
            printed = plan.shows_running(total) and next(running)
            if printed and sum.whole:
                assert says(
                    printed, *self.engine.answer(sum.rule.name, inputs).values(), total.type
                )
        assert list(running) == []

    def _chosen(self):
        """The inputs that the controls stand for, less any die that is not rolled."""
        inputs, typed = self.block.inputs, {}
        for name, value in self.values.items():
            typed[name.partition(":")[0]] = typed.get(name.partition(":")[0], "") + (value or "?")
        chosen = {}
        for name, text in typed.items():
            if name in self.block.by_digit and "?" not in text:
                chosen[name] = 100 if text == "00" and inputs[name].die else int(text)
            elif "?" not in text:
                chosen[name] = read(inputs[name], text)
        return self.block.given | chosen

    def _check_answer(self, part, inputs, seen):
        engine, rule, offered = self.engine, part.rule, self.block.offered
        if any(value not in offered.get(name, [value]) for name, value in inputs.items()):
            assert (seen["outputs"], seen["reason"]) == ([], OUT_OF_RANGE)
            return
        try:
            outcomes = engine.odds(rule.name, inputs)
        except RuleError:
            assert (seen["outputs"], seen["reason"]) == ([], REFUSED)
            return
        assert [name for name, _ in seen["outputs"]] == list(part.show)
        for name, printed in seen["outputs"]:
            assert _agrees(printed, outcomes, name, rule.outputs[name]), (seen, outcomes)
        if not engine.rolls_dice(rule.name, inputs):
            reason = engine.play(rule.name, inputs).reason_outside(part.silent)
            assert not reason or folded(seen["reason"]).startswith(folded(reason.text)), seen
            assert seen["diagrams"] == self.block.diagram


def _agrees(printed, outcomes, name, type):
    chances = Counter()
    for outputs, chance in outcomes:
        chances[outputs[name]] += chance
    if isinstance(printed, str):
        return len(chances) == 1 and says(printed, *chances, type)
    bars = zip(printed, sorted(chances, key=type.order), strict=True)
    return all(
        says(words, value, type) and percent == percentage(chances[value], ENGLISH)
        for (words, percent), value in bars
    )
