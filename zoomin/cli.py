"""The command line: runs a command, and turns any error into one line and an exit code."""

import argparse
import contextlib
import gc
import importlib
import io
import os
import sys
from collections.abc import Sequence
from types import ModuleType
from typing import Any, NoReturn

from common.errors import InputError
from zoomin import __version__

# A command's module is imported only when it runs, so that start-up stays short.
COMMANDS = {
    "serve": "start the app",
    "find": "find where cards lie on a board",
    "board": "make, import or describe a board pack",
    "check": "judge one camera frame",
    "watch": "judge a camera or a video",
    "print": "write a PDF, ready to cut",
    "simulate": "let bots play a game",
    "bench": "measure how fast and how surely matching runs",
    "doctor": "check the libraries, cameras, the data directory and the port",
}

EXAMPLES = """\
examples:
  zoomin serve                                    play in the browser
  zoomin find board.jpg card.png --plot out.png   where is this card?
  zoomin board new my-board --seed 7              a new board with 120 cards
  zoomin print my-board my-board.pdf              the same on paper
  zoomin find --help                              more about one command

exit codes: 0 done, or all found; 1 not found, or a wrong answer; 2 bad input; 3 an unexpected error"""

BAD_INPUT = 2
UNEXPECTED = 3
# What a shell reports for a program stopped by SIGINT or SIGPIPE.
INTERRUPTED = 130
PIPE_CLOSED = 141


class _Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        options.setdefault("formatter_class", argparse.RawDescriptionHelpFormatter)
        super().__init__(**options)

    def error(self, message: str) -> NoReturn:
        # argparse would replace the message of a `type=` function with "invalid value".
        cause = getattr(sys.exception(), "__context__", None)
        if isinstance(cause, InputError):
            raise cause
        raise InputError(f"{message} (see `{self.prog} --help`)")


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper) and stream.errors != "backslashreplace":
            stream.reconfigure(errors="backslashreplace")  # Not every terminal can show every file name.
    try:
        try:
            return _run(list(sys.argv[1:] if argv is None else argv))
        finally:
            _flush_output()
    except InputError as error:
        return _report_bad_input(str(error))
    except KeyboardInterrupt:
        print("\nzoomin: stopped", file=sys.stderr)
        return INTERRUPTED
    except BrokenPipeError:
        return PIPE_CLOSED
    except OSError as error:
        place = error.filename2 or error.filename
        cause = (error.strerror or str(error)).lower()
        return _report_bad_input(f"{place}: {cause}" if place else cause)
    except MemoryError:
        return _report_bad_input("out of memory: try a smaller picture, or close other programs")
    except ImportError as error:
        problem = opencv_remedy(error) if error.name == "cv2" else numba_problem()
        return _report_bad_input(problem) if problem else _report_bug()
    except Exception:
        return _report_bug()


def opencv_remedy(error: ImportError) -> str:
    pip = f'"{sys.executable}" -m pip' if " " in sys.executable else f"{sys.executable} -m pip"
    return (
        f"OpenCV cannot load ({error}). Install the build that needs no screen: "
        f"`{pip} uninstall -y opencv-python`, then "
        f"`{pip} install --force-reinstall --no-deps opencv-python-headless`"
    )


def numba_problem() -> str | None:
    """Return why Numba, which the matcher needs, cannot load and what to do about it; or None if it loads."""
    try:
        importlib.import_module("numba")
    except (ImportError, OSError) as error:
        # Numba wraps the cause in a page of advice to its own developers.
        cause = " ".join(str(error.__context__ or error).split())
        if sys.platform == "win32" and "DLL load failed" in cause:
            return (
                "Numba cannot load, as Windows lacks MSVCP140.dll. Install Microsoft's Visual C++ "
                "Redistributable from https://aka.ms/vs/17/release/vc_redist.x64.exe, and try again"
            )
        return f"Numba cannot load ({cause}). Install it again, or delete .venv if run.py made one"
    return None


def parser_for(words: list[str]) -> argparse.ArgumentParser:
    """Build the parser. Only the command that `words` begin with is imported and given its arguments."""
    parser = _Parser(
        prog="zoomin",
        description="A computer-vision trainer and referee for seek-and-find games.",
        epilog=EXAMPLES,
    )
    parser.add_argument("--version", action="store_true", help="show the version and exit")
    subparsers = parser.add_subparsers(dest="command", title="commands", metavar="COMMAND")
    for name, summary in COMMANDS.items():
        subparser = subparsers.add_parser(
            name, help=summary, description=f"{summary[0].upper()}{summary[1:]}."
        )
        if words[:1] == [name]:
            module = _import_and_freeze(f"zoomin.commands.{name}")
            module.configure(subparser)
            subparser.set_defaults(run=module.run)
    return parser


def _import_and_freeze(name: str) -> ModuleType:
    """Import a module, and exempt what it loads from garbage collection, to start and exit sooner."""
    if name not in sys.modules:
        gc.disable()
        try:
            importlib.import_module(name)
            gc.freeze()
        finally:
            gc.enable()
    return importlib.import_module(name)


def _run(words: list[str]) -> int:
    parser = parser_for(words)
    args = parser.parse_args(words)
    if args.version:
        print(f"zoomin {__version__}")
    elif args.command:
        return int(args.run(args))
    else:
        parser.print_help()
    return 0


def _flush_output() -> None:
    """Flush stdout now, so that a full disk or a closed pipe gives no traceback as Python exits."""
    try:
        print(end="", flush=True)
    except OSError:
        with contextlib.suppress(OSError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise


def _report_bug() -> int:
    """Print the traceback and return exit code 3. Python's own 1 would mean "not found" to scripts."""
    import traceback

    traceback.print_exc()
    print("zoomin: an unexpected error, which is a fault in zoomin and not in your input", file=sys.stderr)
    return UNEXPECTED


def _report_bad_input(message: str) -> int:
    print("zoomin:", *message.splitlines(), file=sys.stderr)
    return BAD_INPUT
