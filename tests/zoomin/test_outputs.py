"""No command destroys a file."""

import errno
import os
import shutil
import zipfile
from pathlib import Path

import pytest
from PIL import Image

from benchmarks.report import Report
from boards.pack import pack_to_zip, read_pack
from boards.referee.recording import Recording
from boards.referee.sources import open_source
from common.errors import InputError
from tests.vision.camera import table
from tests.webapp.fixtures import SMALL_PACK
from zoomin.cli import main
from zoomin.commands.marks import PLOT_SUFFIXES, is_marked, save_marked
from zoomin.commands.outputs import Output

# Each command that writes a file, and that file.
COMMANDS = {
    "find": ("find pack/board.jpg pack/cards/001.png --plot {}", "out.png"),
    "check": ("check pack frame.jpg --plot {}", "out.jpg"),
    "watch": ("watch pack --source game.mp4 --out {}", "out.mp4"),
    "print": ("print pack {} --only grid", "out.pdf"),
}
each_command = pytest.mark.parametrize(("command", "name"), COMMANDS.values(), ids=COMMANDS)


@pytest.fixture(scope="module")
def inputs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("inputs")
    shutil.copytree(SMALL_PACK, folder / "pack")
    Image.fromarray(table.empty_frame()).save(folder / "frame.jpg")
    recording = Recording(folder / "game.mp4", 5)
    for at in (0, 0.2):
        recording.add(table.empty_frame(), at)
    recording.close()
    return folder


@pytest.fixture(autouse=True)
def _in_a_copy(inputs, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(inputs, tmp_path / "work"))
    monkeypatch.setattr("zoomin.referee.BoardFinder", lambda board: table.finder())
    monkeypatch.setattr("zoomin.commands.board.generate_pack", lambda *_: read_pack(SMALL_PACK))


def everything():
    return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}


@pytest.fixture
def refusal(capsys):
    """Run a command that must change nothing, and return its message."""

    def run(command):
        before = everything()
        assert main(command.split()) == 2
        assert everything() == before
        return capsys.readouterr().err.splitlines()[-1]

    return run


@each_command
def test_only_zoomins_own_file_is_replaced_without_force(command, name, refusal):
    command = command.format(name)
    shutil.copy("frame.jpg", name)
    assert "zoomin did not write it" in refusal(command)
    assert main([*command.split(), "--force"]) < 2
    first = Path(name).stat().st_ino
    assert main(command.split()) < 2
    assert Path(name).stat().st_ino != first


@each_command
def test_nothing_is_written_into_the_pack_being_read(command, name, refusal):
    assert "the pack that is being read" in refusal(command.format(f"pack/cards/{name}") + " --force")


@each_command
def test_a_full_disk_leaves_the_earlier_output(command, name, refusal, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    Path(name).write_text("earlier")
    monkeypatch.setattr(os, "fsync", full)
    assert refusal(command.format(name) + " --force").endswith(f"{name}: no space left on device")


@pytest.mark.parametrize(
    "command",
    [
        "check pack frame.jpg --plot pack/board.jpg",
        "check pack/pack.json frame.jpg --plot pack/board.jpg",
        "check pack frame.jpg --plot pack/../frame.jpg",
        "find pack/board.jpg --plot pack/cards/001.png pack/cards/002.png",
        "watch pack --source game.mp4 --out game.mp4",
        "print zoomies frame.jpg --pet-photo frame.jpg",
        "board import pack/board.jpg pack/cards --out pack",
        "board import frame.jpg . --out pack",
        "board from-picture pack/board.jpg pack",
        "board from-picture pack/board.jpg pack/inner",
    ],
)
def test_even_force_replaces_no_input(command, refusal):
    assert "read" in refusal(f"{command} --force")


@pytest.mark.skipif(os.name != "posix", reason="links and pipes")
def test_a_link_is_followed_and_a_pipe_is_left(refusal):
    Path("link.jpg").symlink_to("pack/board.jpg")
    assert "read" in refusal("check pack frame.jpg --plot link.jpg --force")
    os.mkfifo("pipe.pdf")
    assert "no ordinary file" in refusal("print pack pipe.pdf --force")
    Path("private").touch(0o600)
    Path("latest.png").symlink_to("private")
    assert main(["check", "pack", "frame.jpg", "--plot", "latest.png"]) == 1
    assert (Image.open("private").format, Path("private").stat().st_mode & 0o777) == ("PNG", 0o600)


@pytest.mark.parametrize("suffix", PLOT_SUFFIXES)
def test_every_kind_of_plot_carries_the_mark(suffix):
    picture, file = Image.new("RGB", (16, 16), "red"), Path(f"plot{suffix}")
    picture.save(file)
    assert not is_marked(file)
    save_marked(picture, file)
    assert is_marked(file) and (suffix == ".pdf" or Image.open(file).getpixel((8, 8))[0] > 240)


@pytest.mark.parametrize("suffix", [".mp4", ".mov", ".avi"])
def test_every_kind_of_video_carries_the_mark(suffix):
    assert main(["watch", "pack", "--source", "game.mp4", "--out", f"out{suffix}"]) == 0
    assert is_marked(Path(f"out{suffix}")) and len(list(open_source(f"out{suffix}"))) == 7


def test_zoomins_own_file_is_kept_once_it_is_made_read_only(refusal):
    command = "print pack out.pdf --only grid"
    assert main(command.split()) == 0
    Path("out.pdf").chmod(0o444)
    assert "out.pdf is read-only" in refusal(command)


def test_a_file_that_appears_during_the_work_is_kept():
    output = Output(Path("out.png"), [], force=False)
    Path("out.png").write_text("mine")
    with pytest.raises(InputError, match="--force"):
        output.write(b"plot")
    assert Path("out.png").read_text() == "mine"


@pytest.mark.parametrize(("ending", "code"), [(KeyboardInterrupt(), 130), (InputError("unplugged"), 2)])
@pytest.mark.parametrize("frames", [0, 2])
def test_a_recording_is_kept_however_the_camera_ends(monkeypatch, ending, code, frames):
    def camera(_):
        yield from ((table.empty_frame(), number / 30) for number in range(frames))
        raise ending

    monkeypatch.setattr("zoomin.commands.watch.open_source", camera)
    before = everything()
    assert main(["watch", "pack", "--out", "out.mp4"]) == code
    assert everything().keys() - before.keys() == ({Path("out.mp4")} if frames else set())
    assert not frames or len(list(open_source("out.mp4"))) == frames


@pytest.mark.parametrize("kind", ["json", "md", "html"])
def test_a_report_is_replaced_until_somebody_else_writes_it(kind, refusal, monkeypatch):
    monkeypatch.setattr("zoomin.commands.bench.run_suite", lambda *_: Report("Title", {}, []))
    assert main(["bench"]) == main(["bench"]) == 0
    Path(f"zoomin-bench/matcher.{kind}").write_text("{ my notes }")
    assert f"matcher.{kind} already exists" in refusal("bench")
    assert main(["bench", "--force"]) == 0


def zip_the_pack(others):
    with zipfile.ZipFile("backup.zip", "w") as archive:
        for file in Path("pack").rglob("*"):
            archive.write(file)
        for name in others:
            archive.writestr(name, "years of work")


@pytest.mark.parametrize("other", ["thesis.tex", "pack/thesis.tex", "pack/cards/.notes"])
def test_a_pack_is_replaced_only_if_nothing_else_lies_in_it(other, refusal):
    zip_the_pack([other])
    assert f"more than a pack ('{other}')" in refusal("board new backup.zip --force")
    Path("pack", Path(other).name).write_text("years of work")
    assert "more than a pack" in refusal("board new pack --force")


def test_what_a_file_manager_leaves_does_not_keep_a_pack():
    zip_the_pack(["__MACOSX/pack/._board.jpg", "pack/.DS_Store"])
    Path("pack/cards/Thumbs.db").write_text("thumbnails")
    assert main(["board", "new", "backup.zip", "--force"]) == main(["board", "new", "pack", "--force"]) == 0
    assert Path("backup.zip").read_bytes() == pack_to_zip(read_pack(SMALL_PACK))


def test_another_programs_pack_json_is_no_pack(refusal):
    Path("project").mkdir()
    Path("project/pack.json").write_text('{"name": "mine"}')
    assert "is not a pack" in refusal("board new project --force")
