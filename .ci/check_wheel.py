"""Builds the wheel, installs it in a new environment, and uses it from a folder outside the checkout."""

import json
import os
import re
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

ROOT = Path(__file__).resolve().parent.parent
PACKAGES = ["zoomin", "vision", "boards", "games", "rules", "webapp", "benchmarks"]
# Between them these need the templates, the static files, the art and the fonts.
PAGES = [
    "/",
    "/rules/zoob",
    "/library",
    "/train",
    "/static/js/site.js",
    "/fonts/fredoka.ttf",
    "/art/1F436.svg",
    "/zoob/cards/dog.svg",
    "/zoomies",
]


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        wheel = build(folder)
        zoomin = install(wheel, folder / "environment")
        # A user's own folders must not hide the packages of the same names.
        (folder / "boards").mkdir()
        (folder / "games").mkdir()
        os.chdir(folder)
        os.environ["ZOOMIN_HOME"] = str(folder / "home")
        print(output(zoomin, "--version").strip(), "works from", wheel.name)
        output(zoomin, "doctor", "--no-camera", "--port", "0")
        output(zoomin, "print", ROOT / "tests/boards/data/pack-v1", "pack.pdf")
        played = json.loads(output(zoomin, "simulate", "zoomies", "--games", "2", "--json"))
        require(played["finished"] == 2, "the simulated games did not finish")
        browse(zoomin)


def build(folder: Path) -> Path:
    uv("build", "--wheel", "--out-dir", folder, ROOT)
    (wheel,) = folder.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        missing = set(output("git", "-C", ROOT, "ls-files", *PACKAGES).splitlines()) - set(archive.namelist())
    require(not missing, f"the wheel lacks {sorted(missing)}")
    return wheel


def install(wheel: Path, environment: Path) -> Path:
    uv("venv", "--python", sys.executable, environment)
    uv("pip", "install", "--python", environment, wheel)
    return environment / ("Scripts" if os.name == "nt" else "bin") / "zoomin"


def browse(zoomin: Path) -> None:
    command = [str(zoomin), "serve", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http://\S+", server.stdout.readline() if server.stdout else "")
            if address is None:
                raise SystemExit("wheel: the server did not start")
            for page in PAGES:
                with build_opener(ProxyHandler({})).open(address[0] + page, timeout=120) as reply:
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
