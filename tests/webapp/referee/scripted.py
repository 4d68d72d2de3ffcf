"""A room's camera, whose frames show what a test says they show."""

import cv2
import numpy as np

from vision.camera.pose import Pose
from vision.camera.watcher import Advice, BoardWatcher, Fingertip, Observation, Side
from webapp.referee.table import DELAY_MS, SOURCE

POSE = Pose((900, 600), np.diag([0.2, 0.2, 1]))
EMPTY, NO_BOARD = Observation(POSE), Observation(None, advice=Advice.NO_BOARD)


def jpeg(frame):
    return cv2.imencode(".jpg", frame[..., ::-1])[1].tobytes()


BLANK = jpeg(np.zeros((120, 180, 3), np.uint8))


class Camera:
    def __init__(self, host, pass_time, monkeypatch, device=None, key=None):
        self.host, self.pass_time, self.monkeypatch = host, pass_time, monkeypatch
        self.http, self.url = (device or host).http, f"/api/rooms/{host.code}/camera"
        self.query = {"key": key} if key else {}
        self.query |= self.post("").json

    def post(self, path, **body):
        return self.http.post(self.url + path, query_string=self.query, json=body)

    def send(self, data):
        return self.http.post(f"{self.url}/frames", query_string=self.query, data=data)

    def see(self, seen, seconds=0.1):
        """The last state, after ten such frames a second."""
        self.monkeypatch.setattr(BoardWatcher, "look", lambda *_: seen)
        for _ in range(round(seconds * 10)):
            self.pass_time(0.1)
            state = self.send(BLANK).json
        return state

    def hold(self, at, side=Side.BOTTOM, sure=True):
        self.see(EMPTY, 0.6)
        self.point((at[0], at[1] + 80), 0.1, side, sure)  # on its way
        return self.point(at, 0.5, side, sure)

    def point(self, at, seconds, side=Side.BOTTOM, sure=True, **more):
        tip = Fingertip((90, 60), at, (0, -1), side, sure, width_in_frame=6.3, **more)
        return self.see(Observation(POSE, (tip,)), seconds)["call"]

    def tap(self, *action):
        """An action on the host's screen. It does not wait for the camera, since the clock stands still."""
        self.host.room.expect_delay(SOURCE, 0)
        assert self.host.act(*action).json["accepted"]
        self.host.room.expect_delay(SOURCE, DELAY_MS)

    def overrule(self, seat, card=None):
        """The table's word on the latest call."""
        number = self.http.get(self.url).json["call"]["number"]
        return self.post("/overrule", call=number, seat=seat, card=card)

    @property
    def card(self):
        return self.host.table["card"]["id"]

    def tally(self, key):
        return [seat[key] for seat in self.host.table["seats"]]

    @property
    def paused(self):
        return self.host.snapshot["view"]["paused"]

    @property
    def left(self):
        view = self.host.snapshot["view"]
        return (view["table"]["clock"]["ends"] - view["now"]) / 1000
