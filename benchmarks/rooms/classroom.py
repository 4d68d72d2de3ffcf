"""Thirty devices and a big screen that play Everyone finds, and time each device's verdicts."""

import asyncio
import json
import random
import time

from benchmarks.rooms.devices import Device, Json
from benchmarks.rooms.table import PATIENCE_SECONDS, WRONG_SHARE
from boards.pack import Pack

PUPILS = 30
SPREAD_SECONDS = 2.0
"""All the devices tap within this time of the card, which is far closer together than a class does."""


class Classroom:
    def __init__(self, port: int, pack: Pack, seed: int) -> None:
        self.screen, self.pupils = Device(port), [Device(port) for _ in range(PUPILS)]
        self.delays: list[float] = []  # seconds from sending a tap until its device can show the verdict
        self._pack, self._rng, self._url = pack, random.Random(seed), ""

    async def play(self, cards: int, spread: float, settle: float) -> int:
        """Play a round, and return how many searches the players' histories then hold."""
        room = await self.screen.post("/api/rooms", game="everyone-finds", settings={"cards": cards})
        self._url = f"/api/rooms/{room['code']}"
        for seat, device in enumerate(self.pupils):
            await device.post(f"{self._url}/commands", command="join", name=f"Pupil {seat}")
        devices = (self.screen, *self.pupils)
        async with asyncio.TaskGroup() as tasks:
            listeners = [tasks.create_task(device.listen(self._url)) for device in devices]
            await asyncio.sleep(settle)
            await self.screen.post(f"{self._url}/commands", command="start")
            for card in range(1, cards + 1):
                await self.screen.post(f"{self._url}/actions", kind="turn")
                async with asyncio.timeout(PATIENCE_SECONDS):
                    await asyncio.gather(*(self._search(seat, card, spread) for seat in range(PUPILS)))
            for listener in listeners:
                listener.cancel()
        recorded = sum([await _recorded_searches(device) for device in self.pupils])
        for device in devices:
            device.hang_up()
        return recorded

    async def _search(self, seat: int, card: int, spread: float) -> None:
        device = self.pupils[seat]
        await device.until(
            lambda: _table(device).get("turned") == card and _table(device)["phase"] == "search"
        )
        await asyncio.sleep(self._rng.uniform(0, spread))
        if self._rng.random() < WRONG_SHARE:
            (missed,) = await self._tap(seat, 0, 0, "misses")
            await asyncio.sleep(missed["locked_ms"] / 1000)
        place = self._pack.card(_table(device)["card"]["id"]).places[0]
        await self._tap(seat, place.x, place.y, "points")

    async def _tap(self, seat: int, x: float, y: float, outcome: str) -> list[Json]:
        """Tap, wait for both the reply and the snapshot that shows the verdict, and return the events."""
        device, sent = self.pupils[seat], time.perf_counter()
        reply = await device.post(f"{self._url}/actions", kind="point", seat=seat, data={"x": x, "y": y})
        await device.until(lambda: _table(device)["own"]["search"][outcome])
        self.delays.append(time.perf_counter() - sent)
        return list(reply["events"])


def _table(device: Device) -> Json:
    return dict((device.snapshot.get("view") or {}).get("table", {}))


async def _recorded_searches(device: Device) -> int:
    profile = json.loads(await device.request("/api/profiles"))["current"]
    skills = json.loads(await device.request(f"/api/profiles/{profile}/progress"))["skills"]
    return sum(skill["attempts"] for skill in skills.values())
