"""Simulated browsers. They speak just enough HTTP to leave the processor to the server."""

import asyncio
import json
import secrets
import time
from collections.abc import AsyncIterator, Callable
from typing import Any

Json = dict[str, Any]
Connection = tuple[asyncio.StreamReader, asyncio.StreamWriter]


class Device:
    """Like a page: one event stream, kept-alive connections for requests, and an echo for every probe."""

    def __init__(self, port: int) -> None:
        self.port = port
        self.snapshot: Json = {}
        self.heard: list[tuple[float, list[Json]]] = []  # when each batch of events came
        self.changed = asyncio.Event()
        self._token = secrets.token_hex(12)
        self._idle: list[Connection] = []

    async def request(self, path: str, body: Json | None = None) -> bytes:
        while self._idle and self._idle[-1][0].at_eof():  # The server closes connections that stay idle.
            self._idle.pop()[1].close()
        reader, writer = self._idle.pop() if self._idle else await self._connect()
        writer.write(self._message(path, body))
        head = (await reader.readuntil(b"\r\n\r\n")).decode().lower()
        content = await reader.readexactly(int(head.split("content-length:")[1].split()[0]))
        if "connection: close" in head:
            writer.close()
        else:
            self._idle.append((reader, writer))
        if head.split()[1] != "200":
            raise ConnectionError(f"{path} answered {head.split()[1]}: {content[:200]!r}")
        return content

    async def post(self, path: str, **body: object) -> Json:
        reply: Json = json.loads(await self.request(path, {"id": secrets.token_hex(8), **body}))
        return reply

    async def listen(self, room_url: str) -> None:
        async with asyncio.TaskGroup() as echoes:
            async for name, data in self._events(f"{room_url}/events"):
                if name == "probe":
                    echoes.create_task(self.request(f"{room_url}/echo", data))
                elif name == "snapshot":
                    self.snapshot = data
                    if data["events"]:
                        self.heard.append((time.perf_counter(), data["events"]))
                    self.changed.set()

    async def hear(self, batches: int) -> None:
        """Wait for a snapshot, and for so many batches of events in all."""
        await self.until(lambda: self.snapshot and len(self.heard) >= batches)

    async def until(self, condition: Callable[[], object]) -> None:
        """Wait for a snapshot that meets the condition."""
        while not condition():
            self.changed.clear()
            await self.changed.wait()

    def hang_up(self) -> None:
        while self._idle:
            self._idle.pop()[1].close()

    async def _events(self, path: str) -> AsyncIterator[tuple[str, Json]]:
        reader, writer = await self._connect()
        try:
            writer.write(self._message(path, None))
            if b" 200 " not in await reader.readuntil(b"\r\n\r\n"):
                raise ConnectionError(f"{path} was refused")
            while size := int(await reader.readline(), 16):  # The server sends one event a chunk.
                name, data = (await reader.readexactly(size + 2)).decode().split("\n")[:2]
                yield name.removeprefix("event: "), json.loads(data.removeprefix("data: "))
        finally:
            writer.close()

    async def _connect(self) -> Connection:
        return await asyncio.open_connection("127.0.0.1", self.port)

    def _message(self, path: str, body: Json | None) -> bytes:
        content = "" if body is None else json.dumps(body)
        return (
            f"{'GET' if body is None else 'POST'} {path} HTTP/1.1\r\nHost: 127.0.0.1:{self.port}\r\n"
            f"Cookie: zoomin_device={self._token}\r\nContent-Type: application/json\r\n"
            f"Content-Length: {len(content)}\r\n\r\n{content}"
        ).encode()
