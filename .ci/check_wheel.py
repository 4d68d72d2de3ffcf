"""Builds the wheel, installs it in a new environment, and uses it from a folder outside the checkout."""

import json
import os
import re
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

from PIL import Image

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))
PACK = ROOT / "tests/boards/data/pack-v1"
INNER = ["benchmarks", "boards", "common", "games", "rules", "vision", "webapp"]
# Between them these need the templates, the static files, the art and the fonts.
PAGES = [
    *("/", "/rules/zoob", "/library", "/train", "/zoomies"),
    *("/static/js/site.js", "/static/practice/view.js", "/static/zoob/workshop/bench.js"),
    *("/fonts/fredoka.ttf", "/art/1F436.svg", "/zoob/cards/dog.svg", "/zoomies/cards/ZM-052.svg"),
]
# A user's program, beside packages of their own that are named like ours.
PROGRAM = """
import games
import zoomin
from vision.errors import whose

match = zoomin.Index("{pack}/board.jpg").find("{pack}/cards/001.png")
assert match is not None and games.whose() == whose() == "mine" and zoomin.__version__
print(match.x, match.y)
"""


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        wheel = build(folder)
        programs = install(wheel, folder / "environment")
        point_at_card(3, folder / "frame.png")
        os.chdir(folder)
        os.environ["ZOOMIN_HOME"] = str(folder / "home")
        live_beside_a_users_packages(programs / "python")
        zoomin = programs / "zoomin"
        output(zoomin, "doctor", "--no-camera", "--port", "0")
        output(zoomin, "check", PACK, "frame.png", "--card", "3")  # Any verdict but "right" exits 1.
        output(zoomin, "print", PACK, "pack.pdf")
        require(Path("pack.pdf").stat().st_size > 100_000, "the PDF holds no pictures")
        play_every_game(zoomin)
        print(output(zoomin, "--version").strip(), "works from", wheel.name)
        os.chdir(ROOT)


def build(folder: Path) -> Path:
    uv("build", "--wheel", "--out-dir", folder, ROOT)
    (wheel,) = folder.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        held = {name for name in archive.namelist() if ".dist-info/" not in name}
        licences = {Path(name).name for name in archive.namelist() if ".dist-info/licenses/" in name}
    require(licences == {"LICENSE", "NOTICE", "Apache-2.0.txt"}, f"the wheel's licences are {licences}")
    tracked = output("git", "-C", ROOT, "ls-files", "zoomin", *INNER).splitlines()
    missing = {"zoomin/" + name.removeprefix("zoomin/") for name in tracked} - held
    require(not missing, f"the wheel lacks {sorted(missing)}")
    require({name.split("/")[0] for name in held} == {"zoomin"}, "the wheel holds more than zoomin")
    return wheel


def install(wheel: Path, environment: Path) -> Path:
    uv("venv", "--python", sys.executable, environment)
    uv("pip", "install", "--python", environment, wheel)
    return environment / ("Scripts" if os.name == "nt" else "bin")


def point_at_card(card: int, frame: Path) -> None:
    from tests.vision.camera import table

    Image.fromarray(table.pointing_at(*table.centre_of(card))).save(frame)


def live_beside_a_users_packages(python: Path) -> None:
    for name in INNER:
        Path(name).mkdir()
        for file in ("__init__.py", "errors.py"):
            Path(name, file).write_text('def whose() -> str:\n    return "mine"\n')
    program = PROGRAM.format(pack=PACK.as_posix())
    found = map(float, output(python, "-c", program).split())
    place = json.loads((PACK / "pack.json").read_bytes())["cards"][0]["places"][0]
    require(
        all(abs(got - place[axis]) < 1 for got, axis in zip(found, "xy", strict=True)), "a card is misplaced"
    )

    Path("program.py").write_text(program + "reveal_type(match.x)\n")
    mypy = [sys.executable, "-P", "-m", "mypy", "--strict", "--python-executable", python]
    types = output(*mypy, "program.py")
    require(bool(re.search(r'type is "(builtins.)?float"', types)), f"mypy does not know Match:\n{types}")


def play_every_game(zoomin: Path) -> None:
    """Bots play each to its end, and the server shows its pages and opens a room."""
    from games import GAMES

    for game in GAMES:
        played = json.loads(output(zoomin, "simulate", game, "--games", "1", "--json"))
        require(played["finished"] == 1, f"the game of {game} did not finish")
    command = [str(zoomin), "serve", "--port", "0", "--no-browser"]
    browser = build_opener(ProxyHandler({}), HTTPCookieProcessor())
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http://\S+", server.stdout.readline() if server.stdout else "")
            if address is None:
                raise SystemExit("wheel: the server did not start")
            room = json.dumps({"game": "zoomies", "seats": ["Ana", "Bo"], "start": True}).encode()
            request = Request(address[0] + "/api/rooms", room, {"Content-Type": "application/json"})
            with browser.open(request, timeout=120) as reply:
                pages = [json.load(reply)["url"], *PAGES]
            for page in pages:
                with browser.open(address[0] + page, timeout=120) as reply:
                    require(len(reply.read()) > 200, f"{page} is empty")
        finally:
            server.kill()


def uv(*arguments: str | Path) -> None:
    output(sys.executable, "-m", "uv", "--quiet", *arguments)


def output(*command: str | Path) -> str:
    done = subprocess.run(command, capture_output=True, text=True)
    require(done.returncode == 0, f"{' '.join(map(str, command))} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def require(holds: bool, problem: str) -> None:
    if not holds:
        raise SystemExit(f"wheel: {problem}")


if __name__ == "__main__":
    main()
