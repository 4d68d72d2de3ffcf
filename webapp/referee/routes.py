"""The camera's routes. The host may use them, and so may a device that has the host's key."""

from dataclasses import asdict

import numpy as np
from flask import Blueprint, Response, render_template, request

from boards.pack import Pack
from common.errors import InputError
from webapp.errors import Refusal
from webapp.frames import posted_frame
from webapp.guards import current_device
from webapp.inputs import Json, clean_name, json_body, read
from webapp.packs.in_play import pack_of
from webapp.referee.camera_session import CameraSession
from webapp.referee.camera_sessions import CameraSessions
from webapp.referee.clip_store import ClipStore
from webapp.referee.dealer import takes_printed_cards
from webapp.referee.pauses import PauseReason
from webapp.referee.settings import camera_settings, update_settings
from webapp.room_routes import current_room
from webapp.rooms.room import Room
from webapp.services import services

blueprint = Blueprint("referee", __name__)


def _cameras() -> CameraSessions:
    return services().parts[CameraSessions]


def _room(code: str, host_only: bool = False) -> Room:
    room = current_room(code)
    if host_only or not camera_settings(room).admits(request.args.get("key", "")):
        room.setup.require_host(current_device())
    return room


def _pack(room: Room) -> Pack:
    if "pack" not in room.setup.settings or room.game.own_screens:
        raise Refusal("This game has no board to point at.", 409)
    return pack_of(room)


def _camera(room: Room, own: bool = False) -> CameraSession:
    """Return the room's camera session. With `own`, only the page that started it may ask."""
    camera = _cameras().of(room)
    if camera is None:
        raise Refusal("The camera is off.", 410)
    if own and request.args.get("lease") != camera.lease:
        raise Refusal("Another camera has taken over.", 409)
    return camera


def _picture(data: bytes) -> Response:
    if not data:
        raise Refusal("There is no picture yet.", 404)
    return Response(data, mimetype="image/jpeg")


@blueprint.get("/r/<code>/camera")
def page(code: str) -> str:
    return render_template("referee/phone.html", code=_room(code).code)


@blueprint.get("/api/rooms/<code>/camera")
def state(code: str) -> Json:
    room = _room(code)
    camera = _cameras().of(room)
    return camera.state(room) if camera else {"on": False}


@blueprint.post("/api/rooms/<code>/camera")
def start(code: str) -> Json:
    room = _room(code)
    camera = _cameras().open(room, _pack(room), remote="key" in request.args)
    camera.publish_state(room)
    return {"lease": camera.lease}


@blueprint.delete("/api/rooms/<code>/camera")
def stop(code: str) -> Json:
    room = _room(code)
    if camera := _cameras().of(room):
        with camera.lock:
            camera.router.pauses.end(room, PauseReason.BOARD_LOST)
            _cameras().close(room)
    return {"on": False}


@blueprint.post("/api/rooms/<code>/camera/frames")
def see(code: str) -> Json:
    room = _room(code)
    camera = _camera(room, own=True)
    camera.see(room, _pack(room), posted_frame())
    return camera.state(room)


@blueprint.post("/api/rooms/<code>/camera/problem")
def fail(code: str) -> Json:
    room = _room(code)
    camera = _camera(room, own=True)
    camera.fail(room, clean_name(json_body().get("problem"), "problem", 200))
    return camera.state(room)


@blueprint.get("/api/rooms/<code>/camera/newest.jpg")
def newest_frame(code: str) -> Response:
    return _picture(_camera(_room(code)).frame)


@blueprint.get("/api/rooms/<code>/camera/call.jpg")
def called_frame(code: str) -> Response:
    call = _camera(_room(code)).router.call
    return _picture(call.frame if call else b"")


@blueprint.post("/api/rooms/<code>/camera/corners")
def place_corners(code: str) -> Json:
    room, corners = _room(code), json_body().get("corners")
    if corners is not None:
        if not (
            isinstance(corners, list) and len(corners) == 4 and all(isinstance(c, dict) for c in corners)
        ):
            raise InputError("corners must be four points, each with x and y")
        corners = np.array([[read(corner).number(axis, -1, 2) for axis in "xy"] for corner in corners])
    _camera(room).pin(corners)
    return {}


@blueprint.post("/api/rooms/<code>/camera/sheet")
def wait_for_sheet(code: str) -> Json:
    room, opening = _room(code), json_body().get("open") is True
    router, camera = _cameras().router(room), _cameras().of(room)
    with router.lock:
        if opening:
            router.pauses.open_sheet(room, current_device())
        else:
            router.pauses.close_sheet(room, current_device(), board_lost=bool(camera and camera.board_lost))
    return {}


@blueprint.post("/api/rooms/<code>/camera/choices")
def change_choices(code: str) -> Json:
    room = _room(code, host_only=True)
    settings, camera = update_settings(room, json_body()), _cameras().of(room)
    if camera and not settings.clips:
        camera.forget_clips()
    return asdict(settings) | {"takes_printed": takes_printed_cards(room)}


@blueprint.post("/api/rooms/<code>/camera/overrule")
def overrule(code: str) -> Json:
    room, body = _room(code, host_only=True), json_body()
    seat, card = (read(body).optional_integer(key) for key in ("seat", "card"))
    camera = _camera(room)
    with camera.lock:
        call = camera.overrule(room, _pack(room), read(body).integer("call"), seat, card)
        if camera.router.clip:
            services().parts[ClipStore].keep(camera.router.clip, call)
    return camera.state(room)
