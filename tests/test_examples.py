"""The examples and the documents' snippets run, and the documents cover the public names."""

import doctest
import importlib
import inspect
import re
import runpy
import subprocess
import sys

import pytest

from tests.support.needs import REPOSITORY
from tilecade import blocks, chips

EXAMPLES = REPOSITORY / "examples"
PRINTS = {
    "bot.py": r"\n4\d lines, \d+ points",
    "make_a_level.py": r"\A(?!error|warning)(?s:.*)\[\[level\.run\]\]",
    "random_agent.py": r"topped out after \d\d pieces",
    "train.py": r"\n  2 +\d+\.\d #+\n(?s:.*) -\d\.\d\d holes",
}
PAGES = [REPOSITORY / "README.md", *sorted((REPOSITORY / "docs").glob("*.md"))]
SNIPPETS = [
    pytest.param(code, id=f"{page.stem}-{number}")
    for page in PAGES
    for number, code in enumerate(
        re.findall(r"^```python\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE), 1
    )
]


def words_in_code(page):
    spans = re.findall(r"`([^`\n]+)`", (REPOSITORY / "docs" / page).read_text("utf-8"))
    return set(re.findall(r"\w+", " ".join(spans)))


@pytest.mark.parametrize("name", sorted(path.name for path in EXAMPLES.glob("*.py")))
def test_an_example_runs(name, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "argv", [name, *["3"] * (name == "train.py")])
    runpy.run_path(str(EXAMPLES / name), run_name="__main__")
    assert re.search(PRINTS[name], capsys.readouterr().out)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("code", SNIPPETS)
def test_a_snippet_runs_by_itself(code, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    if code.startswith(">>>"):
        session = doctest.DocTestParser().get_doctest(code, {}, "snippet", None, 0)
        assert doctest.DocTestRunner().run(session).failed == 0
    else:
        exec(code, {"__name__": "__main__"})


@pytest.mark.parametrize(
    ("module", "page"),
    [
        ("blocks", "python.md"),
        ("blocks.arena", "arena.md"),
        ("chips", "python.md"),
        ("chips.editing", "python.md"),
        ("envs", "learning.md"),
    ],
)
def test_every_public_name_exists_and_is_documented(module, page):
    package = importlib.import_module(f"tilecade.{module}")
    assert all(hasattr(package, name) for name in package.__all__)
    assert set(package.__all__) - words_in_code(page) == set()


@pytest.mark.parametrize("kind", [blocks.Game, blocks.Board, chips.Game])
def test_every_public_method_is_documented(kind):
    assert {name for name in vars(kind) if name[0] != "_"} - words_in_code("python.md") == set()


@pytest.mark.parametrize("package", [blocks, chips])
def test_type_checkers_are_shown_every_public_name(package):
    assert f"from {package.__name__}.api import *" in inspect.getsource(package)
    assert set(package.__all__) <= set(vars(importlib.import_module(f"{package.__name__}.api")))


def test_without_the_extra_the_environments_say_what_to_install():
    code = "import sys; sys.modules['gymnasium'] = None; import tilecade.envs"
    ran = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert "pip install '.[envs]'" in ran.stderr
