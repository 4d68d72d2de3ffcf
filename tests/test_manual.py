"""The manual's examples run, its commands parse, and its links lead somewhere."""

import doctest
import re
import shlex
from pathlib import Path

import pytest
from PIL import Image

from tests.vision.matching.pictures import busy_board
from zoomin import cli

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)


def test_the_examples_run(tmp_path, monkeypatch, capsys):
    page = ROOT / "docs" / "api.md"
    monkeypatch.chdir(tmp_path)
    Image.fromarray(busy_board(1)).save("board.png")
    failed, attempted = doctest.testfile(str(page), module_relative=False, verbose=False, encoding="utf-8")
    assert (failed, attempted > 5) == (0, True)
    (session,) = blocks(page, "console")
    for example in session.split("$ zoomin ")[1:]:
        command, expected = example.split("\n", 1)
        cli.main(shlex.split(command))
        printed = capsys.readouterr().out
        assert doctest.OutputChecker().check_output(expected, printed, doctest.ELLIPSIS), printed
    (snippet,) = blocks(ROOT / "README.md", "python")
    exec(snippet, {})
    assert float(capsys.readouterr().out.split()[0]) == pytest.approx(240, abs=0.5)


@each_page
def test_the_commands_parse(page):
    for line in "".join(blocks(page, "sh")).replace("\\\n", "").splitlines():
        if line.startswith("zoomin ") and "[" not in line:
            words = shlex.split(line, comments=True)[1:]
            assert cli.parser_for(words).parse_args(words).command == words[0]


@each_page
def test_the_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / file if file else page
        assert target.exists()
        if anchor:
            titles = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles]
