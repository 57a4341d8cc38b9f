import pytest

from refgen.markup.colours import shades
from tests.build.projects import build, edit


def override(project, name, text):
    edit(project)
    (project / "templates" / name).parent.mkdir(parents=True, exist_ok=True)
    (project / "templates" / name).write_text(text)
    return build(project)


def test_one_block_of_one_template_can_be_replaced(tmp_path):
    text = '{% extends "refgen/web/base.html" %}{% block footer %}Club night{% endblock %}'
    assert override(tmp_path, "web/base.html", text).exit_code == 0
    page = (tmp_path / "site" / "demo" / "firing.html").read_text()
    assert ("Club night" in page, "<table" in page) == (True, True)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("{% if %}", "Expected an expression"),
        ("{{ crad.title }}", "'crad' is undefined"),
        ("{{ 1 // 0 }}", "by zero"),
        ('{% include "../secret.txt" %}', "there is no template '../secret.txt'"),
    ],
)
def test_a_fault_in_a_template_is_told_with_its_line(tmp_path, line, cause):
    result = override(tmp_path, "card.html", f"<article>\n{line}\n</article>")
    assert result.exit_code == 1
    assert "card.html:2:1: error: This template fails" in result.stdout
    assert cause in result.stdout


@pytest.mark.parametrize(("colour", "ink"), [("#ffee00", "#000000"), ("#102030", "#ffffff")])
def test_type_on_a_band_stands_out_from_it(colour, ink):
    assert f"--on-band:{ink}" in shades(colour)
