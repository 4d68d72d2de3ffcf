import errno
import io
import os
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest
from PIL import Image

from boards.library import UNDO_SECONDS, Entry, Library, UnknownPack
from boards.pack import read_pack
from common.errors import InputError


@pytest.fixture(scope="module")
def pack():
    whole = read_pack(Path(__file__).parent / "data" / "pack-v1")
    return replace(whole, cards=whole.cards[:2])


@pytest.fixture
def library(tmp_path):
    return Library(tmp_path / "packs")


def test_adding_never_overwrites(library, pack):
    assert library.entries() == []
    ids = {library.add(pack), library.add(pack)}
    assert set(library.entries()) == {Entry(pack_id, pack.name, 2) for pack_id in ids} and len(ids) == 2


@pytest.mark.parametrize("name", ["../../up", "CON", "海辺", "<b>'x'</b>", "a" * 200])
def test_any_name_stays_text(library, pack, tmp_path, name):
    pack_id = library.add(replace(pack, name=name))
    assert library.get(pack_id).name == name
    assert library.path(pack_id).parent == tmp_path / "packs"


def test_renaming_keeps_the_id_and_the_cards(library, pack):
    pack_id = library.add(pack)
    library.get(pack_id)
    library.rename(pack_id, "  Our\nboard ")
    assert library.get(pack_id) == replace(pack, name="Our board")
    for name in (" ", "a" * 201):
        with pytest.raises(InputError, match="1 to 200"):
            library.rename(pack_id, name)


def test_deleting_can_be_undone_for_thirty_days(tmp_path, pack):
    now = [2e9]
    library = Library(tmp_path, clock=lambda: now[0])
    first, second, third = (library.add(pack) for _ in range(3))
    for pack_id, later in ((first, 0), (second, UNDO_SECONDS - 1), (third, 2)):
        now[0] += later
        library.delete(pack_id)
    assert library.entries() == []
    library.expire()
    library.restore(second)
    assert library.get(second) == pack
    with pytest.raises(UnknownPack):
        library.restore(first)


@pytest.mark.parametrize("pack_id", ["absent", "", "..", "../packs/ID", ".deleted", "a\0"])
def test_an_unknown_id_touches_nothing(library, pack, pack_id):
    real = library.add(pack)
    for action in (library.get, library.delete, library.restore, library.export, library.thumbnail):
        with pytest.raises(UnknownPack):
            action(pack_id.replace("ID", real))
    assert library.get(real) == pack


def test_an_export_imports_elsewhere(library, pack, tmp_path):
    elsewhere = Library(tmp_path / "elsewhere")
    assert elsewhere.get(elsewhere.import_file(library.export(library.add(pack)))) == pack
    with pytest.raises(InputError, match="not a pack"):
        elsewhere.import_file(b"rubbish")
    assert len(elsewhere.entries()) == 1


def test_a_thumbnail_is_a_small_jpeg(library, pack):
    thumbnail = Image.open(io.BytesIO(library.thumbnail(library.add(pack))))
    assert (thumbnail.format, thumbnail.size) == ("JPEG", (600, 400))


def test_a_damaged_pack_is_listed_with_its_fault_and_is_not_the_default(library, pack):
    whole, damaged = library.add(pack), library.add(pack)
    (library.path(damaged) / "pack.json").write_text("{")
    assert "not valid JSON" in {entry.id: entry.problem for entry in library.entries()}[damaged]
    assert library.default() == whole


def test_the_first_board_is_made_once_however_many_ask(library, pack, monkeypatch):
    monkeypatch.setattr("boards.library.generate_pack", lambda *_: pack)
    with ThreadPoolExecutor(4) as pool:
        ids = set(pool.map(lambda _: library.default(), range(4)))
    assert [entry.id for entry in library.entries()] == list(ids)


@pytest.fixture
def scanner(monkeypatch):
    """As a virus scanner on Windows: each rename is refused `times` times. `waited` adds up the sleeps."""
    scanner, refused, rename = SimpleNamespace(times=0, files_too=True, waited=0), Counter(), os.replace

    def held_open(source, target):
        refused[source] += 1
        if refused[source] <= scanner.times and (scanner.files_too or Path(source).is_dir()):
            error = PermissionError(errno.EACCES, "Access is denied")
            error.winerror = 5
            raise error
        del refused[source]
        rename(source, target)

    def sleep(seconds):
        scanner.waited += seconds

    monkeypatch.setattr(os, "replace", held_open)
    monkeypatch.setattr(os, "rename", held_open)
    monkeypatch.setattr("boards.files.time", SimpleNamespace(sleep=sleep))
    return scanner


def test_a_virus_scanner_is_waited_for(library, pack, scanner):
    scanner.times = 3
    pack_id = library.add(pack)
    library.rename(pack_id, "Ours")
    library.delete(pack_id)
    library.restore(pack_id)
    assert read_pack(library.path(pack_id)) == replace(pack, name="Ours") and scanner.waited


def test_a_finished_board_outlives_a_scanner_that_never_lets_go(library, pack, scanner):
    scanner.times, scanner.files_too = 1000, False
    with pytest.raises(InputError, match=r"is kept in .*Access is denied"):
        library.add(pack)
    assert 5 < scanner.waited < 15
    library.clean_up()
    scanner.times = 0
    library.clean_up()
    assert [library.get(entry.id) for entry in library.entries()] == [pack]
