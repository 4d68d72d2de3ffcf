"""Devices at a table, as the HTTP interface sees them."""

from contextlib import closing, contextmanager
from types import SimpleNamespace
from urllib.parse import urlsplit

from games.app import create_app
from webapp.server import serving
from webapp.services import services

GUEST_ADDRESS = "192.0.2.7"


class Device:
    """One browser, with its own cookie. With an `address` it is a guest on the network."""

    def __init__(self, app, address="127.0.0.1"):
        self.app, self.code = app, None
        self.http = app.test_client()
        self.http.environ_base["REMOTE_ADDR"] = address

    def host(self, seats=("Ana",), *, game="zoom-in", start=False, **settings):
        body = {"game": game, "seats": list(seats), "settings": settings, "start": start}
        reply = self.http.post("/api/rooms", json=body)
        assert reply.status_code == 200, reply.json
        self.code = reply.json["code"]
        return self

    def join(self, host, name):
        self.code = host.code
        reply = self.command("join", name=name)
        assert reply.status_code == 200, reply.json
        return self

    def command(self, command, **details):
        return self.http.post(f"/api/rooms/{self.code}/commands", json={"command": command, **details})

    def act(self, kind, seat=None, data=None, **details):
        body = {"kind": kind, "seat": seat, "data": data or {}, **details}
        return self.http.post(f"/api/rooms/{self.code}/actions", json=body)

    @property
    def room(self):
        return services(self.app).rooms.find(self.code)

    @property
    def snapshot(self):
        return self.http.get(f"/api/rooms/{self.code}").json

    @property
    def table(self):
        return self.snapshot["view"]["table"]


@contextmanager
def server_in_this_process(home, errors=None):
    """In place of a benchmark's `running_server`, where nothing has to be killed: it starts at once."""
    app = create_app(home)
    with closing(services(app)), serving(app) as url:
        yield SimpleNamespace(port=urlsplit(url).port, memory=0)


def place_of(pack, card):
    """The data of a `point` that answers a card of a view."""
    place = pack.card(card["id"]).places[0]
    return {"x": place.x, "y": place.y}


NOWHERE = {"x": -500, "y": -500}
