"""Does what the tutorial says, in the current folder, with the refgen command that is named."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

TUTORIAL = Path(__file__).resolve().parent.parent / "docs/tutorial.md"

for info, body in re.findall(r"(?ms)^```([^\n]*)\n(.*?)^```", TUTORIAL.read_text("utf-8")):
    if "file=" in info:
        Path(info.partition("file=")[2]).write_text(body, "utf-8")
    for words in re.findall(r"(?m)^\$ refgen (.*)", body):
        if subprocess.run([sys.argv[1], *shlex.split(words)]).returncode != ("exit=1" in info):
            sys.exit(f"'refgen {words}' did not end as the tutorial says.")
