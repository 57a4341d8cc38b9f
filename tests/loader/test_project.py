import pytest

from refgen.loader.project import game_folders
from refgen.loader.yaml_files import read_file, site_settings
from refgen.model.game import SiteSettings
from refgen.problems import Problems
from refgen.source import layout
from tests.loader.cases import problems_of
from tests.support import write_game


def test_each_folder_with_yaml_in_it_is_a_game(tmp_path):
    for id in ("zulu", "alamo", ".old"):
        content = write_game(tmp_path, "", id=id).parent
    (content / "photos").mkdir()
    assert list(game_folders(content, Problems())) == ["alamo", "zulu"]


@pytest.mark.parametrize(
    ("folder", "message"),
    [
        (
            "nowhere",
            "There is no such content folder. Name it with --content, or run 'refgen init'.",
        ),
        ("content/demo", "This is one game's folder. The content folder is the one above it."),
        ("", "There are no games here. Each is a folder with a game.yaml in it."),
    ],
)
def test_a_folder_that_is_not_the_content(tmp_path, folder, message):
    write_game(tmp_path, "")
    problems = Problems()
    assert game_folders(tmp_path / folder, problems) == {}
    assert [problem.message for problem in problems] == [message]


def test_a_folder_that_is_not_a_game(tmp_path):
    assert [p.message for folder in (tmp_path, tmp_path / "x") for p in problems_of(folder)] == [
        "A game's folder needs one game.yaml, with 'format: 1' and a title.",
        "There is no such folder.",
    ]


def test_site_settings(tmp_path):
    assert site_settings(tmp_path, Problems()) == SiteSettings("Rule references", "", "en")
    (tmp_path / "Site.yml").write_text("title: Aids\nurl: https://example.org/a\nlanguage: pt-BR")
    settings = SiteSettings("Aids", "https://example.org/a/", "pt-BR")
    assert site_settings(tmp_path, Problems()) == settings


def test_a_url_without_its_scheme(tmp_path):
    (tmp_path / "site.yaml").write_text("url: example.org")
    site_settings(tmp_path, problems := Problems())
    assert [(problem.column, problem.message) for problem in problems] == [
        (6, "The url is the site's whole address, such as https://example.org/aids.")
    ]


def test_a_known_file_is_parsed_again_only_when_its_text_changes(tmp_path):
    file, known = tmp_path / "site.yaml", {}

    def read(text):
        file.write_text(text)
        problems = Problems()
        return read_file(file, layout.SITE, problems, known), [p.severity for p in problems]

    first, _ = read("title: One")
    assert read("title: One")[0] is first
    assert read("title: Two") == ({"title": "Two"}, [])
    assert [read("title: &unused Two")[1] for _ in range(2)] == [["warning"], ["warning"]]
