"""Makes a request count once, even if a page resends it because the reply was lost.

The page gives both requests the same `Idempotency-Key` header, and the second gets the first one's reply.
"""

import threading
from concurrent.futures import Future

from flask import Flask, Response, g, request

from webapp.guards import current_device

REMEMBERED_REPLIES = 1000
Reply = tuple[bytes, int]


def register_idempotency(app: Flask) -> None:
    replies: dict[tuple[str, ...], Future[Reply | None]] = {}
    lock = threading.Lock()

    @app.before_request
    def repeat_reply() -> Response | None:
        if "Idempotency-Key" not in request.headers:
            return None
        key = current_device(), request.method, request.path, request.headers["Idempotency-Key"][:64]
        own: Future[Reply | None] = Future()
        with lock:
            first = replies.setdefault(key, own)
            if len(replies) > REMEMBERED_REPLIES:
                del replies[next(iter(replies))]
        if first is own:
            g.first_reply = own
        elif reply := first.result():
            return Response(*reply, mimetype="application/json")
        return None

    @app.after_request
    def keep_reply(response: Response) -> Response:
        if response.is_json and response.status_code < 400:  # A refused request may be tried again.
            g.reply = response.get_data(), response.status_code
        return response

    @app.teardown_request
    def share_reply(_: BaseException | None) -> None:
        if first_reply := g.pop("first_reply", None):
            first_reply.set_result(g.get("reply"))
