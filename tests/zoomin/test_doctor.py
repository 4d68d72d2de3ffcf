import json
import socket
import subprocess
import sys

import numpy as np
import pytest

from common.errors import InputError
from webapp.home import DATABASE
from zoomin import cli


@pytest.fixture
def doctor(capsys):
    def ask(*words):
        code = cli.main(["doctor", "--json", *words])
        return code, {entry.pop("check"): entry for entry in json.loads(capsys.readouterr().out)}

    return ask


@pytest.fixture(autouse=True)
def one_camera(monkeypatch):
    def open_source(number):
        if number != "1":
            raise InputError("missing")
        return ((np.zeros((720, 1280, 3)), at) for at in range(3))

    monkeypatch.setattr("boards.referee.sources.open_source", open_source)


def test_a_sound_computer_passes_and_nothing_is_made(doctor, zoomin_home):
    code, report = doctor("--port", "0")
    assert code == 0
    assert [report[name]["status"] for name in ("opencv", "cameras", "data", "port")] == ["ok"] * 4
    assert report["cameras"]["detail"] == "camera 1 gives 1280 x 720"
    assert not list(zoomin_home.iterdir())


def test_a_port_in_use(doctor):
    with socket.create_server(("127.0.0.1", 0)) as holder:
        code, report = doctor("--port", str(holder.getsockname()[1]))
    assert (code, report["port"]["status"]) == (1, "problem")


def test_a_data_directory_that_cannot_be_made(doctor, zoomin_home, monkeypatch):
    (zoomin_home / "file").touch()
    monkeypatch.setenv("ZOOMIN_HOME", str(zoomin_home / "file" / "data"))
    code, report = doctor("--port", "0")
    assert code == 1 and "cannot write" in report["data"]["detail"]


def test_a_damaged_database_is_named_and_left_alone(doctor, zoomin_home):
    (zoomin_home / DATABASE).write_bytes(b"rubbish" * 999)
    code, report = doctor("--port", "0")
    assert code == 1 and "not a database" in report["data"]["detail"]
    assert (zoomin_home / DATABASE).read_bytes() == b"rubbish" * 999


def test_the_other_checks_go_on_where_opencv_cannot_load(tmp_path):
    (tmp_path / "cv2.py").write_text("raise ImportError('libGL.so.1: cannot open', name='cv2')")
    words = [sys.executable, "-m", "zoomin", "doctor", "--port", "0"]
    done = subprocess.run(words, cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (1, "")
    assert "opencv-python-headless" in done.stdout and "GB free" in done.stdout


class WindowsSys:
    platform = "win32"

    def __getattr__(self, name):
        return getattr(sys, name)


@pytest.fixture
def windows_without_its_runtime(tmp_path, monkeypatch):
    (tmp_path / "numba.py").write_text(
        "try:\n    raise ImportError('DLL load failed while importing _typeconv')\n"
        "except ImportError:\n    raise ImportError('Numba could not be imported.')"
    )
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "numba", raising=False)
    for module in ("zoomin.cli", "zoomin.commands.serve"):
        monkeypatch.setattr(f"{module}.sys", WindowsSys())


def test_a_missing_windows_runtime_is_a_problem(windows_without_its_runtime, doctor):
    code, report = doctor("--port", "0")
    assert code == 1 and "vc_redist.x64.exe" in report["numba"]["detail"]


@pytest.mark.parametrize("words", [["find", "board.png", "card.png"], ["serve", "--port", "0"]])
def test_a_missing_windows_runtime_is_one_line(windows_without_its_runtime, monkeypatch, capsys, words):
    monkeypatch.setattr("zoomin.commands.find.Index", lambda *_, **__: __import__("numba"))
    monkeypatch.setattr("zoomin.commands.serve.create_app", lambda _: pytest.fail("it started"))
    assert cli.main(words) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert "MSVCP140.dll" in line
