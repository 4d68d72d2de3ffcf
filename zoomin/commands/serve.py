"""`zoomin serve`: start the app."""

import argparse
import contextlib
import gc
import ipaddress
import logging
import os
import signal
import sys
import threading
import time
import webbrowser
from collections.abc import Iterator

from common.errors import InputError
from games.app import create_app
from webapp.home import data_directory, lock_data_directory, store_warning
from webapp.network import Network
from webapp.packs.routes import ensure_first_board
from webapp.server import DEFAULT_PORT, serving
from webapp.services import services
from zoomin.cli import numba_problem
from zoomin.commands.arguments import port

# Ctrl-C, a service manager's "stop", a terminal that is closed, and Ctrl-Break on Windows.
STOP_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")
JOB_TIMEOUT_SECONDS = 2.0
INTERRUPTED = 130
LAN_HELP = """\
Phones and tablets on this network: {lan_url}
To use a phone's camera or microphone: {secure_url}
  Its browser will warn that the connection is "not private", because zoomin made its own certificate.
  Choose Advanced (or Show Details) and go on. Players who only tap do not need this address."""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--port", type=port, metavar="N", help=f"default: the first free port from {DEFAULT_PORT}"
    )
    parser.add_argument("--lan", action="store_true", help="let phones on this network join")
    parser.add_argument(
        "--address", type=_address, metavar="IP", help="as --lan, with this address in the QR codes"
    )
    parser.add_argument("--no-browser", action="store_true", help="do not open the home page")
    parser.epilog = (
        "examples:\n  zoomin serve\n  zoomin serve --lan --port 8080\n\n"
        "Boards, games and history are kept in your data directory; ZOOMIN_HOME names another."
    )


def _address(text: str) -> str:
    """Parse `--address`. It need not be this computer's own: in WSL or a container, phones use the host's."""
    with contextlib.suppress(ValueError):
        address = ipaddress.IPv4Address(text)
        if not (address.is_loopback or address.is_unspecified or address.is_multicast):
            return str(address)
    raise argparse.ArgumentTypeError(f"{text!r} is no address that a phone can reach, such as 192.168.1.20")


def run(args: argparse.Namespace) -> int:
    # A new Windows lacks a library that Numba needs, and no board could be made. Elsewhere, spare the import.
    if sys.platform == "win32" and (problem := numba_problem()):
        raise InputError(problem)
    home, lan = data_directory(), args.lan or bool(args.address)
    logging.raiseExceptions = False  # The log may be on the disk that is full.
    with _stop_requests() as stops, lock_data_directory(home):
        app = create_app(home)
        with contextlib.closing(services(app)) as shared:
            for warning in filter(None, [shared.db.warning, store_warning(home)]):
                print(f"zoomin: {warning}", file=sys.stderr)
            with serving(app, args.port, lan=lan, address=args.address) as url:
                _tune_for_latency()
                ensure_first_board(shared)
                print(f"zoomin is at {url}\n{_network_help(shared.network, lan)}")
                print(f"Data is kept in {home}. Press Ctrl-C to stop.", flush=True)
                if not args.no_browser and _has_a_screen():
                    threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
                while not stops:
                    time.sleep(0.05)
                shared.jobs.close()
        with contextlib.suppress(OSError):  # The terminal may be gone.
            print("Stopped. Games in progress are saved and paused.", flush=True)
        if not shared.jobs.close(JOB_TIMEOUT_SECONDS):
            # Python would wait for the job's threads, or crash under them. Its writes are atomic.
            os._exit(0)
    return 0


@contextlib.contextmanager
def _stop_requests() -> Iterator[list[int]]:
    """Collect stop signals in a list, so that none interrupts starting or saving.

    A repeated signal exits at once.
    """
    received: list[int] = []

    def note(number: int, _frame: object) -> None:
        if number in received:
            os._exit(INTERRUPTED)
        received.append(number)

    numbers = [getattr(signal, name) for name in STOP_SIGNALS if hasattr(signal, name)]
    # `nohup` asks for a closed terminal to be ignored.
    handled = [n for n in numbers if n == signal.SIGINT or signal.getsignal(n) != signal.SIG_IGN]
    earlier = {number: signal.signal(number, note) for number in handled}
    try:
        yield received
    finally:
        for number, handler in earlier.items():
            signal.signal(number, handler)


def _has_a_screen() -> bool:
    """Return whether there is a display. Without one, `webbrowser` starts a text browser in the terminal."""
    return sys.platform in ("win32", "darwin") or any(
        map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"))
    )


def _tune_for_latency() -> None:
    gc.freeze()  # Otherwise each full collection walks every imported library, and every room stalls.
    sys.setswitchinterval(0.001)  # A tap must not queue behind a thread that is drawing a board.


def _network_help(network: Network, lan: bool) -> str:
    if network.lan_url:
        others = " or ".join(f"--address {each}" for each in network.other_addresses)
        advice = others and f"\nIf phones cannot connect, start again with {others}"
        return LAN_HELP.format(**vars(network)) + advice
    if lan:
        return "This computer is on no network, so phones cannot join. Connect it and start again."
    return "To let phones join, start with --lan."
