"""zoomin works from a directory where the user has folders named like its internal packages."""

import shutil
import subprocess
import sys
import sysconfig

import pytest

NAMES = ["benchmarks", "boards", "games", "vision", "webapp"]
MUST_NOT_RUN = "raise SystemExit('the code of the user ran')"


def run(folder, *words):
    done = subprocess.run(words, cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


@pytest.mark.parametrize("layout", ["{}/notes.txt", "{}/__init__.py", "{}/errors.py", "{}.py"])
def test_every_way_in_finds_our_packages(tmp_path, layout):
    for name in NAMES:
        path = tmp_path / layout.format(name)
        path.parent.mkdir(exist_ok=True)
        path.write_text(MUST_NOT_RUN)
    script = shutil.which("zoomin", path=sysconfig.get_path("scripts"))
    assert run(tmp_path, script, "--version").startswith("zoomin")
    assert run(tmp_path, sys.executable, "-m", "zoomin", "simulate", "zoom-in", "--games", "1")
    imports = (
        f"import zoomin, {', '.join(NAMES)}; from vision import errors; print(errors.InputError.__name__)"
    )
    assert run(tmp_path, sys.executable, "-c", imports) == "InputError"


@pytest.mark.parametrize("imports", ["zoomin, vision", "vision, zoomin"])
@pytest.mark.parametrize("layout", ["package", "module"])
def test_the_code_of_the_user_works_beside_ours(tmp_path, imports, layout):
    if layout == "package":
        (tmp_path / "vision").mkdir()
        (tmp_path / "vision" / "lens.py").write_text("FOCUS = 35")
        (tmp_path / "vision" / "__init__.py").write_text("from .lens import FOCUS")
    else:
        (tmp_path / "vision.py").write_text("FOCUS = 35")
    script = f"import {imports}, vision.errors; print(vision.FOCUS, vision.errors.InputError.__name__)"
    assert run(tmp_path, sys.executable, "-c", script) == "35 InputError"
