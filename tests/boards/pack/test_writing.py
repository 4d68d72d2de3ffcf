import errno
import itertools
import os
import shutil
from dataclasses import replace

import pytest

from boards.pack import Place, read_pack, write_pack, writing
from common.errors import InputError


@pytest.fixture
def other(tiny):
    """Its files have the names of `tiny`'s and other contents."""
    card = replace(tiny.cards[0], picture=tiny.cards[1].picture)
    return replace(tiny, name="Other", cards=(card,), extras={})


def listing(folder):
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())


@pytest.mark.parametrize("name", ["pack", "new folder/café", "pack.zip", "PACK.ZIP"])
def test_a_pack_reads_back_equal(tiny, tmp_path, name):
    write_pack(tiny, tmp_path / name)
    assert read_pack(tmp_path / name) == tiny
    assert (tmp_path / name).is_file() == name.lower().endswith(".zip")


def test_an_empty_folder_may_be_filled(tiny, tmp_path):
    write_pack(tiny, tmp_path)
    assert listing(tmp_path) == [
        "board.png",
        "cards/001.png",
        "cards/002.png",
        "extras/notes.json",
        "pack.json",
    ]


@pytest.mark.parametrize("name", ["pack", "pack.zip"])
def test_a_pack_is_overwritten_only_when_asked(tiny, other, tmp_path, name):
    write_pack(tiny, tmp_path / name)
    with pytest.raises(InputError, match="--force"):
        write_pack(other, tmp_path / name)
    assert read_pack(tmp_path / name) == tiny
    write_pack(other, tmp_path / name, overwrite=True)
    assert read_pack(tmp_path / name) == other


def test_a_new_name_rewrites_no_picture(tiny, folder):
    before = (folder / "board.png").stat().st_ino
    write_pack(replace(tiny, name="New"), folder, overwrite=True)
    assert (read_pack(folder).name, (folder / "board.png").stat().st_ino) == ("New", before)


def test_overwriting_removes_the_old_packs_files_and_no_others(other, folder):
    (folder / "cards" / "mine.txt").write_text("keep")
    (folder / "cards" / ".unfinished-1234").write_text("left by a killed process")
    write_pack(other, folder, overwrite=True)
    assert listing(folder) == ["board.png", "cards/001.png", "cards/mine.txt", "pack.json"]


@pytest.mark.parametrize("name", [".", "thesis.zip", "thesis.zip/pack"])
def test_what_is_no_pack_is_never_overwritten(tiny, tmp_path, name):
    (tmp_path / "thesis.zip").write_text("years of work")
    with pytest.raises(InputError, match=r"not a (pack|folder)"):
        write_pack(tiny, tmp_path / name, overwrite=True)
    assert listing(tmp_path) == ["thesis.zip"]


def test_what_could_not_be_read_back_is_not_written(tiny, tmp_path):
    lost = replace(tiny.cards[0], places=(Place.from_box(0, 0, float("nan"), 5),))
    for broken in (replace(tiny, cards=(lost,)), replace(tiny, extras={"../escape": b""})):
        with pytest.raises(InputError):
            write_pack(broken, tmp_path / "pack")
    assert listing(tmp_path) == []


@pytest.mark.parametrize("name", ["pack", "pack.zip"])
@pytest.mark.parametrize("fault", [OSError(errno.ENOSPC, "No space left on device"), KeyboardInterrupt()])
def test_a_fault_at_any_step_leaves_a_whole_pack(tiny, other, tmp_path, monkeypatch, name, fault):
    target = tmp_path / name
    for good_steps in itertools.count():
        monkeypatch.setattr(os, "fsync", lambda _: None)
        write_pack(tiny, target, overwrite=True)
        steps = iter(range(good_steps))

        def sync(_, steps=steps):
            if next(steps, None) is None:
                raise fault

        monkeypatch.setattr(os, "fsync", sync)
        try:
            write_pack(other, target, overwrite=True)
        except InputError as error:
            assert "No space left" in str(error) and read_pack(target) == tiny
            assert not any("unfinished" in path for path in listing(tmp_path))
        except KeyboardInterrupt:
            assert read_pack(target) in (tiny, other)
        else:
            break
    assert good_steps > 0 and read_pack(target) == other


def test_a_power_cut_at_any_step_leaves_a_whole_pack(tiny, other, folder, tmp_path, monkeypatch):
    write, seen = writing.write_atomically, []

    def write_and_look(file, data):
        write(file, data)
        seen.append(read_pack(shutil.copytree(folder, tmp_path / f"cut-{len(seen)}")))

    monkeypatch.setattr(writing, "write_atomically", write_and_look)
    write_pack(other, folder, overwrite=True)
    assert set(seen) == {tiny, other}


def test_a_users_file_with_a_usual_name_survives_a_rewrite(tiny, other, folder):
    write_pack(other, folder, overwrite=True)
    (folder / "cards" / "002.png").write_text("mine")
    write_pack(tiny, folder, overwrite=True)
    assert (read_pack(folder), (folder / "cards" / "002.png").read_text()) == (tiny, "mine")
