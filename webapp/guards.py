"""Request guards: device ids, owner-only routes, cross-site requests and rate limits."""

import functools
import hashlib
import ipaddress
import secrets
import socket
import threading
from collections import deque
from collections.abc import Callable
from typing import ParamSpec, TypeVar
from urllib.parse import urlsplit

from flask import Flask, Response, g, request

from webapp.errors import Refusal

DEVICE_COOKIE = "zoomin_device"
DEVICE_COOKIE_SECONDS = 400 * 24 * 3600
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data: blob:; media-src 'self' blob:; "
        "style-src 'self' 'unsafe-inline'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
}

P = ParamSpec("P")
T = TypeVar("T")


def register_guards(app: Flask) -> None:
    machine = socket.gethostname().lower()
    names = {"localhost", machine, f"{machine.split('.')[0]}.local"}

    @app.before_request
    def refuse_other_sites() -> None:
        if not _is_our_host(request.host, names):
            raise Refusal("zoomin answers only to its own address, not to that host name.", 403)
        if _is_cross_site():
            raise Refusal("Another website may not send requests to zoomin.", 403)

    @app.after_request
    def finish(response: Response) -> Response:
        response.headers.update(HEADERS)
        response.headers.setdefault("Cache-Control", "no-store")
        # Browsers keep a cookie for 400 days at most, so every page renews it.
        renewed = response.mimetype == "text/html" and request.cookies.get(DEVICE_COOKIE)
        if token := g.get("new_token", renewed):
            response.set_cookie(
                DEVICE_COOKIE, token, max_age=DEVICE_COOKIE_SECONDS, httponly=True, samesite="Lax"
            )
        return response


def _is_our_host(host: str, names: set[str]) -> bool:
    """Return whether the Host header is ours.

    Any IP address is safe, because DNS rebinding needs a host name.
    """
    try:
        name = urlsplit(f"//{host}").hostname or ""
        return name in names or bool(ipaddress.ip_address(name))
    except ValueError:
        return False


def _is_cross_site() -> bool:
    site = request.headers.get("Sec-Fetch-Site")
    foreign = site in ("cross-site", "same-site")
    if request.method in ("GET", "HEAD"):
        followed_a_link = request.headers.get("Sec-Fetch-Dest") == "document"
        return foreign and not followed_a_link
    # Browsers leave out Sec-Fetch-Site on plain HTTP across a network, but they do send Origin.
    origin = request.headers.get("Origin")
    return foreign or (origin is not None and origin != f"{request.scheme}://{request.host}")


def current_device() -> str:
    """Return a lasting id for the requesting browser. It is a hash of the cookie, so it is safe to show."""
    token = request.cookies.get(DEVICE_COOKIE) or g.setdefault("new_token", secrets.token_urlsafe(24))
    return hashlib.sha256(token.encode()).hexdigest()[:16]


def is_owner() -> bool:
    """Return whether the request comes from the computer that zoomin runs on."""
    return request.remote_addr in ("127.0.0.1", "::1")


def require_owner() -> None:
    """Refuse a guest. `blueprint.before_request(require_owner)` guards a whole blueprint."""
    if not is_owner():
        raise Refusal("This is only open on the computer that runs zoomin, at its localhost address.", 403)


def owner_only(view: Callable[P, T]) -> Callable[P, T]:
    @functools.wraps(view)
    def guarded(*args: P.args, **kwargs: P.kwargs) -> T:
        require_owner()
        return view(*args, **kwargs)

    return guarded


class RateLimit:
    """Allows each key `count` events in any period of `seconds`."""

    def __init__(self, count: int, seconds: float, message: str, clock: Callable[[], float]) -> None:
        self._count, self._seconds, self._message, self._clock = count, seconds, message, clock
        self._times: dict[str, deque[float]] = {}
        self._lock = threading.Lock()

    def check(self, key: str) -> None:
        with self._lock:
            times = self._times.get(key, deque())
            if len(times) == self._count and self._clock() - times[0] < self._seconds:
                raise Refusal(self._message, 429)

    def record(self, key: str) -> None:
        with self._lock:
            self._times.setdefault(key, deque(maxlen=self._count)).append(self._clock())

    def count_guest_request(self) -> None:
        """Count this request against its address, unless it is the owner's."""
        if not is_owner():
            self.check(request.remote_addr or "")
            self.record(request.remote_addr or "")
