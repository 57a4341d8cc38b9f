import pytest

from refgen.print.cutting import marked
from tests.pango import needs_pango


@needs_pango
@pytest.mark.parametrize("space", [" ", "\xa0"])
def test_a_section_number_that_just_does_not_fit_leaves_the_first_line_full(space):
    from weasyprint import HTML

    line = marked(f'<p>The roll of 3 becomes 4.{space}<span class="ref">§5.3</span></p>')
    style = "<style>p { font: 10px monospace } .ref { white-space: nowrap }</style>"
    each = (f'<div style="width: {width}px">{line}</div>' for width in range(120, 190, 3))
    (page,) = (
        HTML(string=f"{style}<style>@page {{ size: 300px 9000px }}</style>{''.join(each)}")
        .render()
        .pages
    )
    texts = [box.text.strip() for box in page._page_box.descendants() if hasattr(box, "text")]
    starts = [text for text in texts if text.startswith("The")]
    assert len(starts) == 24
    assert all(text.startswith("The roll of 3") for text in starts)
