"""Fuzzing of every route in the app's map. Each request starts out valid, and has one or two parts spoilt."""

import ast
import inspect
import io
import json
import logging
import re
import tempfile
import threading
import time
import traceback
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path
from random import Random
from typing import Any
from urllib.parse import quote

from flask import Flask
from werkzeug.routing import Rule

from benchmarks.faults.junk import TEXTS, junk, mutated, mutated_bytes
from benchmarks.faults.world import Request, World
from boards.pack import Pack
from games.app import create_app
from webapp.inputs import Json
from webapp.jobs import Job, Jobs
from webapp.library.job_list import JobList
from webapp.services import services

HANG_SECONDS = 120
SECONDS_A_REQUEST = 7  # on the app's clock, so that games move on, rate limits lapse and rooms make way
MANY_KINDS = {"rooms.act": 20, "rooms.command": 10, "rooms.create": 3, "review.edit": 2}
"""Routes that do many things, and so get so many times the requests. Those that print get two each."""
HEADERS = ("Range", "If-None-Match", "If-Modified-Since", "Accept", "Content-Type", "Origin", "Host")


class _Inline(Jobs):
    """A job runs within its request. Of one that makes a board, which reads no upload, nothing runs."""

    def __init__(self, working: bool) -> None:
        super().__init__()
        self._works = working

    def start(self, title: str, work: Callable[[Job], Json]) -> Job:
        skipped = not self._works or re.match("Making .*board", title)
        job = super().start(title, (lambda job: {}) if skipped else work)
        job.finished.wait()
        return job


class _Tracebacks(logging.Handler):
    def __init__(self) -> None:
        super().__init__()
        self.seen: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        if record.exc_info and (error := record.exc_info[1]):
            self.seen.append("".join(traceback.format_exception(error, limit=-3)))


def fuzz_routes(
    pack: Pack, count: int, seed: int, slow: Collection[str] = (), announce: Callable[[str], object] = len
) -> dict[str, Any]:
    """`count` requests for each route. With `slow`, those endpoints are left out, and jobs do not run."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder, _tracebacks() as log:
        seconds = [0.0]
        app = create_app(Path(folder), clock=lambda: seconds[0])
        with closing(services(app)) as shared:
            rng = Random(seed)
            shared.jobs, shared.rooms.new_seed = _Inline(not slow), lambda: rng.getrandbits(40)
            shared.parts.add(JobList(shared.jobs))
            fuzzer = _Fuzzer(app, World(app, pack, rng, filming=not slow), log)
            for rule, method in every_route(app):
                announce(rule.endpoint)
                requests = 2 if rule.rule.endswith(".pdf") else count * MANY_KINDS.get(rule.endpoint, 1)
                for number in range(0 if rule.endpoint in slow else requests):
                    seconds[0] += SECONDS_A_REQUEST
                    shared.rooms.advance()
                    fuzzer.try_once(rule, method, spoil=number > 0 and rng.random() < 0.85)
    return fuzzer.figures()


def every_route(app: Flask) -> list[tuple[Rule, str]]:
    return [
        (rule, method)
        for rule in app.url_map.iter_rules()
        for method in sorted((rule.methods or set()) - {"HEAD", "OPTIONS"})
    ]


class _Fuzzer:
    def __init__(self, app: Flask, world: World, log: _Tracebacks) -> None:
        self._app, self._world, self._log = app, world, log
        self._sent: Counter[str] = Counter()
        self._accepted: Counter[str] = Counter()
        self._seconds: dict[str, float] = {}
        self._failures: list[str] = []

    def try_once(self, rule: Rule, method: str, spoil: bool) -> None:
        rng, route, began = self._world.rng, f"{method} {rule.rule}", time.perf_counter()
        arguments, request = self._world.example(rule.endpoint, method, rule.arguments)
        words = _words_in(inspect.getfile(inspect.unwrap(self._app.view_functions[rule.endpoint])))
        headers: dict[str, str] = {}
        for _ in range(rng.choice([1, 1, 2]) if spoil else 0):
            _spoil(arguments, request, headers, rng, words)
        path = re.sub(r"<(?:[^>]*:)?(\w+)>", lambda name: _quoted(arguments[name[1]]), rule.rule)
        status = self._send(method, path, request, headers)
        self._sent[route] += 1
        self._accepted[route] += status < 400
        self._seconds[route] = max(self._seconds.get(route, 0), time.perf_counter() - began)
        if status == 500 or self._log.seen:
            sent = ascii((request.query, request.json, request.form, headers))[:600]
            self._failures.append(f"{method} {path[:200]} {sent}: {status}\n{''.join(self._log.seen)}")
            self._log.seen.clear()

    def figures(self) -> dict[str, Any]:
        return {
            "routes": len(self._sent),
            "requests": self._sent.total(),
            "accepted": self._accepted.total(),
            "never_accepted": [route for route in self._sent if not self._accepted[route]],
            "slowest_seconds": dict(sorted(self._seconds.items(), key=lambda each: -each[1])[:8]),
            "failures": self._failures,
        }

    def _send(self, method: str, path: str, request: Request, headers: dict[str, str]) -> int:
        options: dict[str, Any] = {"data": request.body}
        if request.files or request.form:
            name = self._world.rng.choice(["photo.jpg"] * 20 + [_sendable(text) for text in TEXTS])
            files = {key: (io.BytesIO(data), name.replace("\n", "")) for key, data in request.files.items()}
            options = {"data": {key: _sendable(value) for key, value in request.form.items()} | files}
        elif request.json is not None:
            options = {"data": request.body or json.dumps(request.json), "content_type": "application/json"}
        query = "&".join(f"{key}={_quoted(value)}" for key, value in request.query.items())
        statuses: list[int] = []

        def send() -> None:
            try:
                with self._world.http.open(
                    path, method=method, query_string=query, environ_overrides=headers, **options
                ) as reply:
                    if reply.is_json:  # A browser cannot read NaN.
                        json.dumps(reply.get_json(silent=True), allow_nan=False)
                    next(reply.iter_encoded(), None)
                    statuses.append(reply.status_code)
            except Exception:
                logging.getLogger(__name__).exception("The reply failed")
                statuses.append(500)

        sender = threading.Thread(target=send, daemon=True)
        sender.start()
        sender.join(HANG_SECONDS)
        if not statuses:
            self._log.seen.append(f"No answer in {HANG_SECONDS} s")
        return statuses[0] if statuses else 500


def _spoil(arguments: Json, request: Request, headers: dict[str, str], rng: Random, words: list[str]) -> None:
    parts = {"path": bool(arguments), "query": 0.5 + 3 * bool(request.query), "header": 0.5}
    parts |= {"json": 8 * (request.json is not None), "form": 3 * bool(request.form)}
    parts |= {"files": 3 * bool(request.files), "body": 3 if request.body else 0.3 * bool(request.json)}
    match rng.choices(list(parts), list(parts.values()))[0]:
        case "path":
            arguments[rng.choice(list(arguments))] = junk(rng)
        case "query":
            request.query[rng.choice([*request.query] * 20 + ["key", *words])] = junk(rng, words)
        case "header":
            value = rng.choice([_quoted(junk(rng)), "bytes=9-2", "bytes=5-", "multipart/form-data", "["])
            name = rng.choice(HEADERS).upper().replace("-", "_")
            headers[name if name == "CONTENT_TYPE" else f"HTTP_{name}"] = value
        case "json":
            request.json = mutated(request.json, rng, words)
        case "form":
            request.form[rng.choice(list(request.form))] = junk(rng, words)
        case "files":
            name = rng.choice(list(request.files))
            request.files[name] = mutated_bytes(request.files[name], rng)
        case "body":
            request.body = mutated_bytes(request.body or json.dumps(request.json).encode(), rng)


@cache
def _words_in(source: str) -> list[str]:
    """The short texts in a view's module. A route with no example learns its keys and choices from them."""
    nodes = ast.walk(ast.parse(Path(source).read_text(encoding="utf-8")))
    texts = {node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)}
    return sorted(text for text in texts if re.fullmatch(r"[a-z_-]{1,20}", text))


def _sendable(value: object) -> str:
    return str(value).encode(errors="replace").decode()


def _quoted(value: object) -> str:
    return quote(str(value), errors="surrogatepass")


@contextmanager
def _tracebacks() -> Iterator[_Tracebacks]:
    logging.getLogger().addHandler(handler := _Tracebacks())
    try:
        yield handler
    finally:
        logging.getLogger().removeHandler(handler)
