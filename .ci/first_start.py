"""Runs `python run.py` as a new user does, up to a round of Zoom-in!, and says how long that took."""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

RUN = Path(__file__).resolve().parent.parent / "run.py"
BROWSER = build_opener(ProxyHandler({}), HTTPCookieProcessor())


def ask(url: str, body: object = None) -> Any:
    data = None if body is None else json.dumps(body).encode()
    with BROWSER.open(Request(url, data, {"Content-Type": "application/json"}), timeout=120) as reply:
        return json.load(reply)


def open_a_round(address: str) -> None:
    while job := ask(f"{address}/api/practice", {"mode": "round"}).get("job"):
        while (status := ask(f"{address}/api/jobs/{job}"))["state"] != "done":
            if status["state"] == "failed":
                raise SystemExit(status["message"])
            time.sleep(0.25)


def main() -> None:
    began, command = time.monotonic(), [sys.executable, str(RUN), "--no-browser", "--port", "0"]
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        server = subprocess.Popen(command, stdout=subprocess.PIPE, env=os.environ | {"ZOOMIN_HOME": home})
        try:
            address = re.search(rb"http://\S+", server.stdout.readline() if server.stdout else b"")
            if address is None:
                raise SystemExit("the server did not start")
            print(f"Serving after {time.monotonic() - began:.0f} s", flush=True)
            open_a_round(address[0].decode())
            print(f"Playable after {time.monotonic() - began:.0f} s")
        finally:
            if sys.platform == "win32":  # There the server is a child of run.py.
                subprocess.call(["taskkill", "/t", "/f", "/pid", str(server.pid)])
            server.terminate()
            server.wait()


if __name__ == "__main__":
    main()
