"""`zoomin doctor`: checks that this computer has what zoomin needs, and says how to fix what it lacks."""

import argparse
import importlib.metadata
import json
import platform
import shutil
import sqlite3
import tempfile
from collections.abc import Callable
from typing import Literal

from common.errors import InputError
from games import modules_named
from webapp.damage import find_damage
from webapp.home import DATABASE, data_directory
from webapp.network import lan_addresses
from zoomin import __version__
from zoomin.cli import numba_problem, opencv_remedy
from zoomin.commands import arguments

Finding = tuple[Literal["ok", "note", "problem"], str]
CAMERAS_TO_TRY = 3
MIN_FREE_BYTES = 200_000_000


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--port", type=arguments.port, metavar="N", help="the port that you will give to `serve`"
    )
    parser.add_argument("--no-camera", action="store_true", help="do not switch any camera on")
    parser.add_argument("--json", action="store_true", help="print a list of {check, status, detail}")
    parser.epilog = "example:\n  zoomin doctor --port 8080\n\nIt exits 1 if it finds a problem."


def run(args: argparse.Namespace) -> int:
    checks: dict[str, Callable[[], Finding]] = {
        "zoomin": _versions,
        "opencv": _opencv,
        "numba": _numba,
        "cameras": (lambda: ("note", "not tried")) if args.no_camera else _cameras,
        "data": _data,
        "port": lambda: _free_port(args.port),
        "network": _network,
    }
    for game in modules_named("doctor").values():
        checks |= game.CHECKS
    report = []
    for name, check in checks.items():
        try:
            status, detail = check()
        except ImportError as error:
            status, detail = "note", f"not tried, since {error.name} cannot load"
        report.append({"check": name, "status": status, "detail": detail})
        if not args.json:
            print(f"{status:8} {name:8} {detail}", flush=True)
    if args.json:
        print(json.dumps(report))
    return int(any(entry["status"] == "problem" for entry in report))


def _versions() -> Finding:
    return "ok", f"{__version__} on Python {platform.python_version()}, {platform.platform(terse=True)}"


def _opencv() -> Finding:
    try:
        import cv2
    except ImportError as error:
        return "problem", opencv_remedy(error)
    return "ok", f"{cv2.__version__}, with {cv2.getNumThreads()} threads"


def _numba() -> Finding:
    if problem := numba_problem():
        return "problem", problem
    return "ok", f"{importlib.metadata.version('numba')}, which compiles the matcher"


def _cameras() -> Finding:
    from boards.referee.sources import open_source

    found = []
    for number in range(CAMERAS_TO_TRY):
        try:
            frames = open_source(str(number))
            height, width = next(frames)[0].shape[:2]
        except InputError:
            continue
        frames.close()
        found.append(f"camera {number} gives {width} x {height}")
    if found:
        return "ok", "; ".join(found)
    return (
        "note",
        "none answers: missing, busy or not allowed. The app can still use a browser's or a phone's",
    )


def _data() -> Finding:
    home = data_directory()
    try:
        nearest = next(folder for folder in (home, *home.parents) if folder.exists())
        with tempfile.TemporaryFile(dir=nearest):
            free = shutil.disk_usage(nearest).free
    except OSError as error:
        return "problem", f"cannot write to {home} ({error.strerror}): set ZOOMIN_HOME to another folder"
    if free < MIN_FREE_BYTES:
        return "problem", f"only {free // 10**6} MB are free in {home}: make room, or set ZOOMIN_HOME"
    if cause := _damage():
        return "problem", f"the database in {home} cannot be used ({cause}): `zoomin serve` says what it does"
    return "ok", f"{home}, with {free / 1e9:.1f} GB free"


def _damage() -> str | None:
    try:
        return find_damage(data_directory() / DATABASE)
    except (sqlite3.Error, OSError) as error:
        return str(error)


def _free_port(wanted: int | None) -> Finding:
    from webapp.server import DEFAULT_PORT, PORTS_TO_TRY, require_free

    ports = range(DEFAULT_PORT, DEFAULT_PORT + PORTS_TO_TRY) if wanted is None else [wanted]
    cause = ""
    for port in ports:
        try:
            require_free(port)
        except OSError as error:
            cause = (error.strerror or str(error)).lower()
        else:
            return "ok", f"{port} is free"
    return "problem", f"cannot listen on {ports[0]} ({cause}): give `serve` another with --port"


def _network() -> Finding:
    if addresses := lan_addresses():
        return "ok", f"with `serve --lan`, phones would join at {addresses[0]}"
    return "note", "this computer is on no network, so phones cannot join"
