"""Somebody who practises, as the HTTP interface sees them."""

import csv
import io

from games.practice.web.attempts import ratings_of
from tests.webapp.devices import NOWHERE, Device, place_of
from webapp.services import services


class Trainee(Device):
    def __init__(self, app, pack, pass_time, address="127.0.0.1"):
        super().__init__(app, address)
        self.pack, self.pass_time = pack, pass_time

    def another(self, address="127.0.0.1"):
        return Trainee(self.app, self.pack, self.pass_time, address)

    def open(self, mode, **details):
        reply = self.http.post("/api/practice", json={"mode": mode, **details}).json
        if "job" in reply:
            assert services(self.app).jobs.get(reply["job"]).finished.wait(60)
            reply = self.http.post("/api/practice", json={"mode": mode, **details}).json
        self.code = reply["code"]
        return self

    def begin(self, mode, **details):
        assert self.open(mode, **details).act("turn", 0).json["accepted"]
        return self

    @property
    def table(self):
        return self.room.session.view(0)["table"]

    @property
    def card(self):
        table = self.table
        return table["search"]["card"] if "search" in table else table["card"] or table["series"][0]

    def find(self, seconds=2):
        card = self.card
        self.pass_time(seconds)
        assert self.act("point", 0, place_of(self.pack, card)).json["events"][0]["type"] == "found"
        self._go_on()
        return card["id"]

    def miss(self):
        assert self.act("point", 0, NOWHERE).json["accepted"]

    def lose(self, seconds=2):
        card = self.card
        self.pass_time(seconds)
        assert self.act("give_up", 0).json["accepted"]
        self._go_on()
        return card["id"]

    def finish(self, seconds=2):
        """Find every card that is left."""
        found = []
        while self.room.phase == "playing":
            if self.table["phase"] == "ready":
                self.act("turn", 0)
            found.append(self.find(seconds))
        return found

    def _go_on(self):
        if self.table["phase"] == "review":
            self.act("next", 0)

    @property
    def url(self):
        return f"/api/profiles/{self.http.get('/api/profiles').json['current']}"

    @property
    def progress(self):
        return self.http.get(f"{self.url}/progress").json

    @property
    def ratings(self):
        return ratings_of(services(self.app).db, self.http.get("/api/profiles").json["current"])

    @property
    def report(self):
        return self.http.get(f"/api/practice/{self.code}/report").json

    @property
    def board(self):
        return self.http.get(f"{self.url}/boards/{self.snapshot['settings']['pack']}").json

    def rows(self, table="attempts"):
        text = self.http.get(f"{self.url}/{table}.csv").data.decode("utf-8-sig")
        return list(csv.DictReader(io.StringIO(text, newline="")))

    def history(self, *columns):
        return [tuple(row[column] for column in columns) for row in self.rows()]

    def bests(self, mode):
        section = next(each for each in self.progress["bests"] if each["key"] == mode)
        return {row["kind"]: row["best"] for row in section["rows"]}
