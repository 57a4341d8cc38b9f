import re
import shutil
import subprocess
import sys
import time
from http.client import HTTPConnection
from queue import Queue

import pytest

from refgen.build.serve.builder import Builder
from tests.build.projects import command, edit, files, options


class Served:
    def __init__(self, project, pdf=False):
        self.project = project
        arguments = command("serve", project, *["--no-pdf"] * (not pdf), "--port", "0")
        self.process = subprocess.Popen(arguments, stderr=subprocess.PIPE, text=True)
        self.port = int(re.search(r"127\.0\.0\.1:(\d+)", self.process.stderr.readline())[1])

    def get(self, path, **headers):
        connection = HTTPConnection("127.0.0.1", self.port, timeout=60)
        connection.request("GET", path, headers=headers)
        reply = connection.getresponse()
        found = reply.status, reply.read().decode(errors="replace")
        connection.close()
        return found

    def until(self, path, wanted, absent="\0"):
        """The page once it holds some words. Only a hung server runs out of tries."""
        for _ in range(1200):
            if wanted in (page := self.get(path)[1]) and absent not in page:
                return page
            time.sleep(0.05)
        raise AssertionError(page)

    def until_built(self, path, wanted):
        for _ in range(1200):
            file = self.project / "site" / path
            if file.is_file() and wanted in file.read_text("utf-8"):
                return
            time.sleep(0.05)
        raise AssertionError(path)


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    project = tmp_path_factory.mktemp("served")
    edit(project)
    server = Served(project)
    yield server
    server.process.terminate()
    server.process.communicate()
    assert server.process.returncode == 0


def test_an_edit_wakes_the_page_that_is_open(served):
    waiting = re.search(r'fetch\("(.*?(\d+))"\)', served.get("/demo/moving.html")[1])
    edit(served.project, "reach: 4", "reach: 17")
    served.until("/demo/moving.html", ">17<")
    assert served.get(waiting[1])[1] != waiting[2]


def test_errors_show_over_the_last_good_page_until_they_are_mended(served):
    edit(served.project, "{rule: hit}", "{rule: <hat>}")
    page = served.until("/demo/firing.html", "There is no rule")
    assert ("&lt;hat&gt;" in page, "<table" in page) == (True, True)
    # A gap is found by the build behind the preview.
    edit(served.project, "4-5 | 1", "5 | 1")
    served.until("/", "[gap]")
    edit(served.project)
    served.until("/", "Rule references", absent='role="alert"')


def test_a_templates_folder_is_watched_from_the_moment_it_is_made(served):
    (served.project / "templates").mkdir()
    for colour in ("navy", "olive"):
        (served.project / "templates" / "custom.css").write_text(f"body {{ color: {colour} }}")
        served.until("/assets/site.css", f"color: {colour}")


def test_the_built_site_follows_and_holds_no_script(served):
    edit(served.project, "reach: 4", "reach: 23")
    served.until_built("demo/moving.html", ">23<")
    served.until("/demo/about/checked.html", "Read back from the pages")
    built = files(served.project / "site")
    assert not any(b"<script" in data for data in built.values())


def test_mended_settings_clear_their_error_and_the_build_goes_on(served):
    settings = served.project / "content" / "site.yaml"
    settings.write_text("lang: en")
    served.until("/", "site.yaml")
    edit(served.project, "reach: 4", "reach: 31")
    served.until("/demo/moving.html", ">31<")
    served.until("/demo/moving.html", "site.yaml")
    settings.unlink()
    served.until_built("demo/moving.html", ">31<")
    served.until("/demo/moving.html", ">31<", absent='role="alert"')


def test_a_deleted_game_leaves_the_preview_and_the_output(served):
    edit(served.project, id="other")
    served.until("/other/about/checked.html", "Read back from the pages")
    shutil.rmtree(served.project / "content" / "other")
    served.until("/other/moving.html", "Page not found")
    assert not (served.project / "site" / "other" / "moving.html").exists()


def test_a_content_folder_that_is_put_back_from_a_copy_is_watched(served):
    content = served.project / "content"
    copy = shutil.copytree(content, served.project / "copy")
    content.rename(served.project / "spoilt")
    copy.rename(content)
    for reach in (41, 42):
        edit(served.project, "reach: 4", f"reach: {reach}")
        served.until("/demo/moving.html", f">{reach}<")


def test_only_the_site_is_served_and_only_to_this_computer(served):
    assert served.get("/../content/demo/rules.yaml")[0] == 404
    assert served.get("/demo")[0] == 302
    assert served.get("/", Host="example.org")[0] == 403


def test_the_builder_outlives_a_game_that_goes_away_during_its_build(tmp_path):
    edit(tmp_path)
    built = Queue()
    builder = Builder([*options(tmp_path), "--no-pdf"], lambda *result: built.put(result))
    builder.resume(["demo"], lambda game: True)
    while not (process := builder._running):
        time.sleep(0.001)
    builder.resume([], lambda game: False)
    while builder._running is process:
        time.sleep(0.01)
    builder.resume(["demo"], lambda game: True)
    assert built.get(timeout=60) == ("demo", [], [])


def test_a_waiting_build_ends_with_the_server_and_builds_nothing(tmp_path):
    edit(tmp_path)
    waiting = [sys.executable, "-m", "refgen.cli.standby", *options(tmp_path), "--no-pdf"]
    ended = subprocess.run(waiting, input=b"", capture_output=True, check=True)
    assert (ended.stdout, ended.stderr, (tmp_path / "site").exists()) == (b"", b"", False)


def test_content_that_is_moved_away_is_missed_and_built_again_when_it_is_back(served):
    content, away = served.project / "content", served.project / "away"
    edit(served.project, "reach: 4", "reach: 51")
    served.until("/demo/moving.html", ">51<")
    content.rename(away)
    served.until("/", 'role="alert"')
    away.rename(content)
    edit(served.project, "reach: 4", "reach: 52")
    served.until_built("demo/moving.html", ">52<")
