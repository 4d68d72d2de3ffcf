"""The manual's examples run, the options and routes that it names exist, and its links lead somewhere."""

import doctest
import json
import re
import shlex
import shutil
from contextlib import closing, suppress
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from PIL import Image

import zoomin
from boards.referee.recording import Recording
from tests.vision.camera import table
from tests.vision.matching.pictures import busy_board
from tests.webapp.fixtures import SMALL_PACK
from zoomin import cli
from zoomin.commands.board import SUBCOMMANDS

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
CARD = 17  # The one that the examples look for.
# These take minutes, never end, or need a camera.
ONLY_PARSED = re.compile(r"zoomin (bench|serve|watch(?!.*--source))")
SLOW = re.compile(r"zoomin (board (new|import|from-picture)|print)")
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)


def shell_lines(program):
    text = "".join(block for page in PAGES for block in blocks(page, "sh")).replace("\\\n", "")
    return [
        shlex.join(shlex.split(line, comments=True)) for line in text.splitlines() if line.startswith(program)
    ]


def frames():
    """A finger that holds still on the card, as (seconds, picture)."""
    return [(number / 5, table.pointing_at(*table.centre_of(CARD))) for number in range(6)]


@pytest.fixture(scope="module")
def example_files(tmp_path_factory):
    """A folder with every file that the examples read."""
    folder = tmp_path_factory.mktemp("examples")
    board = Image.fromarray(busy_board(1))
    board.save(folder / "board.png")
    board.crop((200, 100, 281, 181)).save(folder / "card.png")
    shutil.copytree(SMALL_PACK, folder / "my-pack")
    for name in ("board.heic", "town-map.jpg", "zoe.jpg"):  # A file's extension does not matter.
        shutil.copyfile(SMALL_PACK / table.pack().board.path, folder / name)
    (folder / "card-photos").mkdir()
    for card in table.pack().cards[:3]:
        shutil.copy(SMALL_PACK / card.picture.path, folder / "card-photos")
    Image.fromarray(frames()[0][1]).save(folder / "frame.jpg")
    with closing(Recording(folder / "game.mp4", rate=5)) as video:
        for seconds, frame in frames():
            video.add(frame, seconds)
    return folder


@pytest.fixture
def _among_the_files(example_files, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(example_files, tmp_path / "examples"))


@pytest.mark.usefixtures("_among_the_files")
@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "(?:python|console)")], ids=lambda page: page.name
)
def test_the_examples_print_what_they_show(page, capsys):
    assert not doctest.testfile(str(page), module_relative=False, verbose=False, encoding="utf-8").failed
    for program in blocks(page, "python"):
        if ">>>" not in program:
            exec(program, {"zoomin": zoomin, "frames": frames()})
            assert capsys.readouterr().out
    for example in "".join(blocks(page, "console")).split("$ zoomin ")[1:]:
        command, expected = example.split("\n", 1)
        cli.main(shlex.split(command))
        printed = capsys.readouterr().out
        assert doctest.OutputChecker().check_output(expected, printed, doctest.ELLIPSIS), printed


@pytest.mark.usefixtures("_among_the_files")
@pytest.mark.parametrize(
    "line",
    [
        pytest.param(line, marks=[pytest.mark.slow] if SLOW.match(line) else [])
        for line in shell_lines("zoomin ")
    ],
)
def test_the_commands_work(line, capsys):
    words = shlex.split(line)[1:]
    if ONLY_PARSED.match(line):
        assert cli.parser_for(words).parse_args(words).command == words[0]
        return
    if words[0] == "board" and words[1] != "show":  # It makes the pack that the others read.
        shutil.rmtree("my-pack")
    assert cli.main(words) == 0
    printed = capsys.readouterr().out
    assert json.loads(printed) if "--json" in words else printed


def test_the_requests_work(app):
    http, code = app.test_client(), None
    for line in shell_lines("curl "):
        *_, address, option, body = shlex.split(line.replace("CODE", code or ""))
        reply = http.post(urlsplit(f"//{address}").path, json=json.loads(body))
        assert (option, reply.status_code, reply.json.get("accepted", True)) == ("--json", 200, True)
        code = code or reply.json["code"]
    assert code


def test_the_routes_exist(app):
    named = re.findall(
        r"`(GET|POST|PATCH|DELETE) (/[^`?]*)", (ROOT / "docs/routes.md").read_text(encoding="utf-8")
    )
    routes = app.url_map.bind("localhost")
    assert (
        named and [path for method, path in named if not routes.test(path.replace("ID", "1"), method)] == []
    )


def test_the_options_exist(capsys):
    for words in [*([name] for name in cli.COMMANDS), *(["board", name] for name in SUBCOMMANDS)]:
        with suppress(SystemExit):
            cli.main([*words, "--help"])
    offered = set(
        re.findall(r"--[a-z-]+", capsys.readouterr().out + (ROOT / "run.py").read_text(encoding="utf-8"))
    )
    named = {
        option for page in PAGES for option in re.findall(r"`(--[a-z-]+)", page.read_text(encoding="utf-8"))
    }
    assert named - offered == {"--prefer-binary"}  # That one is pip's.


@each_page
def test_the_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / file if file else page
        assert target.exists()
        if anchor:
            titles = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles]
