import sqlite3

import pytest

from vision.errors import InputError
from webapp.storage import Database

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


def test_a_database_from_a_newer_release_is_refused(path):
    Database(path, {"notes": [FIRST, SECOND]}).close()
    with pytest.raises(InputError, match="newer zoomin"):
        Database(path, {"notes": [FIRST]})
    sqlite3.connect(path).execute("PRAGMA user_version = 99").connection.close()
    with pytest.raises(InputError, match="newer zoomin"):
        Database(path, {})


def test_a_file_that_is_no_database_is_named_and_left_alone(path):
    path.write_bytes(b"holiday photographs" * 100)
    with pytest.raises(InputError, match=r"test\.sqlite: file is not a database"):
        Database(path, {})
    assert path.read_bytes() == b"holiday photographs" * 100
