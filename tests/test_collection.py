from fnmatch import fnmatch

from tests.support import ROOT


def test_no_folder_of_tests_is_passed_over(pytestconfig):
    folders = {
        part
        for file in (ROOT / "tests").rglob("test_*.py")
        for part in file.relative_to(ROOT).parts
    }
    patterns = pytestconfig.getini("norecursedirs")
    assert [name for name in folders if any(fnmatch(name, each) for each in patterns)] == []
