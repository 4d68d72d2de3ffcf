"""The production server: cheroot, with a thread for every event stream and plenty to spare."""

import errno
import logging
import os
import socket
import ssl
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from cheroot import wsgi
from cheroot.server import HTTPConnection, HTTPRequest
from cheroot.ssl.builtin import BuiltinSSLAdapter
from flask import Flask

from common.errors import InputError
from webapp.certificate import ensure_certificate
from webapp.network import lan_addresses
from webapp.rooms.limits import MAX_STREAMS
from webapp.services import services

DEFAULT_PORT = 8000
PORTS_TO_TRY = 20
SPARE_THREADS = 64
IDLE_THREADS = 16
OPEN_FILES = 4096
PIECE_BYTES = 65_536


class _LateHandshake(BuiltinSSLAdapter):
    """Defers the TLS handshake to a worker thread.

    cheroot does it in the accepting thread, where one stalled phone would block all the others.
    """

    def wrap(self, sock: socket.socket) -> tuple[ssl.SSLSocket, dict[str, str]]:
        wrapped = self.context.wrap_socket(sock, server_side=True, do_handshake_on_connect=False)
        return wrapped, {"wsgi.url_scheme": "https", "HTTPS": "on"}


class _Request(HTTPRequest):
    def send_headers(self) -> None:
        """Discard any unread request body, then send the headers.

        Otherwise cheroot would load a sized body into memory, and mistake a chunked one for the next request.
        """
        if self.chunked_read:
            self.close_connection = True
        elif not self.close_connection and int(self.status[:3]) != 413:
            while self.rfile.remaining > 0 and self.rfile.read(PIECE_BYTES):
                pass
            self.close_connection = self.rfile.remaining != 0
        super().send_headers()


class _Connection(HTTPConnection):
    RequestHandlerClass = _Request

    def communicate(self) -> bool:
        if isinstance(self.socket, ssl.SSLSocket) and self.socket.version() is None:
            try:
                self.socket.do_handshake()
            except OSError:  # Every browser hangs up once, to show its warning.
                return False
        return bool(super().communicate())  # type: ignore[no-untyped-call]


class _Server(wsgi.Server):
    ConnectionClass = _Connection
    keep_alive_conn_limit = 400  # Below the 512 sockets that select() takes on Windows.
    max_request_header_size = PIECE_BYTES  # cheroot has no limit of its own.
    # This delays shutdown, and on Windows each request on a keep-alive connection too.
    expiration_interval = 0.01 if sys.platform == "win32" else 0.1
    _growing = threading.Lock()

    def process_conn(self, conn: HTTPConnection) -> None:
        """Queue a connection, and add threads if few are idle.

        cheroot never adds any itself, and hundreds made in advance would reserve gigabytes.
        """
        super().process_conn(conn)
        # Growing can sleep for 0.1 s, which the thread that accepts connections must not.
        if self._is_short_of_threads(IDLE_THREADS) and not self._growing.locked():
            with suppress(RuntimeError):  # The system may have no more threads to give.
                threading.Thread(target=self._grow, name="more threads", daemon=True).start()

    def stop(self) -> None:
        with self._growing:  # A thread that was added meanwhile would never be told to end.
            super().stop()

    def _is_short_of_threads(self, wanted: int) -> bool:
        return bool(self.requests.idle - self.requests.qsize < wanted)

    def _grow(self) -> None:
        with self._growing, suppress(RuntimeError):
            for _ in range(MAX_STREAMS + SPARE_THREADS):
                if not self.ready or not self._is_short_of_threads(2 * IDLE_THREADS):
                    return
                self.requests.grow(1)

    def error_log(self, msg: str = "", level: int = logging.INFO, traceback: bool = False) -> None:
        # Phones often drop connections, when they sleep or reject the certificate.
        if level > logging.WARNING:
            super().error_log(msg, level, traceback)


@contextmanager
def serving(
    app: Flask, port: int | None = 0, *, lan: bool = False, address: str | None = None
) -> Iterator[str]:
    """Serve `app` for the length of the block, and yield its address on this computer.

    Port 0 is any free port, and `None` is the first free one from 8000. With `lan`, other devices get plain
    HTTP on the same port, which needs no certificate warning, and HTTPS on a later port. Their links use
    `address`, or else this computer's likeliest address.
    """
    parts = services(app)
    _allow_many_sockets()
    os.environ.pop("LISTEN_PID", None)  # If it is set, cheroot uses descriptor 3 as its socket.
    host = "0.0.0.0" if lan else "127.0.0.1"
    with ExitStack() as stack:
        ports = range(DEFAULT_PORT, DEFAULT_PORT + PORTS_TO_TRY) if port is None else range(port, port + 1)
        bound = stack.enter_context(_listening(app, host, ports))
        if lan:
            addresses = list(dict.fromkeys(filter(None, [address, *lan_addresses()])))
            certificate = ensure_certificate(parts.home, addresses)
            later = range(1) if port == 0 else range(bound + 1, min(bound + PORTS_TO_TRY, 65536))
            secure = stack.enter_context(_listening(app, host, later, certificate))
            if addresses:
                parts.network.lan_url = f"http://{addresses[0]}:{bound}"
                parts.network.secure_url = f"https://{addresses[0]}:{secure}"
                parts.network.other_addresses = tuple(addresses[1:])
        # Streams end first, or the servers would wait for them.
        stack.callback(parts.rooms.close)
        yield f"http://127.0.0.1:{bound}"


@contextmanager
def _listening(app: Flask, host: str, ports: range, certificate: Path | None = None) -> Iterator[int]:
    server = _bind(app, host, ports, certificate)
    thread = threading.Thread(target=server.serve, name="server", daemon=True)
    thread.start()
    try:
        yield int(server.bind_addr[1])
    finally:
        server.stop()
        thread.join()


def _bind(app: Flask, host: str, ports: range, certificate: Path | None) -> _Server:
    cause = "there is no such port"
    for port in ports:
        server = _Server(
            (host, port),
            app,
            numthreads=IDLE_THREADS,
            max=MAX_STREAMS + SPARE_THREADS,
            request_queue_size=512,
            timeout=30,
            shutdown_timeout=1,
        )
        if certificate:
            server.ssl_adapter = _LateHandshake(str(certificate), str(certificate))
        try:
            require_free(port)
            server.prepare()
        except OSError as error:
            cause = (
                "it is in use" if error.errno == errno.EADDRINUSE else (error.strerror or str(error)).lower()
            )
        else:
            return server
    raise InputError(f"cannot listen on port {ports.start}: {cause}. Choose another with --port")


def require_free(port: int) -> None:
    """Raise `OSError` if the port is in use.

    Both addresses are tried, because macOS and Windows let one program hold a port on loopback and another on
    0.0.0.0.
    """
    for host in ("127.0.0.1", "0.0.0.0") if port else ():
        with socket.socket() as trial:
            if sys.platform != "win32":  # On Windows this option would steal a port in use.
                trial.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            trial.bind((host, port))


def _allow_many_sockets() -> None:
    """Raise the limit on open files, which starts at 256 on macOS and 1,024 on Linux."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < OPEN_FILES:
            wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, OPEN_FILES)
            with suppress(OSError, ValueError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
