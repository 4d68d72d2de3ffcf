"""run.py's decisions, with pip stood in for. `.ci/run` goes through the real thing."""

import pytest

import run


@pytest.fixture
def pip_calls(tmp_path, monkeypatch):
    """A project in a scratch folder whose environment is sound, and what pip is asked to do there."""
    calls = []
    (tmp_path / "pyproject.toml").write_text("first")
    (tmp_path / "python").touch()
    monkeypatch.setattr(run, "ROOT", tmp_path)
    monkeypatch.setattr(run, "PYTHON", tmp_path / "python")
    monkeypatch.setattr(run, "RECEIPT", tmp_path / "receipt")
    monkeypatch.setattr(run, "complaint", lambda *_, **__: "")
    monkeypatch.setattr(run, "pip", lambda *words: calls.append((words[0], words[-1])))
    return calls


def test_it_installs_only_what_is_new(pip_calls):
    for extras in [(), (), ("test",), ("lint",), ("test",), ()]:
        run.prepare(*extras)
    (run.ROOT / "pyproject.toml").write_text("second")
    run.prepare()
    run.prepare("test")
    assert [target for _, target in pip_calls] == [".", ".[test]", ".[lint]", ".", ".[test]"]


def test_an_installation_that_was_cut_short_is_done_again(pip_calls, monkeypatch):
    def interrupted(*_):
        raise KeyboardInterrupt

    run.prepare()
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(run, "pip", interrupted)
        run.prepare("test")
    run.prepare()
    assert pip_calls == [("install", "."), ("install", ".")]


def test_opencv_that_cannot_load_is_swapped_for_the_headless_build(pip_calls, monkeypatch):
    monkeypatch.setattr(run, "complaint", lambda *_: "" if pip_calls else "ImportError: libGL.so.1")
    run.ensure_opencv_loads()
    assert pip_calls == [("uninstall", "opencv-python"), ("install", "opencv-python-headless")]


@pytest.mark.parametrize(
    ("words", "handed"),
    [
        ([], ["zoomin", "serve"]),
        (["--lan"], ["zoomin", "serve", "--lan"]),
        (["--help"], ["zoomin", "--help"]),
        (["find", "a b.png"], ["zoomin", "find", "a b.png"]),
        (["test", "-k", "grid"], ["pytest", "-k", "grid"]),
    ],
)
def test_arguments_are_passed_on(pip_calls, monkeypatch, words, handed):
    monkeypatch.chdir(run.ROOT)
    monkeypatch.setattr(run, "hand_over", lambda command: command)
    assert run.main(words) == handed


def test_an_old_python_is_told_so(monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(run.SetupError, match=r"3\.11 or newer.*is 3\.9"):
        patch.setattr(run.sys, "version_info", (3, 9, 2))
        run.main([])


def test_a_python_without_venv_is_told_what_to_install(monkeypatch):
    monkeypatch.setattr(run, "complaint", lambda *_, **__: "no such file")
    monkeypatch.setitem(run.sys.modules, "ensurepip", None)
    with pytest.raises(run.SetupError, match=r"apt install python3\.\d+-venv"):
        run.make_environment()


@pytest.mark.parametrize(
    ("log", "cause"),
    [
        ("WARNING: Retrying after connection broken by 'NewConnectionError'", "needs the internet"),
        ("ERROR: [Errno 28] No space left on device", "disk is full"),
        ("ERROR: No matching distribution found for numba\n\nnote: more", "found for numba"),
    ],
)
def test_a_failure_of_pip_is_put_in_plain_words(log, cause):
    assert cause in run.why_pip_failed(log)
