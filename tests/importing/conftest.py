import pytest

import refgen
from tests.support import run


class Project:
    """Imports files into the game `g`, and asks it questions."""

    def __init__(self, folder):
        self.folder, self.content = folder, folder / "content"

    def run(self, *words):
        return run(*words, "--content", self.content)

    def imported(self, text, name="page.md", status=0):
        (self.folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        result = self.run("import", self.folder / name, "--game", "g")
        assert result.exit_code == status, result.output
        return result.output.replace(f"{self.folder}/", "")

    def checked(self, text, name="page.md"):
        said = self.imported(text, name)
        result = self.run("check", "--strict")
        assert result.exit_code == 0, result.output + self.yaml(name.partition(".")[0])
        return said

    def yaml(self, stem="page"):
        return (self.content / "g" / f"{stem}.yaml").read_text("utf-8")

    def answer(self, rule, **inputs):
        return refgen.load(self.content / "g").evaluate(rule, inputs).outputs


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)
