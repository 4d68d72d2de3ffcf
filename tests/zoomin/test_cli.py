import errno
import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from common.errors import InputError
from zoomin import cli
from zoomin.commands.board import SUBCOMMANDS


@pytest.fixture
def command(monkeypatch):
    """Stands a command of the test's own in for `find`."""

    def install(run, configure=lambda parser: None):
        monkeypatch.setitem(
            sys.modules, "zoomin.commands.find", SimpleNamespace(run=run, configure=configure)
        )

    return install


def raising(error):
    def fail(_):
        raise error

    return fail


def zoomin_printing(text, **options):
    """The real process, with a command that prints `text`."""
    script = (
        "import sys, types, zoomin.cli\n"
        f"run = lambda args: print({text!a}) or 0\n"
        "sys.modules['zoomin.commands.find'] = types.SimpleNamespace(configure=id, run=run)\n"
        "sys.exit(zoomin.cli.main(['find']))"
    )
    return subprocess.run([sys.executable, "-c", script], stderr=subprocess.PIPE, **options)


def test_version_and_help(capsys):
    assert cli.main(["--version"]) == 0
    assert capsys.readouterr().out.startswith("zoomin 0.")
    assert cli.main([]) == 0
    shown = capsys.readouterr().out
    assert "examples:" in shown and all(summary in shown for summary in cli.COMMANDS.values())


@pytest.mark.parametrize("name", [*cli.COMMANDS, *(f"board {action}" for action in SUBCOMMANDS)])
def test_every_command_has_help_with_an_example(name, capsys):
    with pytest.raises(SystemExit) as stop:
        cli.main([*name.split(), "--help"])
    assert stop.value.code == 0
    shown = capsys.readouterr().out
    assert shown.startswith(f"usage: zoomin {name}") and f"\n  zoomin {name}" in shown


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["fnid"], "invalid choice: 'fnid'"),
        (["--loud"], "unrecognized arguments: --loud"),
        (["find"], "required: count (see `zoomin find --help`)"),
        (["find", "many"], "invalid int value: 'many'"),
        (["find", "1", "--grid", "0x4"], "a grid needs a column"),
    ],
)
def test_a_mistyped_command_gets_one_line(command, capsys, words, cause):
    def configure(parser):
        parser.add_argument("count", type=int)
        parser.add_argument("--grid", type=raising(InputError("a grid needs a column")))

    command(lambda _: 0, configure)
    assert cli.main(words) == 2
    out, err = capsys.readouterr()
    assert out == "" and cause in err and err.count("\n") == 1


@pytest.mark.parametrize(
    ("error", "code", "message"),
    [
        (InputError("two\nlines"), 2, "zoomin: two lines"),
        (OSError(errno.EROFS, "Read-only file system", "out.png"), 2, "out.png: read-only file system"),
        (OSError(errno.ENOSPC, "No space left on device"), 2, "no space left on device"),
        (MemoryError(), 2, "out of memory"),
        (ImportError("libGL.so.1: cannot open", name="cv2"), 2, "--no-deps opencv-python-headless"),
        (KeyboardInterrupt(), 130, "stopped"),
    ],
)
def test_what_stops_a_command_gets_one_line(command, capsys, error, code, message):
    command(raising(error))
    assert cli.main(["find"]) == code
    (line,) = capsys.readouterr().err.strip().splitlines()
    assert message in line


@pytest.mark.parametrize("bug", [ImportError("no such name", name="zoomin"), EOFError("ran out")])
def test_a_bug_is_passed_off_neither_as_bad_input_nor_as_not_found(command, capsys, bug):
    command(raising(bug))
    assert cli.main(["find"]) == 3
    assert f"{type(bug).__name__}: {bug}" in capsys.readouterr().err


def test_opencv_that_cannot_load_is_explained_by_the_real_process(tmp_path):
    (tmp_path / "cv2.py").write_text("raise ImportError('libGL.so.1: cannot open', name='cv2')")
    words = [sys.executable, "-m", "zoomin", "bench"]
    done = subprocess.run(words, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 2
    (line,) = done.stderr.splitlines()
    assert "opencv-python-headless" in line


@pytest.mark.skipif(os.name != "posix", reason="pipes close differently on Windows")
def test_a_closed_pipe_is_silent():
    reader, writer = os.pipe()
    os.close(reader)
    done = zoomin_printing("unread", stdout=writer)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_output_to_a_full_disk_gets_one_line():
    with Path("/dev/full").open("w") as full:
        done = zoomin_printing("lost", stdout=full)
    assert (done.returncode, done.stderr) == (2, b"zoomin: no space left on device\n")


def test_a_terminal_that_cannot_show_a_name_still_gets_the_answer():
    done = zoomin_printing("象.png", stdout=subprocess.PIPE, env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert (done.returncode, done.stdout.strip()) == (0, rb"\u8c61.png")
