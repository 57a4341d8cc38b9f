import subprocess
import sys

from refgen.print.weasy.pango import missing_pango
from tests.pango import HIDING_PANGO

WITHOUT_PANGO = f"""{HIDING_PANGO}
from refgen.print.weasy.pango import missing_pango
print(missing_pango())
"""


def test_with_pango_there_is_nothing_to_say():
    assert missing_pango() == ""


def test_without_pango_each_system_gets_its_command_and_no_banner():
    run = subprocess.run([sys.executable, "-c", WITHOUT_PANGO], capture_output=True, text=True)
    assert run.stderr == ""
    assert run.stdout.startswith("PDFs and card pictures need the Pango library")
    assert all(each in run.stdout for each in ("apt install", "brew install", "pacman -S"))
