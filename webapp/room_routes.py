"""The routes of rooms. They identify the requesting device, and leave the rest to the room."""

from flask import Blueprint, Response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from common.errors import InputError
from rules import IllegalAction, Sender
from rules.errors import BadAction, NotAllowed
from webapp.errors import Refusal
from webapp.guards import current_device, is_owner
from webapp.inputs import Json, clean_name, json_body, read
from webapp.plugins import Plugin
from webapp.rooms.commands import COMMANDS
from webapp.rooms.room import Room
from webapp.rooms.roster import Rosters
from webapp.rooms.store import MIGRATIONS
from webapp.rooms.webgame import Input
from webapp.services import Link, services

blueprint = Blueprint("rooms", __name__)
PLUGIN = Plugin(
    blueprints=[blueprint],
    migrations={"rooms": MIGRATIONS},
    links=[
        Link(
            "Join", "/join", "1F4F2", "Somebody else is hosting? Type the code from their screen.", order=10
        ),
        Link(
            "Rules", "/rules", "1F4D6", "Every game in a few pictures, with the fine print below.", order=90
        ),
    ],
)


def current_room(code: str) -> Room:
    """Return the room with this code. After too many wrong codes, an address can reach only its own rooms."""
    rooms, address = services().rooms, request.remote_addr or ""
    room = rooms.find(code)
    if room is None or not room.setup.includes(current_device()):
        rooms.wrong_codes.check(address)
    if room is None:
        rooms.wrong_codes.record(address)
        raise Refusal("There is no room with that code. Check the letters on the host's screen.", 404)
    return room


def limit_guests() -> None:
    """Rate-limit a guest's new rooms, so that one guest cannot use them all up."""
    services().rooms.new_rooms.count_guest_request()


def request_key(body: Json) -> str | None:
    """Return the key that makes a repeated request count once: the device and the body's `id`."""
    return f"{current_device()}:{clean_name(body['id'], 'id', 64)}" if "id" in body else None


def outcome_of(room: Room, given: Input) -> Json:
    """Submit an input and wait for its result.

    A lost race or a lock-out is part of play, so it is not an HTTP error.
    """
    try:
        return {"accepted": True, **room.submit(given).result()}
    except (BadAction, NotAllowed):
        raise
    except IllegalAction as error:
        return {"accepted": False, "code": error.code, "error": str(error)}


@blueprint.get("/join")
def join() -> ResponseReturnValue:
    code = "".join(request.args.get("code", "").split())
    try:
        if code:
            return redirect(url_for(".page", code=current_room(code).code))
    except Refusal as refusal:
        return render_template("join.html", code=code, problem=str(refusal)), refusal.status
    return render_template("join.html")


@blueprint.get("/r/<code>")
def page(code: str) -> str:
    room, shared = current_room(code), services()
    roster = room.setup.roster
    config = {
        "code": room.code,
        "title": room.game.title,
        "module": room.game.module,
        "rules": room.game.rules_template and url_for("site.rules", name=room.game.name),
        "secret": room.game.secret,
        "ownScreens": room.game.own_screens,
        "rosterUrl": shared.parts[Rosters].url(roster) if roster and is_owner() else None,
        "modules": shared.room_modules,
        "isOwner": is_owner(),
        "lanUrl": shared.network.lan_url,
        "secureUrl": shared.network.secure_url,
    }
    return render_template("room.html", game=room.game, config=config)


@blueprint.post("/api/rooms")
def create() -> Json:
    body, rooms = json_body(), services().rooms
    names = body.get("seats", [])
    if not isinstance(names, list):
        raise InputError("seats must be a list of names")
    limit_guests()
    room = rooms.create(
        read(body).choice("game", [game.name for game in rooms.listed_games]),
        current_device(),
        seats=names,
        settings=read(body).mapping("settings"),
        start=body.get("start") is True,
        key=request_key(body),
        by_owner=is_owner(),
    )
    return {"code": room.code, "url": url_for(".page", code=room.code)}


@blueprint.get("/api/rooms/<code>")
def snapshot(code: str) -> Json:
    return current_room(code).snapshot(current_device())


@blueprint.delete("/api/rooms/<code>")
def close(code: str) -> Json:
    room = current_room(code)
    room.setup.require_host(current_device())
    services().rooms.delete(room.code)
    return {}


@blueprint.get("/api/rooms/<code>/events")
def events(code: str) -> Response:
    room = current_room(code)
    if "cut_off" in request.args:  # The page lost its connection, which the server may not know yet.
        room.on_device_lost(current_device())
    stream = services().rooms.open_stream(room, current_device())
    response = Response(stream.messages(room), mimetype="text/event-stream")
    response.call_on_close(lambda: room.disconnect(stream))
    return response


@blueprint.post("/api/rooms/<code>/echo")
def echo(code: str) -> Json:
    current_room(code).record_echo(current_device(), read(json_body()).integer("probe"))
    return {}


@blueprint.post("/api/rooms/<code>/commands")
def command(code: str) -> Json:
    room, body, device = current_room(code), json_body(), current_device()
    run = COMMANDS[read(body).choice("command", COMMANDS)]
    room.run_once(request_key(body), lambda: run(room, device, body))
    return {"accepted": True}


@blueprint.post("/api/rooms/<code>/actions")
def act(code: str) -> Json:
    room, body, device = current_room(code), json_body(), current_device()
    seat = read(body).optional_integer("seat")
    if seat is None:
        room.setup.require_host(device)
    elif seat not in room.setup.seats_of(device):
        raise Refusal("That seat is not on this device.", 403)
    given = Input(
        kind=clean_name(body.get("kind"), "kind", 40),
        seat=seat,
        data=read(body).mapping("data"),
        by=Sender.HOST if seat is None else Sender.PLAYER,
        race=read(body).optional_integer("race"),
        at=None if body.get("at") is None else round(read(body).number("at", -1e12, 1e12)),
        source=device,
        key=request_key(body),
    )
    return outcome_of(room, given)
