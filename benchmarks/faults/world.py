"""An app with something valid for every route to work on, made again whenever a request has destroyed it."""

import io
from dataclasses import dataclass, field, replace
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
from flask import Flask
from PIL import Image

from boards.generator import DEFAULT_THEME
from boards.grid import Box
from boards.pack import Pack, Puzzle, pack_to_zip
from boards.review import Photograph, Review
from games.zoob.rules.cards import CREATION_CARDS
from rules import Strength
from webapp.inputs import Json
from webapp.library.editor import PackEditor
from webapp.rooms.commands import COMMANDS
from webapp.rooms.room import Room
from webapp.services import services

# The game whose room a part of the app needs, by the first word of its blueprint's name.
GAME_OF_PART = {"referee": "zoom-in", "zoomies": "zoomies", "practice": "zoom-in"}
SETTINGS: dict[str, Json] = {"zoomies": {"cards": "real"}}
_CORNERS = ((5, 5), (155, 5), (155, 115), (5, 115))
_PHOTOGRAPH = Photograph("0" * 16, "table.jpg", 160, 120, board=_CORNERS)


@dataclass
class Request:
    """At most one of `json`, `form` (with `files`) and `body` is sent."""

    query: Json = field(default_factory=dict)
    json: Any = None
    form: Json = field(default_factory=dict)
    files: dict[str, bytes] = field(default_factory=dict)
    body: bytes | None = None


class World:
    def __init__(self, app: Flask, pack: Pack, rng: Random, filming: bool) -> None:
        """With `filming`, a camera has sometimes seen a frame before it is asked for one, which is slow."""
        self._app, self._filming = app, filming
        self.http, self.shared, self.rng = app.test_client(), services(app), rng
        self._zipped = pack_to_zip(pack)
        self._board, self._class = "", 0
        self._rooms: dict[tuple[str, bool, str], Room] = {}
        self._build = next(iter(CREATION_CARDS.values())).to_json()["creation"]
        noise = np.random.default_rng(0).integers(0, 256, (15, 20, 3), np.uint8)
        Image.fromarray(noise).resize((160, 120)).save(photo := io.BytesIO(), "JPEG")
        self._photo = photo.getvalue()
        portraits = {card.id: self._photo for card in pack.cards}
        pack = replace(pack, puzzle=Puzzle(Box(0, 0, pack.width, pack.height)))
        self._pack = Review(portraits=portraits, photographs=(_PHOTOGRAPH,)).attached_to(pack)
        self.shared.network.lan_url = "http://192.0.2.1:8000"  # only ever written into links

    def example(self, endpoint: str, method: str, names: set[str]) -> tuple[Json, Request]:
        """Values for the names in the path, and a request. A route unknown here gets an empty object."""
        room = self._room_for(endpoint) if "code" in names else None
        arguments = {name: self._argument(endpoint, name, room) for name in sorted(names)}
        return arguments, self._request(endpoint, room) or Request(json=None if method == "GET" else {})

    def _argument(self, endpoint: str, name: str, room: Room | None) -> object:
        match endpoint.partition(".")[0], name:
            case "assets", _:
                return "1F98A"
            case _, "code" if room:
                return room.code
            case _, "pack_id" if endpoint == "library.restore":
                self.shared.library.delete(board := self._a_board())
                return board
            case _, "pack_id" | "board":
                return self._a_board()
            case _, "profile_id":
                return self._a_profile()
            case _, "class_id":
                return self._a_class()["id"]
            case _, "pupil_id":
                return self._a_class()["pupils"][0]["id"]
            case _, "job_id":
                return self.shared.jobs.start("Nothing", lambda job: {}).id
            case "zoomies_deck", "card_id":
                return "ZM-001"
            case "zoob", "card_id":
                return self._reply("/api/zoob/challenges", self._challenge()).get("id", "own-1")
            case _, "card_id":
                return self.rng.choice(self._pack.cards).id
            case "phone", "token":
                return str(self._reply("/api/library/phone/import", {}).get("link")).rpartition("/")[2]
            case "library", "token":
                return self.shared.parts[PackEditor].keep_pdf("Printed", b"%PDF-")
            case "photographs", "token":
                return _PHOTOGRAPH.key
            case part, "filename":
                folder = Path(str(self._app.blueprints.get(part, self._app).static_folder))
                return min(folder.rglob("*.js")).relative_to(folder).as_posix()
        return {"name": "zoom-in", "table": "attempts", "side": "2", "form": "import"}.get(name, 1)

    def _request(self, endpoint: str, room: Room | None) -> Request | None:
        rng, photo, card = self.rng, self._photo, self._pack.cards[0].id
        name = f"Name {rng.getrandbits(24)}"
        camera, outline = {}, {"photograph": _PHOTOGRAPH.key, "corners": [list(each) for each in _CORNERS]}
        if room and endpoint.startswith("referee.") and endpoint != "referee.start":
            camera = self._reply(f"/api/rooms/{room.code}/camera", {})
            if self._filming and endpoint.endswith(("_frame", "overrule")) and rng.random() < 0.3:
                self.http.post(f"/api/rooms/{room.code}/camera/frames", query_string=camera, data=photo)
        match endpoint:
            case "site.qr_code" | "site.secure" | "rooms.join":
                return Request({"text": "hello", "next": "/", "code": self._a_room("zoom-in", False).code})
            case "rooms.create":
                game = rng.choice(self.shared.rooms.listed_games)
                settings = {each.key: each.default for each in game.fields(self.shared)}
                body = {"seats": ["Ana", "Bo"], "settings": settings, "start": True, "id": name}
                return Request(json={"game": game.name, **body})
            case "rooms.command" if room:
                seat = rng.choice([0, *(each.id for each in room.setup.seats)])
                forms = [room.setup.settings, *(each.settings for each in room.setup.seats)]
                details = {"seat": seat, "name": name, "strength": "easy", "to": "host", "next_face": True}
                return Request(
                    json={"command": rng.choice(list(COMMANDS)), "settings": rng.choice(forms), **details}
                )
            case "rooms.act" if room:
                return Request(json=self._action(room) | {"at": room.now(), "id": name})
            case _ if endpoint.startswith("classes."):
                pupils = {"names": f"{name}\nLee, Bo", "seconds": 9}
                return Request(json={"name": name, "game": "everyone-finds", **pupils})
            case "puzzle.create":
                return Request(json={"pack": self._a_board(), "seats": ["Ana"], "start": True, "id": name})
            case "rooms.echo":
                return Request(json={"probe": 1})
            case "practice.start":
                mode = rng.choice(["sprint", "round", "learn", "zones", "daily"])
                return Request(json={"mode": mode, "pack": self._a_board(), "id": name})
            case "practice.closer_hint" if room:
                for kind in ("turn", "hint"):
                    events = self._reply(f"/api/rooms/{room.code}/actions", {"kind": kind, "seat": 0})
                return Request(json={"card": events.get("events", [{}])[0].get("card", card)})
            case "profiles.create" | "profiles.edit" | "library.rename":
                return Request(json={"name": name, "next_face": True, "current": True})
            case "profiles.adopt":
                link = self.http.get(f"/api/profiles/{self._a_profile()}/link").get_json()["url"]
                return Request(json={"key": link.partition("=")[2]})
            case "library.generate":
                return Request(json={"theme": DEFAULT_THEME, "density": "easy", "seed": 1})
            case (
                "library.import_photographs"
                | "library.from_picture"
                | "review.add_photographs"
                | "phone.send"
                | "quick_play.from_picture"
            ):
                files = dict.fromkeys(("board", "cards", "picture"), photo)
                return Request(form={"name": name, "grid": "6x4", "turn": "90", "whole": ""}, files=files)
            case "library.open_file":
                return Request(files={"pack": self._zipped})
            case "library.print_pdf":
                return Request(json={"paper": "a4", "parts": ["rules"], "poster": True, "width": 400})
            case "review.edit":
                actions = "move colour confirm drop grid box undo outline crop name choose target recut scene"
                box = {"left": 10, "top": 10, "right": 70, "bottom": 70, "x": 30, "y": 30}
                grid = {"columns": 3, "rows": 2, "numbering": "rows"}
                details = {"card": card, "colour": "yellow", "name": name, **box, **grid, **outline}
                return Request(json={"action": rng.choice(actions.split()), **details})
            case "photographs.outline" | "photographs.recut":
                return Request(json={"x": 80, "y": 60, **outline})
            case "referee.see" | "zoomies_table.frame" | "quick_play.glance":
                return Request(camera, body=photo)
            case "referee.fail":
                return Request(camera, json={"problem": "Unplugged"})
            case "referee.place_corners":
                corners = [{"x": x, "y": y} for x, y in ((0, 0), (1, 0), (1, 1), (0, 1))]
                return Request(json={"corners": corners})
            case "referee.change_choices":
                return Request(json={"printed": False, "places": {"0": "anywhere"}})
            case "referee.overrule":
                return Request(json={"call": 1, "seat": 0, "card": card})
            case "zoob.save_challenge":
                return Request(json=self._challenge())
            case "zoob.printed" | "zoomies_deck.pdf" | "zoomies_deck.card":
                return Request({"paper": "a4", "room": "BCDFG"})
            case "zoomies_deck.change_pet" | "zoomies_deck.preview":
                form = {"name": "Rex", "sounds_like": "wrecks", "x": 0.5, "y": 0.5, "zoom": 2}
                return Request(form=form, files={"photo": photo})
            case "zoomies_table.sound" | "zoomies_practice.sound":
                return Request({"at": 0, "due": "pack"}, body=bytes(3200))
            case "zoomies_practice.finish":
                drill = self.http.get("/api/zoomies/practice").get_json()
                answers = [{"word": "pack", "ms": 500} for _ in drill["cards"]]
                return Request(json={"seed": drill["seed"], "answers": answers})
        return None

    def _room_for(self, endpoint: str) -> Room:
        part = endpoint.partition(".")[0].partition("_")[0]
        if part in GAME_OF_PART:  # The other routes may have paused, filled or spoilt the usual room.
            return self._a_room(GAME_OF_PART[part], started=True, kept_for=endpoint)
        game = self.rng.choice(list(self.shared.rooms.games))
        return self._a_room(game, started=endpoint != "rooms.command" or self.rng.random() < 0.3)

    def _a_room(self, game: str, started: bool, kept_for: str = "") -> Room:
        room = self._rooms.get((game, started, kept_for))
        board = self._a_board()
        usable = room and not room.closed and room.setup.settings.get("pack", board) == board
        if room and usable and room.phase == ("playing" if started else "lobby"):
            return room
        if game == "practice":
            code = self._reply("/api/practice", {"mode": "sprint", "pack": board})["code"]
        elif game == "puzzle":
            code = self._reply("/api/puzzles", {"pack": board, "seats": ["Ana"]})["code"]
        else:
            settings = (
                {"pack": board} if self.shared.rooms.games[game].needs_board else SETTINGS.get(game, {})
            )
            code = self._reply("/api/rooms", {"game": game, "seats": ["Ana"], "settings": settings})["code"]
        room = self.shared.rooms.find(code)
        assert room is not None
        if room.game.rules.min_players > 1:
            self._reply(f"/api/rooms/{code}/commands", {"command": "add_bot", "strength": "hard"})
        if started:
            self._reply(f"/api/rooms/{code}/commands", {"command": "start"})
            self._reply(f"/api/rooms/{code}/actions", {"kind": "turn", "seat": 0})
        self._rooms[game, started, kept_for] = room
        return room

    def _action(self, room: Room) -> Json:
        """Mostly what a bot would do in this seat, in the words of a page, so that the game moves on."""
        session, rng = room.session, self.rng
        assert session is not None
        if session.paused:
            return {"kind": "resume"}
        planned = session.next_bot_action({0: Strength.HARD}) if rng.random() < 0.7 else None
        kind = planned.kind if planned else rng.choice([*session.game.actions, "pause", "undo"])
        data = dict(planned.data if planned else dict.fromkeys(session.action_spec(kind).fields, 1))
        if kind in ("found", "miss"):
            place = self._pack.card(rng.choice(self._pack.cards).id).places[0]
            kind, data = "point", {"x": place.x, "y": place.y, "reach": 5}
        elif kind in ("built", "misbuilt", "scored"):
            kind, data = "offer", {"build": data["build"] if planned and "build" in data else self._build}
        seat = 0 if planned or rng.random() < 0.5 else None
        return {"kind": kind, "seat": seat, "data": data, "race": session.view(None)["race"]}

    def _a_board(self) -> str:
        """A fresh one too when edits have worn it down."""
        listed = {entry.id: entry.card_count for entry in self.shared.library.entries()}
        if listed.get(self._board, 0) < len(self._pack.cards) // 2:
            self._board = self.shared.library.add(self._pack)
            self.shared.library.keep_photographs(self._board, {_PHOTOGRAPH.key: self._photo})
        return self._board

    def _a_profile(self) -> int:
        current = self.http.get("/api/profiles").get_json()["current"]
        return int(
            current or self._reply("/api/profiles", {"name": f"P{self.rng.getrandbits(24)}"})["current"]
        )

    def _a_class(self) -> Json:
        found = self.http.get(f"/api/classes/{self._class}").get_json()
        if not found.get("pupils"):
            body = {"name": f"Class {self.rng.getrandbits(24)}", "names": "Ana\nBo"}
            self._class = self._reply("/api/classes", body)["id"]
            return self._a_class()
        return {"id": self._class, "pupils": found["pupils"]}

    def _challenge(self) -> Json:
        return {"build": self._build | {"name": f"Own {self.rng.getrandbits(24)}"}}

    def _reply(self, path: str, body: Json) -> Json:
        reply: Json = self.http.post(path, json=body).get_json()
        return reply
