"""A game is one folder and one line: the app does without it, and its rules need only Python."""

import ast
import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from games import FOLDERS

ROOT = Path(__file__).parents[2]
# Opens every page, and every file and page that it names or imports, then starts each game.
VISIT = r"""
import json, re, sys
from pathlib import Path
from urllib.parse import urljoin
from boards.pack import read_pack
from games.app import create_app
from webapp.services import services
from zoomin.cli import parser_for

for command in ("print", "simulate", "doctor"):
    parser_for([command])
app = create_app(Path("home"))
services(app).library.add(read_pack(Path(sys.argv[1])))
http, games, waiting, seen = app.test_client(), services(app).rooms.listed_games, ["/"], {}
for game in games:
    seats = ["Ana"] if game.own_screens else ["Ana", "Bo"]
    made = http.post("/api/rooms", json={"game": game.name, "seats": seats, "start": True})
    waiting += [made.json["url"], "/static/" + game.module]
while waiting:
    if (url := waiting.pop()) not in seen:
        reply = http.get(url)
        seen[url] = reply.status_code
        named = re.findall(r'(?:href=|from |@import |module" src=)"([./][^"#?]*)"', reply.text)
        waiting += [urljoin(url, each) for each in named if not each.endswith((".ttf", ".pdf"))]
print(json.dumps({"games": [game.name for game in games], "seen": seen}))
"""


@pytest.mark.parametrize("folder", FOLDERS)
def test_the_app_works_when_a_folder_and_its_line_are_deleted(folder, tmp_path):
    shutil.copytree(ROOT / "games", tmp_path / "games")
    shutil.rmtree(tmp_path / "games" / folder)
    listing = tmp_path / "games" / "__init__.py"
    shorter, deleted = re.subn(rf'(?m)^    "{folder}".*\n', "", listing.read_text())
    listing.write_text(shorter)
    command = [sys.executable, "-c", VISIT, ROOT / "tests/boards/data/pack-v1"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert (deleted, done.returncode) == (1, 0), done.stderr
    visit = json.loads(done.stdout)
    assert folder.replace("_", "-") not in visit["games"] and len(visit["games"]) >= 2
    assert len(visit["seen"]) > 50
    assert {url for url, status in visit["seen"].items() if status != 200} == set()


def test_the_rules_import_only_the_standard_library():
    imported = set()
    for path in (*ROOT.glob("rules/*.py"), *ROOT.glob("games/*/rules/**/*.py")):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                imported.add((getattr(node, "module", None) or node.names[0].name).split(".")[0])
    assert imported - sys.stdlib_module_names == {"common", "rules", "games"}
