"""run.py's decisions, with installers and other systems stood in for. `.ci/run` uses the real thing."""

import os
import subprocess
import sys
from types import SimpleNamespace

import pytest

import run

PROJECT = """[project]
dependencies = ["numba"]
optional-dependencies = { test = ["pytest"], lint = ["ruff"] }
"""


@pytest.fixture
def pip_calls(tmp_path, monkeypatch):
    """A project in a scratch folder whose environment is sound, and the installers' commands there."""
    calls = []
    (tmp_path / "pyproject.toml").write_text(PROJECT)
    (tmp_path / "python").touch()
    monkeypatch.setattr(run, "ROOT", tmp_path)
    monkeypatch.setattr(run, "PYTHON", tmp_path / "python")
    monkeypatch.setattr(run, "RECEIPT", tmp_path / "receipt")
    monkeypatch.setattr(run, "complaint", lambda *_, **__: "")
    monkeypatch.setattr(run, "follow", lambda title, command: calls.append(command))
    return calls


def test_it_installs_only_what_is_new(pip_calls):
    for extras in [(), (), ("test",), ("lint",), ("test",), ()]:
        run.prepare(*extras)
    (run.ROOT / "pyproject.toml").write_text(PROJECT + "# changed")
    run.prepare()
    run.prepare("test")
    assert [command[-1] for command in pip_calls] == ["numba", "pytest", "ruff", "numba", "pytest"]


def test_an_installation_that_was_cut_short_is_done_again(pip_calls, monkeypatch):
    def interrupted(*_):
        raise KeyboardInterrupt

    run.prepare()
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(run, "follow", interrupted)
        run.prepare("test")
    run.prepare()
    assert len(pip_calls) == 2


@pytest.mark.parametrize("upgrade", ["moves its packages", "removes it"])
def test_an_environment_is_made_again_after_python_is_upgraded(tmp_path, monkeypatch, upgrade):
    installs, environment = [], tmp_path / ".venv"
    (tmp_path / "pyproject.toml").write_text(PROJECT)
    monkeypatch.setattr(run, "PYTHON", environment / run.PYTHON.relative_to(run.ENVIRONMENT))
    for name, path in {"ROOT": tmp_path, "ENVIRONMENT": environment, "RECEIPT": environment / "r"}.items():
        monkeypatch.setattr(run, name, path)
    monkeypatch.setattr(run, "install", lambda *packages: installs.append(packages))
    monkeypatch.setattr(run, "ensure_opencv_loads", lambda: None)
    run.prepare()
    run.prepare()
    assert len(installs) == 1
    packages = next(environment.rglob("site-packages"))
    if upgrade == "removes it":
        run.PYTHON.unlink()
    else:
        packages.rename(environment / "older")
    run.prepare()
    assert len(installs) == 2 and packages.is_dir() and run.PYTHON.exists()


def test_a_pip_that_is_too_old_to_work_from_outside_is_not_used(monkeypatch):
    def complaint(*words, **_):
        return "no such option" if "--python" in words or "import pip" in words else ""

    monkeypatch.setattr(run, "complaint", complaint)
    assert run.pip()[:4] == [str(run.PYTHON), "-P", "-m", "pip"]


def test_pip_takes_over_from_uv_and_neither_compiles(pip_calls, monkeypatch):
    def follow(title, command):
        pip_calls.append(" ".join(command))
        if "-m uv" in pip_calls[-1]:
            raise run.SetupError

    monkeypatch.setattr(run, "follow", follow)
    monkeypatch.setattr(run, "complaint", lambda *words, **_: "no module" if "import uv" in words else "")
    run.prepare()
    assert [command.split()[-1] for command in pip_calls] == ["uv", "numba", "numba"]
    assert all("--only-binary :all:" in command for command in pip_calls)


def test_opencv_that_cannot_load_is_swapped_for_the_headless_build(pip_calls, monkeypatch):
    def complaint(*words):
        return "ImportError: libGL.so.1" if "cv2" in words[-1] and not pip_calls else ""

    monkeypatch.setattr(run, "complaint", complaint)
    run.ensure_opencv_loads()
    assert [command[-1] for command in pip_calls] == ["opencv-python", "opencv-python-headless"]


def test_the_app_is_found_with_no_pth_file(tmp_path, monkeypatch):
    def without_pth_files(command):  # -S skips them, as Python does when they are hidden.
        return subprocess.check_output([sys.executable, "-S", *command[1:]], cwd=tmp_path, text=True)

    monkeypatch.setenv("PYTHONPATH", "")
    monkeypatch.setattr(run, "become", without_pth_files)
    assert run.hand_over(["zoomin", "--version"]).startswith("zoomin")


@pytest.mark.skipif(os.name != "posix", reason="Windows cannot send Ctrl-C to one process")
def test_on_windows_ctrl_c_leaves_the_app_time_to_save():
    app = "import os, time; os.kill(os.getppid(), 2); time.sleep(0.5); print('saved')"
    script = f"import run; run.os.name = 'nt'; run.become([run.sys.executable, '-c', {app!r}])"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "saved\n"


@pytest.mark.parametrize(
    ("words", "handed"),
    [
        ([], ["zoomin", "serve"]),
        (["--lan"], ["zoomin", "serve", "--lan"]),
        (["--help"], ["zoomin", "--help"]),
        (["find", "a b.png"], ["zoomin", "find", "a b.png"]),
        (["test"], ["pytest", *run.IN_PARALLEL, "-m", "not slow"]),
        (["test", "--all"], ["pytest", *run.IN_PARALLEL]),
        (["test", "-k", "grid"], ["pytest", "-k", "grid"]),
    ],
)
def test_arguments_are_passed_on(pip_calls, monkeypatch, words, handed):
    monkeypatch.chdir(run.ROOT)
    monkeypatch.setattr(run.os, "environ", dict(os.environ))
    monkeypatch.setattr(run.subprocess, "call", lambda command: 0)
    monkeypatch.setattr(run, "hand_over", lambda command: command)
    assert run.main(words) == handed


def simulate(monkeypatch, system, build, version):
    bits = 32 if build == "win32" else 64
    python = SimpleNamespace(platform=system, version_info=version, maxsize=2 ** (bits - 1) - 1)
    monkeypatch.setattr(run, "sys", python)
    monkeypatch.setattr(run, "platform", SimpleNamespace(machine=lambda: build))
    monkeypatch.setattr(run, "sysconfig", SimpleNamespace(get_platform=lambda: build, get_config_var={}.get))


@pytest.mark.parametrize(
    ("computer", "other", "advised"),
    [
        (("darwin", "arm64", (3, 9)), ["python3.12"], "3.14"),
        (("darwin", "x86_64", (3, 14)), ["python3.11"], "3.13"),
        (("linux", "x86_64", (3, 15)), ["python3.14"], "3.14"),
        (("win32", "win32", (3, 13)), ["py", "-3.12"], "3.14 .the usual 64-bit"),
        (("win32", "win-arm64", (3, 13)), ["py", "-V:3.13-64"], "3.14 .the usual 64-bit x64"),
    ],
)
def test_an_unsuitable_python_finds_another_or_says_which_to_install(monkeypatch, computer, other, advised):
    simulate(monkeypatch, *computer)
    monkeypatch.setattr(run, "become", lambda command: command)
    monkeypatch.setattr(run, "complaint", lambda *_, python: "" if python == other else "no such file")
    assert run.main(["--lan"]) == [*other, str(run.ROOT / "run.py"), "--lan"]
    monkeypatch.setattr(run, "complaint", lambda *_, python: "no such file")
    with pytest.raises(run.SetupError, match=f"install Python {advised}"):
        run.main([])


def test_a_python_without_pip_is_told_what_to_install(monkeypatch):
    monkeypatch.setattr(run, "complaint", lambda *_, **__: "no such module")
    with pytest.raises(run.SetupError, match=r"apt install python3\.\d+-venv"):
        run.pip()


@pytest.mark.parametrize(
    ("log", "cause"),
    [
        ("WARNING: Retrying after connection broken by 'NewConnectionError'", "needs the internet"),
        (
            "connection broken by 'SSLError(SSLCertVerificationError(1, '[SSL: CERTIFICATE_VERIFY_FAILED]",
            "PIP_CERT",
        ),
        ("ERROR: [Errno 28] No space left on device", "disk is full"),
        ("ERROR: No matching distribution found for numba\n\nnote: more", "found for numba"),
    ],
)
def test_a_failure_of_pip_is_put_in_plain_words(log, cause):
    assert cause in run.why_pip_failed(log)
