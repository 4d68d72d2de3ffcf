import shutil
import sqlite3
from contextlib import closing

import pytest

from common.errors import InputError
from webapp.storage import Database, explain_fault

PAGE = 4096
NEW_PART = "INSERT INTO migrations VALUES ('chess', 1)"
FIRST, SECOND = (
    "CREATE TABLE notes (text TEXT)",
    "ALTER TABLE notes ADD stars; INSERT INTO notes VALUES ('b', 5)",
)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "test.sqlite"


def test_each_migration_runs_once_and_keeps_the_data(path):
    db = Database(path, {"notes": [FIRST]})
    with db.write() as sql:
        sql.execute("INSERT INTO notes VALUES ('a')")
    for _ in range(2):
        db.close()
        db = Database(path, {"notes": [FIRST, SECOND]})
    assert [tuple(row) for row in db.read("SELECT * FROM notes")] == [("a", None), ("b", 5)]
    assert db.read("PRAGMA journal_mode")[0][0] == "wal"


def test_a_migration_that_fails_leaves_nothing_behind(path):
    with pytest.raises(InputError, match="cannot use the database"):
        Database(path, {"notes": [f"{FIRST}; NONSENSE"]})
    assert Database(path, {"notes": [FIRST]}).read("SELECT * FROM notes") == []


def test_a_failure_undoes_the_nested_writes_too(path):
    db = Database(path, {"notes": [FIRST]})
    with pytest.raises(ZeroDivisionError), db.write():
        with db.write() as sql:
            sql.execute("INSERT INTO notes VALUES ('a')")
        raise ZeroDivisionError
    assert db.read("SELECT * FROM notes") == []


@pytest.mark.parametrize("how", ["PRAGMA user_version = 99", "UPDATE migrations SET applied = 2", NEW_PART])
def test_a_database_from_a_newer_release_is_refused_untouched(path, how):
    Database(path, {"notes": [FIRST]}).close()
    with closing(sqlite3.connect(path, isolation_level=None)) as newer:
        newer.execute(how)
    before = path.read_bytes()
    with pytest.raises(InputError, match="newer zoomin"):
        Database(path, {"notes": [FIRST]})
    assert path.read_bytes() == before


def killed_copy(path, folder):
    """The file and its log as a kill leaves them: 300 notes in the one, and a last in the other."""
    db = Database(path, {"notes": [FIRST]})
    with db.write() as sql:
        sql.executemany("INSERT INTO notes VALUES (?)", [("note " * 20,)] * 300)
    db.close()
    with closing(Database(path, {"notes": [FIRST]})) as db:
        with db.write() as sql:
            sql.execute("INSERT INTO notes VALUES ('last')")
        folder.mkdir()
        for name in (path.name, f"{path.name}-wal"):
            shutil.copy(path.with_name(name), folder)
    return folder / path.name


def test_the_log_that_a_kill_left_is_recovered(path, tmp_path):
    db = Database(killed_copy(path, tmp_path / "Zoë's #1 50%"), {"notes": [FIRST]})
    assert (db.warning, len(db.read("SELECT * FROM notes"))) == (None, 301)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: data[: 5 * PAGE],
        lambda data: data[: 6 * PAGE] + bytes(PAGE) + data[7 * PAGE :],
        lambda data: b"",
    ],
    ids=["cut short", "a page of zeros", "emptied"],
)
def test_a_damaged_database_is_set_aside_whole_with_its_log(path, tmp_path, spoil):
    path = killed_copy(path, tmp_path / "home")
    path.write_bytes(spoil(path.read_bytes()))
    before = {file.name: file.read_bytes() for file in path.parent.iterdir()}
    db = Database(path, {"notes": [FIRST]})
    (aside,) = path.parent.glob("damaged-*")
    assert {name: (aside / name).read_bytes() for name in before} == before
    assert str(aside) in db.warning and db.read("SELECT * FROM notes") == []


def test_a_second_damaged_file_does_not_replace_the_first(path):
    with closing(sqlite3.connect(path)) as foreign:
        foreign.execute("CREATE TABLE recipes (name)")
    first = path.read_bytes()
    Database(path, {}).close()
    path.write_bytes(b"holiday photographs" * 100)
    Database(path, {}).close()
    kept = {file.read_bytes() for file in path.parent.glob(f"damaged-*/{path.name}")}
    assert kept == {first, b"holiday photographs" * 100}


def test_damage_that_shows_only_in_use_stops_all_writing_and_is_set_aside_next_time(path):
    scripts = {"notes": [f"{FIRST}; CREATE INDEX by_text ON notes (text); INSERT INTO notes VALUES ('abcd')"]}
    Database(path, scripts).close()
    head, _, tail = path.read_bytes().rpartition(b"abcd")  # The index no longer agrees with its table.
    path.write_bytes(head + b"zzzz" + tail)
    with closing(Database(path, scripts)) as db:
        assert db.warning is None
        for statement in ("UPDATE notes SET text = 'b'", "INSERT INTO notes VALUES ('c')"):
            with pytest.raises(sqlite3.DatabaseError) as caught, db.write() as sql:
                sql.execute(statement)
            assert "Restart zoomin" in explain_fault(caught.value)
    assert "damaged" in Database(path, scripts).warning


def test_a_commit_waits_for_the_disk(tmp_path):
    db = Database(tmp_path / "new.sqlite3", {})
    with db.write() as sql:
        settings = [sql.execute(f"PRAGMA {name}").fetchone()[0] for name in ("synchronous", "fullfsync")]
    db.close()
    assert settings == [2, 1]  # FULL, and on
