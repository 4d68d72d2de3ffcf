"""`zoomin serve`: start the app."""

import argparse
import contextlib
import gc
import os
import signal
import sys
import threading
import time
import webbrowser
from pathlib import Path

import platformdirs

from vision.errors import InputError
from webapp.factory import create_app, sole_use_of
from webapp.network import Network
from webapp.packs.routes import ensure_a_board
from webapp.server import DEFAULT_PORT, serving
from webapp.services import services

LAN_HELP = """\
Phones and tablets on this network: {lan_url}
To use a phone's camera or microphone: {secure_url}
  Its browser will warn that the connection is "not private", because zoomin made its own certificate.
  Choose Advanced (or Show Details) and go on. Players who only tap do not need this address."""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--port", type=_port, metavar="N", help=f"default: the first free port from {DEFAULT_PORT}"
    )
    parser.add_argument("--lan", action="store_true", help="let phones on this network join")
    parser.add_argument("--no-browser", action="store_true", help="do not open the home page")
    parser.epilog = "Boards, games and history are kept in your data directory; ZOOMIN_HOME names another."


def run(args: argparse.Namespace) -> int:
    home = Path(os.environ.get("ZOOMIN_HOME") or platformdirs.user_data_dir("zoomin", appauthor=False))
    home = home.expanduser().absolute()
    with sole_use_of(home):
        app = create_app(home)
        _favour_quick_replies()
        with (
            contextlib.closing(services(app)) as shared,
            serving(app, args.port, lan=args.lan) as url,
            contextlib.suppress(KeyboardInterrupt),
        ):
            # A service manager's "stop" ends as cleanly as Ctrl-C does.
            for stop in (signal.SIGINT, signal.SIGTERM):
                signal.signal(stop, signal.default_int_handler)
            ensure_a_board(shared)
            print(f"zoomin is at {url}\n{_network_help(shared.network, args.lan)}")
            print(f"Data is kept in {home}. Press Ctrl-C to stop.", flush=True)
            if not args.no_browser:
                threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
            while True:
                time.sleep(1)
    print("Stopped. Games in progress are saved and paused.")
    return 0


def _favour_quick_replies() -> None:
    gc.freeze()  # Otherwise each full collection walks every imported library, and every room stalls.
    sys.setswitchinterval(0.001)  # A tap must not queue behind a thread that is drawing a board.


def _network_help(network: Network, lan: bool) -> str:
    if network.lan_url:
        return LAN_HELP.format(**vars(network))
    if lan:
        return "This computer is on no network, so phones cannot join. Connect it and start again."
    return "To let phones join, start with --lan."


def _port(text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) <= 5 and int(text) <= 65535):
        raise InputError(f"the port must be a number from 0 to 65535, not {text!r}")
    return int(text)
