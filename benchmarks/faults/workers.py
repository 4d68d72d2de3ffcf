"""People who keep a server busy, note what it has acknowledged, and check that against its successor."""

import secrets
import time
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from random import Random
from typing import Protocol

import cv2
import numpy as np

from benchmarks.faults.client import Client, Refused
from benchmarks.importing.camera import photograph_cards
from benchmarks.rooms.table import SETTINGS
from boards.card_face import draw_card_face
from boards.pack import Card, Pack, Picture, pack_to_zip
from webapp.inputs import Json

KEPT_PACKS = 4
SMALL_DECK = 8


class Worker(Protocol):
    client: Client
    acknowledged: int

    def work(self) -> None:
        """One more step."""

    def losses(self) -> Iterator[str]:
        """After a restart: what is not as it was acknowledged."""


class Player:
    """Plays Zoom-in! alone, or practises. Each answer must be in the game, and each find in the history."""

    def __init__(self, board: str, pack: Pack, practising: bool, seed: int) -> None:
        self.client, self.acknowledged = Client(), 0
        self._board, self._pack, self._practising, self._rng = board, pack, practising, Random(seed)
        self._room = ""
        self._answers = self._attempts = 0
        self._unanswered: Json | None = None

    def work(self) -> None:
        snapshot = self.client.get(self._room) if self._room else None
        if snapshot is None or snapshot["phase"] != "playing":
            return self._open_room()
        self._unanswered = self._choose(snapshot["view"]) | {"id": secrets.token_hex(8)}
        return self._send()

    def losses(self) -> Iterator[str]:
        if not self._room:
            return
        snapshot = self.client.get(self._room)
        if snapshot["phase"] == "playing" and not snapshot["view"]["paused"]:
            yield f"{self._room} came back with its clock running"
        # As a page does. If it was saved, it gets its old reply; if not, the pause refuses it.
        self._send()
        table = self.client.get(self._room)["view"]["table"]
        seat = {"found": len(table["done"]), "misses": 0} if self._practising else table["seats"][0]
        if (kept := seat["found"] + seat["misses"]) != self._answers:
            yield f"{self._room} has {kept} answers, and {self._answers} were acknowledged"
            self._answers = kept
        profile = self.client.get("/api/profiles")["current"]
        skills = self.client.get(f"/api/profiles/{profile}/progress")["skills"] if profile else {}
        if (kept := sum(skill["attempts"] for skill in skills.values())) != self._attempts:
            yield f"the history has {kept} attempts, and {self._attempts} were acknowledged"
            self._attempts = kept

    def _open_room(self) -> None:
        if self._practising:
            room = self.client.post("/api/practice", mode="untimed", pack=self._board)
        else:
            settings = SETTINGS | {"pack": self._board}
            room = self.client.post(
                "/api/rooms", game="zoom-in", seats=["Ana"], settings=settings, start=True
            )
        self._room, self._answers = f"/api/rooms/{room['code']}", 0
        self.acknowledged += 1

    def _choose(self, view: Json) -> Json:
        table = view["table"]
        if view["paused"]:
            return {"kind": "resume"}
        if table["phase"] != "search":
            return {"kind": "turn" if table["phase"] == "ready" else "next", "seat": 0}
        place = self._pack.card(table["answerable"][0]).places[0]
        wrong = not self._practising and self._rng.random() < 0.5
        return {"kind": "point", "seat": 0, "data": {"x": -99 if wrong else place.x, "y": place.y}}

    def _send(self) -> None:
        if self._unanswered:
            reply = self.client.post(f"{self._room}/actions", **self._unanswered)
            kinds = [event["type"] for event in reply.get("events", ())]
            self._attempts += kinds.count("found")
            self._answers += kinds.count("found") + kinds.count("missed")
            self.acknowledged += reply["accepted"]
            self._unanswered = None


class Librarian:
    """Imports, edits and deletes boards. A change that was under way may be there or not, but never half."""

    def __init__(self, pack: Pack, seed: int) -> None:
        self.client, self.acknowledged = Client(), 0
        self.from_photographs = False
        self._zipped = pack_to_zip(replace(pack, cards=pack.cards[:SMALL_DECK]))
        self._rng = Random(seed)
        self._may_have: dict[str, set[int | None]] = {}  # by pack: its number of cards, or None if deleted

    def work(self) -> None:
        present = [pack for pack, counts in self._may_have.items() if None not in counts]
        if self.from_photographs:
            self._follow(self.client.upload("/api/library/import", _photographs(), whole=""))
        elif len(present) > KEPT_PACKS:
            self._change(present[0], None, "DELETE", "", b"")
        elif not present or self._rng.random() < 0.5:
            self._follow(self.client.upload("/api/library/open", {"pack": [self._zipped]}))
        elif len(cards := self._cards(pack := self._rng.choice(present))) > 1:
            self._change(pack, len(cards) - 1, "POST", "/edit", b'{"action": "drop", "card": %d}' % cards[0])

    def losses(self) -> Iterator[str]:
        found: dict[str, int] = {}
        for entry in self.client.get("/api/library")["packs"]:
            try:
                found[entry["id"]] = len(self._cards(entry["id"]))
            except Refused as refusal:
                yield f"the pack {entry['id']} does not open: {refusal}"
        for pack, counts in self._may_have.items():
            if found.get(pack) not in counts:
                yield f"the pack {pack} has {found.get(pack)} cards, and not one of {counts}"
        self._may_have = {pack: {found.get(pack)} for pack in self._may_have}

    def _cards(self, pack: str) -> list[int]:
        return [int(card) for card in self.client.get(f"/api/packs/{pack}")["cards"]]

    def _change(self, pack: str, cards: int | None, method: str, path: str, body: bytes) -> None:
        self._may_have[pack].add(cards)
        self.client.send(method, f"/api/library/{pack}{path}", body)
        self._may_have[pack] = {cards}
        self.acknowledged += 1

    def _follow(self, started: Json) -> None:
        while (job := self.client.get(f"/api/jobs/{started['job']}"))["state"] in ("waiting", "running"):
            time.sleep(0.02)
        if job["state"] == "failed":
            raise Refused(507, job["message"].encode())
        self._may_have[job["result"]["pack"]] = set(range(1, SMALL_DECK + 1))
        self.acknowledged += 1
        self._may_have[job["result"]["pack"]] = {len(self._cards(job["result"]["pack"]))}


@cache
def _photographs() -> dict[str, list[bytes]]:
    """A small cluttered board, and a photograph of three cards cut from it."""
    rng = np.random.default_rng(5)
    board = np.full((600, 800, 3), 128, np.uint8)
    for centre in rng.uniform(0, (800, 600), (3000, 2)):
        corners = (centre + rng.uniform(-22, 22, (3, 2))).astype(np.int32)
        cv2.fillPoly(board, [corners], rng.integers(0, 256, 3).tolist(), cv2.LINE_AA)
    faces = []
    for at in (50, 250, 450):
        picture = Picture.from_pixels(np.ascontiguousarray(board[at : at + 90, at : at + 90]))
        faces.append(draw_card_face(Card(at, picture, "green", 1, ()), 375))
    return {
        "board": [Picture.from_pixels(board).data],
        "cards": [photograph_cards(faces, "oak", rng, 1200).jpeg],
    }
