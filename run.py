"""Runs zoomin from this folder, in an environment of its own (.venv) that it makes when needed.

python run.py              start the app
python run.py test         run the tests; further arguments go to pytest
python run.py lint         check style, types and the direction of imports; JavaScript too, with Node.js
python run.py peers        install the matchers that `bench` compares with, and what its other suites need
python run.py voice        install the speech model, for shouting in ZOOMIES!
python run.py find ...     any zoomin command; `python run.py --help` lists them
"""

# Only syntax that old Pythons can read, so that they get as far as being told that they are too old.

import hashlib
import importlib.util
import os
import shutil
import subprocess
import sys
from pathlib import Path

OLDEST_PYTHON = (3, 11)
ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
# Written last, so that an installation that was cut short is done again.
RECEIPT = ENVIRONMENT / "zoomin-installed.txt"
LOG = ENVIRONMENT / "zoomin-install.log"

# One more than the cores, since the browser tests spend much of their time waiting.
WORKERS = min((os.cpu_count() or 1) + 1, 4)
IN_PARALLEL = [f"--numprocesses={WORKERS}", "--dist=loadfile", "--no-loadscope-reorder"]
LINTERS = [["ruff", "check"], ["ruff", "format", "--check"], ["mypy", "--strict"], ["lint-imports"]]
SIGNS_OF_NO_NETWORK = ["connection broken", "ConnectionError", "Connection refused", "timed out", "SSLError"]


class SetupError(Exception):
    """The environment cannot be made. The message says what to do about it."""


def main(words: "list[str]") -> int:
    if sys.version_info < OLDEST_PYTHON:
        found = ".".join(map(str, sys.version_info[:2]))
        raise SetupError(f"Python 3.11 or newer is needed, and this is {found}: see python.org/downloads")
    if words[:1] == ["test"]:
        prepare("test")
        os.chdir(ROOT)
        return hand_over(["pytest", *(words[1:] or IN_PARALLEL)])
    if words == ["lint"]:
        prepare("lint")
        failures = [subprocess.call([PYTHON.with_name(name), *rest], cwd=ROOT) for name, *rest in LINTERS]
        return int(any([*failures, lint_javascript()]))
    if words == ["voice"]:
        prepare("voice")
        return 0
    if words == ["peers"]:
        prepare("bench")
        # It asks for a second OpenCV, which would overwrite the first.
        pip("install", "--no-deps", "Multi-Template-Matching")
        return 0
    prepare()
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help", "--version")):
        words = ["serve", *words]
    return hand_over(["zoomin", *words])


def lint_javascript() -> int:
    npm = shutil.which("npm")
    if not npm:
        raise SetupError("checking the JavaScript needs Node.js 20 or newer: see nodejs.org")
    receipt = ROOT / "node_modules" / ".package-lock.json"
    if not receipt.exists() or receipt.stat().st_mtime < (ROOT / "package-lock.json").stat().st_mtime:
        subprocess.call([npm, "ci", "--no-audit", "--no-fund"], cwd=ROOT)
    return subprocess.call([npm, "run", "--silent", "lint"], cwd=ROOT)


def prepare(*extras: str) -> None:
    """Leave .venv holding the project, as pyproject.toml now describes it, with these extras."""
    project = hashlib.sha256(os.fsencode(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    installed = RECEIPT.read_text().split() if RECEIPT.exists() and PYTHON.exists() else []
    if {project, *extras} <= set(installed):
        return
    print("Setting up .venv. This takes a minute or two, once.", file=sys.stderr)
    RECEIPT.unlink(missing_ok=True)
    make_environment()
    # Python compiles a module when it is first used, which is quicker, unless it may not keep the result.
    lazily = [] if sys.dont_write_bytecode else ["--no-compile"]
    pip("install", *lazily, "--editable", f".[{','.join(extras)}]" if extras else ".")
    ensure_opencv_loads()
    RECEIPT.write_text("\n".join([*(installed if project in installed else [project]), *extras]))


def make_environment() -> None:
    if not complaint("-c", f"import sys, pip._internal; assert sys.version_info >= {OLDEST_PYTHON}"):
        return
    if not (importlib.util.find_spec("venv") and importlib.util.find_spec("ensurepip")):
        raise SetupError(
            "this Python lacks its venv module. On Debian or Ubuntu: "
            f"sudo apt install python3.{sys.version_info[1]}-venv"
        )
    # An environment that lacks only pip may be the user's own, so it is kept.
    usable = not complaint("-c", f"import sys; assert sys.version_info >= {OLDEST_PYTHON}")
    if usable and not (complaint("-m", "ensurepip") or complaint("-m", "pip", "--version")):
        return
    problem = complaint("-m", "venv", "--clear", str(ENVIRONMENT), python=sys.executable)
    if problem:
        raise SetupError(f"cannot make {ENVIRONMENT}: {problem}")


def ensure_opencv_loads() -> None:
    problem = complaint("-c", "import cv2; cv2.resize")
    if problem:
        print(f"OpenCV cannot load ({problem}). Using its build that needs no screen.", file=sys.stderr)
        pip("uninstall", "--yes", "opencv-python")
        pip("install", "--force-reinstall", "--no-deps", "opencv-python-headless")
        problem = complaint("-c", "import cv2; cv2.resize")
    if problem:
        raise SetupError(f"OpenCV still cannot load: {problem}")


def complaint(*arguments: str, python: "str | Path" = PYTHON) -> str:
    """Run Python, and return the last line of what went wrong, or nothing if all went well."""
    try:
        done = subprocess.run([python, "-P", *arguments], capture_output=True, text=True, errors="replace")
    except OSError as error:
        return str(error)
    return last_line(done.stdout + done.stderr) if done.returncode else ""


def pip(*arguments: str) -> None:
    command = [str(PYTHON), "-m", "pip", "--disable-pip-version-check", "--no-input", *arguments]
    with LOG.open("wb") as log, subprocess.Popen(command, cwd=ROOT, stdout=log, stderr=log) as process:
        while process.poll() is None:
            try:
                process.wait(2)
            except subprocess.TimeoutExpired:
                print(".", end="", file=sys.stderr, flush=True)
    print(file=sys.stderr)
    if process.returncode:
        raise SetupError(f"{why_pip_failed(LOG.read_text(errors='replace'))} Details are in {LOG}")


def why_pip_failed(log: str) -> str:
    if "No space left" in log:
        return "the disk is full: the packages need about 1 GB."
    if any(sign in log for sign in SIGNS_OF_NO_NETWORK):
        return "cannot reach the package index. Setting up needs the internet, once: connect and try again."
    errors = [line for line in log.splitlines() if line.strip().startswith("ERROR:")]
    return f"pip could not install the packages ({last_line(errors[-1] if errors else log)})."


def last_line(text: str) -> str:
    return (text.strip().splitlines() or ["it stopped without a message"])[-1].strip()


def hand_over(module_and_arguments: "list[str]") -> int:
    command = [str(PYTHON), "-P", "-m", *module_and_arguments]
    if os.name == "posix":
        os.execv(PYTHON, command)  # Signals then reach the app itself.
    return subprocess.call(command)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except (SetupError, OSError) as error:
        print(f"zoomin: {error}", file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)
