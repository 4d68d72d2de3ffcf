"""Six devices that play one game of Zoom-in!, and check what each of them was told."""

import asyncio
import json
import random
import time

from benchmarks.rooms.devices import Device, Json
from boards.pack import Pack

DEVICES = 6
WRONG_SHARE = 0.25
PATIENCE_SECONDS = 30
# No clock runs out and nobody is locked out, so that every batch of events has one action as its cause.
SETTINGS = {"seconds": 60, "fresh_clock": True, "lock_out": False, "opening": False, "target": 200}


class Table:
    def __init__(self, port: int, pack: Pack, mode: str, seed: int) -> None:
        self.devices = [Device(port) for _ in range(DEVICES)]
        self.mode, self.url = mode, ""
        self.delays: list[float] = []  # seconds from sending an action until the last screen has it
        self._pack, self._rng = pack, random.Random(seed)
        self._acknowledged: list[list[Json]] = []

    async def sit_down(self) -> None:
        host = self.devices[0]
        room = await host.post("/api/rooms", game="zoom-in", settings=SETTINGS | {"mode": self.mode})
        self.url = f"/api/rooms/{room['code']}"
        for seat, device in enumerate(self.devices):
            await device.post(f"{self.url}/commands", command="join", name=f"Player {seat}")
        await host.post(f"{self.url}/commands", command="start")

    async def play(self, actions: int, pause: float) -> None:
        await self._everybody_hears()
        for _ in range(actions):
            await asyncio.sleep(self._rng.uniform(0, 2 * pause))
            seat, action = self._choose()
            sent = time.perf_counter()
            reply = await self.devices[seat].post(f"{self.url}/actions", seat=seat, **action)
            self._acknowledged.append(reply["events"])
            await self._everybody_hears()
            self.delays.append(max(device.heard[-1][0] for device in self.devices) - sent)

    def screens_that_differ(self) -> int:
        return sum([events for _, events in device.heard] != self._acknowledged for device in self.devices)

    async def is_intact(self, port: int) -> bool:
        """Whether a server that was started afresh has the game as it last stood, and paused."""
        host = self.devices[0]
        host.port = port
        view = json.loads(await host.request(self.url))["view"]
        host.hang_up()
        return bool(view["paused"] and view["table"] == host.snapshot["view"]["table"])

    async def _everybody_hears(self) -> None:
        async with asyncio.timeout(PATIENCE_SECONDS):
            for device in self.devices:
                await device.hear(len(self._acknowledged))

    def _choose(self) -> tuple[int, Json]:
        view = self.devices[0].snapshot["view"]
        table = view["table"]
        if table["phase"] == "ready":
            return table["turners"][0], {"kind": "turn"}
        place = self._pack.card(table["card"]["id"]).places[0]
        point = {"x": 0, "y": 0} if self._rng.random() < WRONG_SHARE else {"x": place.x, "y": place.y}
        return self._rng.choice(table["searchers"]), {"kind": "point", "data": point, "race": view["race"]}
