"""Reads a calculator back from its markup and style, and proves it against the engine."""

from selectolax.lexbor import LexborNode

from refgen import limits
from refgen.engine import Engine
from refgen.model.cards import Calculator
from refgen.plan.calculators import Plan, plan_calculator, suits_a_default_card
from refgen.plan.calculators.totals import Total
from refgen.problems import LimitError, RuleError
from refgen.verify.calculators.amounts import Amounts, read_amounts
from refgen.verify.calculators.cases import Walk
from refgen.verify.calculators.controls import Classes, check_controls
from refgen.verify.calculators.expected import ask
from refgen.verify.calculators.forks import Forks
from refgen.verify.calculators.read_form import FormParts
from refgen.verify.calculators.read_style import Style, read_style
from refgen.verify.calculators.stages import check_stage
from refgen.verify.calculators.totals import TotalCheck
from refgen.verify.details import DetailCheck
from refgen.verify.frames import CardTables
from refgen.verify.read.text import Mismatch, quote
from refgen.verify.words.values import expect, named


def check_calculator(
    engine: Engine,
    block: Calculator,
    form: LexborNode | None,
    details: DetailCheck,
    tables: CardTables | None = None,
) -> int:
    """The number of cases proved. Raises Mismatch at the first fault."""
    name = block.rule.name
    try:
        plan = plan_calculator(engine, block)
        if form is not None:
            # A project's own template may draw no frames.
            has_frames = tables and tables.have_anchors and form.css_first(".frame")
            _check_form(engine, plan, FormParts(form), details, tables if has_frames else None)
            return plan.cases
        if block.optional and _too_large(engine, plan):
            return 0
    except RuleError as error:
        if form is None and block.optional and isinstance(error, LimitError):
            return 0
        raise Mismatch(f"The calculator for '{name}' cannot be proved. {error}") from None
    raise Mismatch(f"The calculator for '{name}' is missing.")


def _too_large(engine: Engine, plan: Plan) -> bool:
    if not suits_a_default_card(plan, engine.game):
        return True
    # Merging only ever makes the figures fewer than this.
    answers = (ask(engine, plan, part, picks) for part in plan.parts for picks in part.every_case())
    figures = sum(len(chances) for answer in answers for chances in answer.outputs)
    return figures > limits.CALCULATOR_FIGURES


def _check_form(
    engine: Engine, plan: Plan, form: FormParts, details: DetailCheck, tables: CardTables | None
) -> None:
    _check_words(engine, plan, form, details)
    style = read_style(form.css, form.id)
    if not style.hides:
        raise Mismatch("The calculator's style does not hide the answers that are not picked.")
    amounts = read_amounts(engine, plan)
    classes = check_controls(engine, plan, amounts, form.controls, details)
    for stage in plan.stages:
        check_stage(stage, classes, style)
    totals = _check_totals(engine, plan, form, amounts, classes, style)
    trees = form.tree.children if plan.block.more else [form.tree]
    is_parted = [tree.classes for tree in trees] == [["part"]] * len(plan.parts)
    if plan.block.more and (form.tree.caption or not is_parted):
        raise Mismatch("The calculator does not have one answer for each of its rules.")
    for part, tree in zip(plan.parts, trees, strict=True):
        forks = Forks(part.axes, classes, style, tree)
        own = [totals[total] for total in part.totals]
        Walk(engine, plan, part, forks, own, details, tables).check_all()


def _check_totals(
    engine: Engine, plan: Plan, form: FormParts, amounts: Amounts, classes: Classes, style: Style
) -> dict[Total, TotalCheck]:
    adds = style.tests_adding and style.hides_fallback and "--adds" in style.registered
    additions = len(plan.totals) + sum(map(plan.shows_past_limit, plan.totals))
    if len(style.totals) != additions or (plan.totals and not adds):
        raise Mismatch("The calculator's style does not have the totals that its rule has.")
    checks = {
        t: TotalCheck(engine, t, n, amounts, classes, style) for n, t in enumerate(plan.totals)
    }
    readers = []
    for total, check in checks.items():
        if plan.shows_past_limit(total):
            readers.append(check.check_past_limit)
        if plan.shows_running(total):
            readers.append(check.read_running)
    if len(readers) != len(form.running):
        raise Mismatch(f"There are {len(form.running)} running totals, not {len(readers)}.")
    for read, values in zip(readers, form.running, strict=True):
        read(values)
    return checks


def _check_words(engine: Engine, plan: Plan, form: FormParts, details: DetailCheck) -> None:
    rule, language, say = plan.block.rule, engine.game.language, engine.game.language.say
    if form.rule != f"{engine.game.id}/{rule.name}":
        raise Mismatch(f"The calculator for '{rule.name}' says that it is for {quote(form.rule)}.")
    given = named(plan.stated, plan.block.inputs, language)
    by_hand = say(
        "This browser cannot add up the modifiers. Add them yourself, then find the total below."
    )
    titles = (
        language.listed(part.rule.title for part in plan.parts) if plan.block.more else rule.title
    )
    title = plan.block.title or say("{title} calculator", title=titles)
    details.expect(form.title, [title], "The calculator's title")
    expect(form.reset, [say("Reset")], language, "The calculator's button")
    details.expect(form.given, given, "What is given")
    expect(form.by_hand, [by_hand] if plan.totals else [], language, "The word on adding by hand")
