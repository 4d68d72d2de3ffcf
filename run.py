"""Runs zoomin from this folder, in an environment of its own (.venv) that it makes when needed.

python run.py              start the app
python run.py test         run the tests; --all adds the slowest, and other arguments go to pytest
python run.py lint         check style, types and the direction of imports; JavaScript too, with Node.js
python run.py peers        install the matchers that `bench` compares with, and what its other suites need
python run.py voice        install the speech model, for shouting in ZOOMIES!
python run.py find ...     any zoomin command; `python run.py --help` lists them
"""

# Only syntax that old Pythons can read, so that they get as far as finding a newer one.

import hashlib
import os
import platform
import shutil
import signal
import subprocess
import sys
import sysconfig
import time
from pathlib import Path

# Those for which every dependency has a wheel, which `.ci/check_platforms.py` checks. The best first.
PYTHONS = ["3.14", "3.13", "3.12", "3.11"]
PYTHONS_ON_INTEL_MACS = PYTHONS[1:]  # numba has stopped building for them.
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
WHEELS_ONLY = ["--only-binary", ":all:"]
SUITABLE = f"import sys; sys.path.insert(0, {str(ROOT)!a}); import run; assert run.is_suitable()"
# .venv only links to the system's Python. After an upgrade that is gone, or looks for packages elsewhere.
INTACT = "import os, sysconfig; assert os.path.isdir(sysconfig.get_path('purelib'))"


class SetupError(Exception):
    """The environment cannot be made. The message says what to do about it."""


def main(words: "list[str]") -> int:
    if not is_suitable():
        return become([*suitable_python(), str(ROOT / "run.py"), *words])
    if words[:1] == ["test"]:
        return run_tests(words[1:])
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
        install("--no-deps", "Multi-Template-Matching")
        return 0
    prepare()
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help", "--version")):
        words = ["serve", *words]
    return hand_over(["zoomin", *words])


def run_tests(arguments: "list[str]") -> int:
    prepare("test")
    os.chdir(ROOT)
    if arguments not in ([], ["--all"]):
        return hand_over(["pytest", *arguments])
    # The idle threads of OpenBLAS and OpenCV spin, on cores that the test workers need.
    os.environ.update(OPENBLAS_NUM_THREADS="1", OPENCV_FOR_THREADS_NUM="1")
    # Otherwise each worker would compile the kernels for itself.
    failed = subprocess.call([PYTHON, "-m", "tests.kernels"])
    selection = [] if arguments == ["--all"] else ["-m", "not slow"]
    return failed or hand_over(["pytest", *IN_PARALLEL, *selection])


def lint_javascript() -> int:
    npm = shutil.which("npm")
    if not npm:
        raise SetupError("checking the JavaScript needs Node.js 20 or newer: see nodejs.org")
    receipt = ROOT / "node_modules" / ".package-lock.json"
    if not receipt.exists() or receipt.stat().st_mtime < (ROOT / "package-lock.json").stat().st_mtime:
        subprocess.call([npm, "ci", "--no-audit", "--no-fund"], cwd=ROOT)
    return subprocess.call([npm, "run", "--silent", "lint"], cwd=ROOT)


def usable_versions() -> "list[str]":
    on_intel_mac = sys.platform == "darwin" and platform.machine() == "x86_64"
    return PYTHONS_ON_INTEL_MACS if on_intel_mac else PYTHONS


def this_version() -> str:
    return ".".join(map(str, sys.version_info[:2]))


def is_suitable() -> bool:
    """There are no wheels for 32 bits, for free threading, or for Windows on Arm, which can run x64's."""
    usual_build = sys.maxsize > 2**32 and not sysconfig.get_config_var("Py_GIL_DISABLED")
    return usual_build and sysconfig.get_platform() != "win-arm64" and this_version() in usable_versions()


def suitable_python() -> "list[str]":
    """The command for another Python on this computer."""
    versions, candidates = usable_versions(), [[str(PYTHON)]]
    for version in versions:
        if sys.platform == "win32":
            candidates += [["py", f"-{version}"], ["py", f"-V:{version}-64"]]
        candidates.append([f"python{version}"])
    for candidate in candidates if sys.version_info[1] > 6 else []:  # Older ones cannot run `complaint`.
        if not complaint("-c", SUITABLE, python=candidate):
            return candidate
    build = "64-bit x64" if sys.platform == "win32" else "64-bit"
    raise SetupError(
        f"this Python {this_version()} cannot run zoomin: install Python {versions[0]} "
        f"(the usual {build} build) from python.org/downloads, then give this command again"
    )


def prepare(*extras: str) -> None:
    """Leave .venv holding what the project needs, as pyproject.toml now describes it, with these extras."""
    project = hashlib.sha256(os.fsencode(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    installed = RECEIPT.read_text().split() if RECEIPT.exists() and is_intact() else []
    if {project, *extras} <= set(installed):
        return
    print("Setting up .venv, once.", file=sys.stderr)
    RECEIPT.unlink(missing_ok=True)
    fill_environment(*extras)
    ensure_opencv_loads()
    RECEIPT.write_text("\n".join([*(installed if project in installed else [project]), *extras]))
    print("Starting. The first time takes longest.", file=sys.stderr)


def fill_environment(*extras: str) -> None:
    """zoomin itself is not installed: that takes a .pth file, which Python skips once iCloud hides it."""
    import tomllib

    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    wanted = [name for extra in extras for name in project["optional-dependencies"][extra]]
    make_environment()
    install("pip", *project["dependencies"], *wanted)


def is_intact() -> bool:
    return not complaint("-c", INTACT)


def make_environment() -> None:
    if not is_intact() or complaint("-c", SUITABLE):
        arguments = ["-m", "venv", "--clear", "--without-pip", str(ENVIRONMENT)]
        problem = complaint(*arguments, python=[sys.executable])
        if problem:
            raise SetupError(f"cannot make {ENVIRONMENT}: {problem}")


def install(*arguments: str) -> None:
    """uv is several times as fast, but only pip knows of a mirror or a proxy that is set up for pip."""
    # Python compiles a module when it is first used, which is quicker, unless it may not keep the result.
    eagerly = sys.dont_write_bytecode
    try:
        if complaint("-c", "import uv"):
            follow("Fetching the installer", [*pip(), "install", "--no-compile", *WHEELS_ONLY, "uv"])
        uv = [str(PYTHON), "-P", "-m", "uv", "pip", "install", "--python", str(PYTHON), *WHEELS_ONLY]
        follow("Installing", [*uv, *(["--compile-bytecode"] if eagerly else []), *arguments])
    except SetupError:
        lazily = [] if eagerly else ["--no-compile"]
        follow("Installing with pip", [*pip(), "install", *WHEELS_ONLY, *lazily, *arguments])


def pip() -> "list[str]":
    """The command that works on .venv. Giving that its own pip takes seconds, so it is the last resort."""
    quietly = ["--disable-pip-version-check", "--no-input"]
    if complaint("-c", "import pip"):
        from_outside = ["-m", "pip", "--python", str(PYTHON), *quietly]
        if not complaint(*from_outside, "list", python=[sys.executable]):  # `--python` came with pip 22.3.
            return [sys.executable, "-P", *from_outside]
        if complaint("-m", "ensurepip"):
            remedy = f"sudo apt install python{this_version()}-venv"
            raise SetupError(f"this Python has no pip, or one before 22.3. On Debian or Ubuntu: {remedy}")
    return [str(PYTHON), "-P", "-m", "pip", *quietly]


def ensure_opencv_loads() -> None:
    problem = complaint("-c", "import cv2; cv2.resize")
    if problem:
        print(f"OpenCV cannot load ({problem}). Using its build that needs no screen.", file=sys.stderr)
        follow("Removing the other", [*pip(), "uninstall", "--yes", "opencv-python"])
        install("--force-reinstall", "--no-deps", "opencv-python-headless")
        problem = complaint("-c", "import cv2; cv2.resize")
    if problem:
        raise SetupError(f"OpenCV still cannot load: {problem}")


def complaint(*arguments: str, python: "list[str] | None" = None) -> str:
    """Run Python, and return the last line of what went wrong, or nothing if all went well."""
    command = [*(python or [str(PYTHON)]), "-P", *arguments]
    try:
        done = subprocess.run(command, capture_output=True, text=True, errors="replace")
    except OSError as error:
        return str(error)
    return last_line(done.stdout + done.stderr) if done.returncode else ""


def follow(title: str, command: "list[str]") -> None:
    """Run an installer. A terminal shows the seconds and its latest line, and anything else dots."""
    began, width = time.monotonic(), shutil.get_terminal_size().columns - 1
    print(title, end=" ", file=sys.stderr, flush=True)
    with LOG.open("wb") as log, subprocess.Popen(command, cwd=ROOT, stdout=log, stderr=log) as process:
        while process.poll() is None:
            try:
                process.wait(1)
            except subprocess.TimeoutExpired:
                latest = last_line("..." + LOG.read_text(errors="replace"))
                status = f"\r{title}, {time.monotonic() - began:.0f} s: {latest.lstrip('. ')}".ljust(width)
                print(status[:width] if sys.stderr.isatty() else ".", end="", file=sys.stderr, flush=True)
    print(file=sys.stderr)
    if process.returncode:
        raise SetupError(f"{why_pip_failed(LOG.read_text(errors='replace'))} Details are in {LOG}")


def why_pip_failed(log: str) -> str:
    if "No space left" in log:
        return "the disk is full: the packages need about 1 GB."
    if "CERTIFICATE_VERIFY_FAILED" in log:
        return (
            "the package index's certificate is not trusted. If a company's or school's network inspects "
            "traffic, ask for its certificate and set PIP_CERT to that file. Otherwise check the date."
        )
    if any(sign in log for sign in SIGNS_OF_NO_NETWORK):
        return "cannot reach the package index. Setting up needs the internet, once: connect and try again."
    errors = [line for line in log.splitlines() if line.strip().startswith("ERROR:")]
    return f"pip could not install the packages ({last_line(errors[-1] if errors else log)})."


def last_line(text: str) -> str:
    return (text.strip().splitlines() or ["it stopped without a message"])[-1].strip()


def hand_over(module_and_arguments: "list[str]") -> int:
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [str(ROOT), os.environ.get("PYTHONPATH")]))
    return become([str(PYTHON), "-P", "-m", *module_and_arguments])


def become(command: "list[str]") -> int:
    if os.name == "posix":
        os.execvp(command[0], command)  # Signals then reach the app itself.
    # Ctrl-C reaches both processes, and `call` would kill the app while it saves its games.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except (SetupError, OSError) as error:
        print(f"zoomin: {error}", file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)
