"""The production server: cheroot, with a thread for every event stream and plenty to spare."""

import errno
import logging
import socket
import ssl
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from cheroot import wsgi
from cheroot.server import HTTPConnection
from cheroot.ssl.builtin import BuiltinSSLAdapter
from flask import Flask

from vision.errors import InputError
from webapp.certificate import ensure_certificate
from webapp.network import lan_addresses
from webapp.rooms.limits import MAX_STREAMS
from webapp.services import services

DEFAULT_PORT = 8000
PORTS_TO_TRY = 20
SPARE_THREADS = 64


class _LateHandshake(BuiltinSSLAdapter):
    """cheroot shakes hands in its accepting thread, where one stalled phone would hold up all the others."""

    def wrap(self, sock: socket.socket) -> tuple[ssl.SSLSocket, dict[str, str]]:
        wrapped = self.context.wrap_socket(sock, server_side=True, do_handshake_on_connect=False)
        return wrapped, {"wsgi.url_scheme": "https", "HTTPS": "on"}


class _Connection(HTTPConnection):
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

    def error_log(self, msg: str = "", level: int = logging.INFO, traceback: bool = False) -> None:
        # Phones that sleep or balk at the certificate drop connections all evening.
        if level > logging.WARNING:
            super().error_log(msg, level, traceback)


@contextmanager
def serving(app: Flask, port: int | None = 0, *, lan: bool = False) -> Iterator[str]:
    """Serve `app` for the length of the block, and yield its address on this computer.

    Port 0 is any free port, and `None` the first free one from 8000. With `lan`, other devices get
    plain HTTP on the same port, so that nobody meets a warning just to tap, and HTTPS on a later one.
    """
    parts = services(app)
    host = "0.0.0.0" if lan else "127.0.0.1"
    with ExitStack() as stack:
        ports = range(DEFAULT_PORT, DEFAULT_PORT + PORTS_TO_TRY) if port is None else range(port, port + 1)
        bound = stack.enter_context(_listening(app, host, ports))
        if lan:
            addresses = lan_addresses()
            certificate = ensure_certificate(parts.home, addresses)
            later = range(1) if port == 0 else range(bound + 1, min(bound + PORTS_TO_TRY, 65536))
            secure = stack.enter_context(_listening(app, host, later, certificate))
            if addresses:
                parts.network.lan_url = f"http://{addresses[0]}:{bound}"
                parts.network.secure_url = f"https://{addresses[0]}:{secure}"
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
            numthreads=MAX_STREAMS + SPARE_THREADS,
            request_queue_size=512,
            timeout=30,
            shutdown_timeout=1,
        )
        if certificate:
            server.ssl_adapter = _LateHandshake(str(certificate), str(certificate))
        try:
            server.prepare()
        except OSError as error:
            # cheroot keeps only the text of the system's error.
            in_use = f" {errno.EADDRINUSE}]" in str(error)
            cause = "it is in use" if in_use else str(error).rpartition("] ")[2].rstrip(")").lower()
        else:
            return server
    raise InputError(f"cannot listen on port {ports.start}: {cause}. Choose another with --port")
