"""Spoil built output in many ways. The verifier must catch each, and name the card."""

import re

import pytest

from refgen.engine import Engine
from refgen.loader.game import load_game
from refgen.markup.medium import Medium
from refgen.markup.templates import Templates
from refgen.present.cards import present_card
from refgen.problems import Problems
from tests.pango import needs_pango
from tests.support import CONTENT
from tests.verify.calculators import mutations as calculator_faults
from tests.verify.faults import SPOILERS, mutants, sample
from tests.verify.showcase import page_faults, pages_of, pdf_faults, pdf_of, sheet_of

SEED = 20240607
ON_PAPER = {
    "text",
    "heading",
    "rule",
    "lookup",
    "odds",
    "example",
    "diagram",
    "terms",
    "rulings",
    "foot",
}
ARTICLE = re.compile("<article.*</article>", re.DOTALL)


def html_mutants(game, pages, calculators=True):
    return [m for id in game.cards for m in mutants(id, pages[f"{game.id}/{id}.html"], calculators)]


def caught_in_html(engine, pages, chosen):
    """How many different faults were tried."""
    tried = set()
    for mutant in chosen:
        path = f"{engine.game.id}/{mutant.card}.html"
        before, after = ARTICLE.split(pages[path])
        article = mutant.made_in(pages[path])
        faults = page_faults(engine, path, before + article + after)
        assert faults, mutant
        assert f"Card '{mutant.card}'" in faults[0]
        tried.add(hash(article))
    return len(tried)


def test_a_sample_of_faults_in_pages_is_caught(showcase, showcase_pages):
    chosen = sample(html_mutants(showcase.game, showcase_pages), 300, SEED)
    assert {mutant.kind for mutant in chosen} == set(SPOILERS)
    assert {mutant.block for mutant in chosen} == {*ON_PAPER, "calculator"}
    assert caught_in_html(showcase, showcase_pages, chosen) >= 200


@pytest.mark.thorough
def test_every_fault_in_pages_is_caught(showcase, showcase_pages):
    every = html_mutants(showcase.game, showcase_pages)
    assert caught_in_html(showcase, showcase_pages, every) >= 1000


@pytest.mark.thorough
@pytest.mark.parametrize("id", sorted(path.parent.name for path in CONTENT.glob("*/game.yaml")))
def test_faults_in_the_bundled_games_are_caught(id, tmp_path):
    engine = Engine(load_game(CONTENT / id))
    pages = pages_of(engine.game, tmp_path)
    game_page = f"{id}/index.html"
    assert page_faults(engine, game_page, pages[game_page]) == []
    chosen = sample(html_mutants(engine.game, pages, calculators=False), 60, SEED)
    assert caught_in_html(engine, pages, chosen) >= 50


def test_wrong_branches_and_selectors_of_a_calculator_are_caught(showcase, showcase_pages):
    page = showcase_pages["demo/fighting.html"]
    form = re.search("<form.*</form>", page, re.DOTALL)[0]
    spoilt = list(calculator_faults.mutants(form, each=2))
    assert {"branch", "selector's option", "selector's branch"} <= {kind for kind, _ in spoilt}
    for kind, html in spoilt:
        assert page_faults(showcase, "demo/fighting.html", page.replace(form, html)), kind


class Spoiling(Templates):
    def __init__(self, project, mutant):
        super().__init__(project)
        self.mutant = mutant

    def card(self, printed, medium):
        html = super().card(printed, medium)
        return self.mutant.made_in(html) if self.mutant.section < len(printed.sections) else html

    def render(self, name, /, *words, **context):
        """On a sheet, a card's rulings leave it for the foot of the side."""
        html = super().render(name, *words, **context)
        is_spoilt = self.mutant.block == "foot" and "side-ruling" in html[:30]
        return type(html)(html.replace("<p>", "<p hidden>")) if is_spoilt else html


def pdf_mutants(engine, project):
    game, found = engine.game, []
    for card in game.cards.values():
        printed = present_card(engine, card, Problems(), sheet_of(game, card.id), calculators=False)
        found += mutants(card.id, Templates(project).card(printed, Medium(game, False, "")))
    return found


def check_caught_in_pdf(engine, project, chosen):
    for mutant in chosen:
        sheet = sheet_of(engine.game, mutant.card)
        faults = pdf_faults(engine, sheet, pdf_of(engine, sheet, Spoiling(project, mutant)))
        # A wrong value must be found by comparing, not by some accident of the layout.
        codes = {"mismatch", "illegible"} if mutant.kind == "hidden" else {"mismatch"}
        assert codes & {fault.code for fault in faults}, mutant


@needs_pango
def test_a_sample_of_faults_in_pdfs_is_caught(showcase, showcase_project):
    chosen = sample(pdf_mutants(showcase, showcase_project), 6, SEED)
    check_caught_in_pdf(showcase, showcase_project, chosen)


@needs_pango
@pytest.mark.thorough
def test_faults_of_every_kind_in_pdfs_are_caught(showcase, showcase_project):
    for id in showcase.game.cards:
        sheet = sheet_of(showcase.game, id)
        assert not pdf_faults(showcase, sheet, pdf_of(showcase, sheet, Templates(showcase_project)))
    chosen = sample(pdf_mutants(showcase, showcase_project), 80, SEED)
    assert {mutant.kind for mutant in chosen} == set(SPOILERS)
    assert {mutant.block for mutant in chosen} == ON_PAPER
    check_caught_in_pdf(showcase, showcase_project, chosen)
