"""The manual's pages, and running the examples on one of them as a reader would.

A fence says what it is:

    yaml            a file of the page's own game, `demo`, which must check and build
    LANG file=PATH  a file to write
    LANG from=PATH  lines of a file of the repository; a line of `...` skips some
    console         commands after `$`, each with its output, where `...` is any text;
                    with `exit=N`, the last command fails that way
    sh              commands that must succeed; only refgen's are run
    python, pycon   code to run, and a doctest
    text            a folder tree or a picture
"""

import doctest
import os
import re
import shlex
import shutil
from pathlib import Path
from textwrap import dedent

from markdown_it import MarkdownIt
from typer.main import get_command

from refgen.cli.app import gathered
from tests.support import HEAD, ROOT, run

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
DEMO = Path("content/demo")


def tokens_of(text):
    return MarkdownIt("commonmark").enable("table").parse(text)


def agrees(expected, actual):
    expected, actual = (
        re.sub(" +$", "", t.strip(), flags=re.MULTILINE) for t in (expected, actual)
    )
    return doctest.OutputChecker().check_output(f"{expected}\n", f"{actual}\n", doctest.ELLIPSIS)


def is_excerpt(shown, whole):
    def flat(text):
        return "".join(f"\n{line.strip()}" for line in text.splitlines() if line.strip()) + "\n"

    parts = re.split(r"^ *(?:# )?\.\.\.$", shown, flags=re.MULTILINE)
    pattern = r"(?:[\s\S]*?)".join(re.escape(flat(part)[:-1]) + "(?=\n)" for part in parts)
    return bool(re.search(pattern, flat(whole)))


class Reader:
    """Follows one page in the current folder.

    Only with `pdfs` do its builds print; only with `whole_site` does it build all the games.
    """

    def __init__(self, pdfs=False, whole_site=False):
        self.pdfs, self.whole_site = pdfs, whole_site
        self.names = {}
        self.demo = None

    def follow(self, text):
        for token in tokens_of(text):
            assert token.type != "code_block", f"line {token.map[0] + 1}: fence this example"
            if token.type == "fence":
                language, *options = token.info.split() or [""]
                try:
                    self._fence(language, dict(o.split("=") for o in options), token)
                except Exception as error:
                    error.add_note(f"in the example at line {token.map[0] + 1}")
                    raise
        if self.demo:
            content = ("--content", self.demo.parent, "--game", "demo")
            self._succeed(["check", "--strict", *content])
            self._succeed(["build", "--out", "demo-site", *content])

    def _fence(self, language, options, token):
        text = token.content
        if "from" in options:
            assert is_excerpt(text, (ROOT / options["from"]).read_text("utf-8")), "not an excerpt"
        elif "file" in options:
            self._write(Path(options["file"]), text)
        elif language == "yaml":
            self._write(DEMO / f"line-{token.map[0] + 1:04}.yaml", text)
        elif language == "console":
            self._console(text, int(options.get("exit", 0)))
        elif language == "sh":
            self._script(text)
        elif language == "python":
            exec(compile(text, "example", "exec"), self.names)
        elif language == "pycon":
            test = doctest.DocTestParser().get_doctest(text, {}, "example", None, 0)
            test.globs = self.names
            runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS)
            assert not runner.run(test, clear_globs=False).failed, "the doctest fails"
        else:
            assert language == "text", f"nothing runs a fence of '{language}'"

    def _write(self, path, text):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(dedent(text), "utf-8")
        if path.is_relative_to(DEMO):
            self.demo = DEMO.resolve()
            if not (DEMO / "game.yaml").exists():
                (DEMO / "game.yaml").write_text(HEAD)

    def _console(self, text, last_status):
        before, *commands = re.split(r"^\$ ", text.replace("\\\n", ""), flags=re.MULTILINE)
        assert commands
        assert not before
        for number, command in enumerate(commands, 1):
            line, _, expected = command.partition("\n")
            status, said = self._command(shlex.split(line, comments=True))
            assert status == (last_status if number == len(commands) else 0), f"$ {line}\n{said}"
            assert agrees(expected, said), f"$ {line}\n{said}"

    def _script(self, text):
        for line in re.split(r"\n| && ", text.replace("\\\n", "")):
            program, *arguments = shlex.split(line, comments=True) or [""]
            if Path(program).name != "refgen":
                if (
                    program in ("cd", "cp")
                    and Path(arguments[-1 if program == "cd" else -2]).exists()
                ):
                    self._command([program, *arguments])
                continue
            name, *rest = arguments
            is_long = name in ("build", "verify") and "--game" not in rest and not self.whole_site
            if name == "serve" or is_long:
                get_command(gathered(name)).commands[name].make_context(name, rest)
            else:
                self._succeed(arguments)

    def _succeed(self, arguments):
        status, said = self._command(["refgen", *map(str, arguments)])
        assert status == 0, said

    def _command(self, words):
        match words:
            case ["cd", folder]:
                os.chdir(folder)
            case ["cp", "-r", source, copy]:
                shutil.copytree(source, copy)
            case ["cat", file]:
                return 0, Path(file).read_text("utf-8-sig")
            case ["ls", folder]:
                return 0, "\n".join(sorted(os.listdir(folder)))
            case ["refgen", *arguments, ">", file]:
                result = run(*arguments)
                Path(file).write_text(result.stdout, "utf-8")
                return result.exit_code, result.stderr
            case ["refgen", *arguments]:
                if arguments[0] == "build":
                    arguments += ["--jobs", "1", *["--no-pdf"] * (not self.pdfs)]
                result = run(*arguments)
                return result.exit_code, (result.stdout + result.stderr).replace(os.sep, "/")
            case _:
                raise AssertionError(f"nothing runs {words}")
        return 0, ""
