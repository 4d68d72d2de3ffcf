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
from webapp.referee.choices import choices_of, choose
from webapp.referee.dealer import takes_printed_cards
from webapp.referee.footage import Footage
from webapp.referee.pauses import Why
from webapp.referee.station import Station
from webapp.referee.stations import Stations
from webapp.room_routes import current_room
from webapp.rooms.room import Room
from webapp.services import services

blueprint = Blueprint("referee", __name__)


def _stations() -> Stations:
    return services().parts[Stations]


def _room(code: str, host_only: bool = False) -> Room:
    room = current_room(code)
    if host_only or not choices_of(room).admits(request.args.get("key", "")):
        room.setup.require_host(current_device())
    return room


def _pack(room: Room) -> Pack:
    if "pack" not in room.setup.settings:
        raise Refusal("This game has no board to point at.", 409)
    return pack_of(room)


def _station(room: Room, own: bool = False) -> Station:
    """Return the room's camera session. With `own`, only the page that started it may ask."""
    station = _stations().of(room)
    if station is None:
        raise Refusal("The camera is off.", 410)
    if own and request.args.get("lease") != station.lease:
        raise Refusal("Another camera has taken over.", 409)
    return station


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
    station = _stations().of(room)
    return station.state(room) if station else {"on": False}


@blueprint.post("/api/rooms/<code>/camera")
def start(code: str) -> Json:
    room = _room(code)
    station = _stations().open(room, _pack(room), remote="key" in request.args)
    station.tell(room)
    return {"lease": station.lease}


@blueprint.delete("/api/rooms/<code>/camera")
def stop(code: str) -> Json:
    room = _room(code)
    if station := _stations().of(room):
        with station.lock:
            station.umpire.pauses.end(room, Why.BLIND)
            _stations().close(room)
    return {"on": False}


@blueprint.post("/api/rooms/<code>/camera/frames")
def see(code: str) -> Json:
    room = _room(code)
    station = _station(room, own=True)
    station.see(room, _pack(room), posted_frame())
    return station.state(room)


@blueprint.post("/api/rooms/<code>/camera/problem")
def fail(code: str) -> Json:
    room = _room(code)
    station = _station(room, own=True)
    station.fail(room, clean_name(json_body().get("problem"), "problem", 200))
    return station.state(room)


@blueprint.get("/api/rooms/<code>/camera/newest.jpg")
def newest_frame(code: str) -> Response:
    return _picture(_station(_room(code)).frame)


@blueprint.get("/api/rooms/<code>/camera/call.jpg")
def called_frame(code: str) -> Response:
    call = _station(_room(code)).umpire.call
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
    _station(room).pin(corners)
    return {}


@blueprint.post("/api/rooms/<code>/camera/sheet")
def wait_for_sheet(code: str) -> Json:
    room, opening = _room(code), json_body().get("open") is True
    umpire, station = _stations().umpire(room), _stations().of(room)
    with umpire.lock:
        if opening:
            umpire.pauses.open_sheet(room, current_device())
        else:
            umpire.pauses.close_sheet(room, current_device(), blind=bool(station and station.blind))
    return {}


@blueprint.post("/api/rooms/<code>/camera/choices")
def change_choices(code: str) -> Json:
    room = _room(code, host_only=True)
    choices, station = choose(room, json_body()), _stations().of(room)
    if station and not choices.clips:
        station.forget_clips()
    return asdict(choices) | {"takes_printed": takes_printed_cards(room)}


@blueprint.post("/api/rooms/<code>/camera/overrule")
def overrule(code: str) -> Json:
    room, body = _room(code, host_only=True), json_body()
    seat, card = (read(body).optional_integer(key) for key in ("seat", "card"))
    station = _station(room)
    with station.lock:
        call = station.overrule(room, _pack(room), read(body).integer("call"), seat, card)
        if station.umpire.clip:
            services().parts[Footage].keep(station.umpire.clip, call)
    return station.state(room)
