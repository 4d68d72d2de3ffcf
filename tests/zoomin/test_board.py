import json
import tempfile
import zipfile
from pathlib import Path

import pytest

from boards.pack import read_pack
from zoomin.cli import main

SAMPLE = Path(__file__).parents[1] / "boards" / "data" / "pack-v1"


@pytest.fixture
def generations(monkeypatch, tmp_path):
    """Stands in for the generator, and lists what it was asked for."""
    asked = []

    def generate(seed, theme, density, progress):
        asked.append((seed, theme, density))
        progress(0.5, "Drawing the board")
        return read_pack(SAMPLE)

    monkeypatch.setattr("zoomin.commands.board.generate_pack", generate)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    return asked


@pytest.mark.parametrize("name", ["my board", "board.zip"])
def test_new_prints_json_that_names_each_picture_and_unpacks_nothing(generations, capsys, name):
    def content(path):
        inside = Path(path).relative_to(Path(name).absolute()).as_posix()
        return (zipfile.Path(name, inside) if name.endswith(".zip") else Path(path)).read_bytes()

    assert main(["board", "new", name, "--seed", "0", "--theme", "winter", "--json"]) == 0
    printed, pack = capsys.readouterr(), read_pack(SAMPLE)
    described = json.loads(printed.out)
    assert generations == [(0, "winter", "normal")] and "Drawing the board" in printed.err
    assert read_pack(described["pack"]) == pack
    assert content(described["board"]) == pack.board.data
    assert list(Path().iterdir()) == [Path(name)]
    for entry, card in zip(described["cards"], pack.cards, strict=True):
        assert content(entry["picture"]) == card.picture.data
        expected = {
            "id": card.id,
            "colour": card.colour,
            "zone": card.zone,
            "x": card.places[0].x,
            "y": card.places[0].y,
        }
        assert expected.items() <= entry.items()


def test_new_refuses_an_existing_pack_before_it_generates(generations, capsys):
    assert main(["board", "new", "pack"]) == 0
    assert main(["board", "new", "pack"]) == 2
    assert "--force" in capsys.readouterr().err and len(generations) == 1
    assert main(["board", "new", "pack", "--force"]) == 0


def test_show_describes_a_pack(capsys):
    assert main(["board", "show", str(SAMPLE)]) == 0
    assert "Cards: 24 (10 green, 6 blue, 4 purple, 4 yellow)" in capsys.readouterr().out


def test_show_refuses_what_is_no_pack_in_one_line(tmp_path, capsys):
    assert main(["board", "show", str(tmp_path), "--json"]) == 2
    printed = capsys.readouterr()
    assert printed.out == "" and printed.err.count("\n") == 1 and "no pack.json" in printed.err
