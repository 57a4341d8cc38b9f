import pytest

from tests.pango import needs_pango
from tests.print.presses import Shop, bullets, texts


@needs_pango
@pytest.mark.parametrize(("pages", "cuts"), [(1, 1), (2, 0)])
def test_compact_cards_run_on_only_to_keep_within_the_pages(tmp_path, pages, cuts):
    """Each card is over half a column, so no two share one whole."""
    cards = "cards:\n" + "".join(bullets(id, 24) for id in "abc")
    sheet = f"papers: a5, pages: {pages}, type_size: 10, min_type_size: 10"
    sheets = f"sheets: {{aid: {{cards: [a, b, c], theme: {{style: compact}}, {sheet}}}}}"
    sides = texts(Shop(tmp_path, cards + sheets).verified("a5"))
    assert len(sides) == pages
    assert "".join(sides).count("(continued)") == cuts
