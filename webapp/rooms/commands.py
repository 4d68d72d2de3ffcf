"""Commands that manage a room's seats and settings, and start and end its games.

Each checks who may give it.
"""

import itertools
from collections.abc import Callable, Sequence
from dataclasses import replace

from common.errors import InputError
from rules import Session, Strength
from webapp.errors import Refusal
from webapp.guards import require_owner
from webapp.inputs import Json, clean_name, read
from webapp.rooms.forms import read_form
from webapp.rooms.room import Room
from webapp.rooms.setup import FACES, Seat, Setup

BOT_NAMES = ("Bleep", "Sprocket", "Widget", "Gizmo", "Bolt", "Dynamo")


def join(room: Room, device: str, body: Json) -> None:
    """Take a new seat on this device. Without a name it is "Player 3" or the like."""
    name = clean_name(body["name"]) if "name" in body else _free_name(room, (), "Player")
    _add_seat(room, name, device, None)


def join_next(room: Room, device: str, body: Json) -> None:
    """Book a latecomer a seat in the next game. They watch this one."""
    setup, name = room.setup, clean_name(body.get("name"))
    if room.phase == "lobby":
        _add_seat(room, name, device, None)
    elif setup.waiting.get(device) != name:
        setup.require_new(name)
        _require_space(room)
        room.change(replace(setup, waiting=setup.waiting | {device: name}))


def cancel_booking(room: Room, device: str, body: Json) -> None:
    """Give up a latecomer's seat in the next game. The host may cancel anybody's."""
    name = clean_name(body.get("name"))
    booked = next((each for each, its_name in room.setup.waiting.items() if its_name == name), None)
    if booked is None:
        raise Refusal(f"{name} is not waiting for the next game.", 409)
    if booked != device:
        room.setup.require_host(device)
    room.change(room.setup.without_booking(booked))


def add_bot(room: Room, device: str, body: Json) -> None:
    room.setup.require_host(device)
    _add_seat(room, _free_name(room, BOT_NAMES, "Bot"), None, read(body).choice("strength", list(Strength)))


def remove(room: Room, device: str, body: Json) -> None:
    _require_lobby(room)
    seat = _own_seat(room, device, body)
    held = [key for key in _exclusive_keys(room) if seat.settings[key]]
    room.change(_with_hosts_switches(room.setup.without(seat), held))


def edit_seat(room: Room, device: str, body: Json) -> None:
    """Edit a seat.

    A player may change their name and face, and the host also settings and a bot's strength.
    """
    seat, changes = _own_seat(room, device, body), {}
    if "name" in body:
        changes["name"] = clean_name(body["name"])
    if body.get("next_face") and not seat.bot:
        worn = {each.art for each in room.setup.seats}
        after = FACES.index(seat.art) if seat.art in FACES else 0  # A bot's seat can pass to a person.
        changes["art"] = next((face for face in FACES[after:] + FACES if face not in worn), seat.art)
    if "strength" in body and seat.bot:
        changes["bot"] = read(body).choice("strength", list(Strength))
    settings = seat.settings
    if "settings" in body:
        room.setup.require_host(device)
        _require_lobby(room)
        settings = read_form(room.game.seat_fields, settings, read(body).mapping("settings"))
    taken = {key: False for key in _exclusive_keys(room) if settings[key]}
    setup = room.setup.changing(seat, settings=settings, **changes)
    seats = (
        each if each.id == seat.id else replace(each, settings=each.settings | taken) for each in setup.seats
    )
    room.change(replace(setup, seats=tuple(seats)))


def hand_over(room: Room, device: str, body: Json) -> None:
    """Move a seat to the host's screen, to a bot, to whoever claims it, or back to its own device."""
    room.setup.require_host(device)
    seat = room.setup.seat(read(body).integer("seat"))
    to = read(body).choice("to", ("host", "own", "free", *Strength))
    if to != "own":
        moved = seat.moved(device if to == "host" else None, to if to in list(Strength) else None)
        room.change(room.setup.replacing(seat, moved))
    elif own := seat.own_device or seat.device:
        room.change(room.setup.replacing(seat, seat.moved(own)).without_booking(own))
    else:
        raise Refusal(
            f"{seat.name} has no device to go back to. Free the seat, so that one can claim it.", 409
        )


def claim(room: Room, device: str, body: Json) -> None:
    seat = room.setup.seat(read(body).integer("seat"))
    if seat.bot or seat.device not in (None, device):
        raise Refusal(f"{seat.name}'s seat is taken. The host can free it.", 403)
    claimed = replace(seat.moved(device), own_device=None)
    room.change(room.setup.replacing(seat, claimed).without_booking(device))


def take_over(room: Room, device: str, body: Json) -> None:
    """Make the computer that runs zoomin the host.

    If the old host is offline, it gets that host's seats too.
    """
    require_owner()
    setup, online = room.setup, {stream.device for stream in room.streams}
    gone = () if setup.host in online else setup.seats_of(setup.host)
    seats = (seat.moved(device) if n in gone else seat for n, seat in enumerate(setup.seats))
    taken = replace(setup, host=device, seats=tuple(seats), opened_by_owner=True)
    swaps = room.phase == "lobby" and device != setup.host
    room.change(_with_hosts_switches(taken, _exclusive_keys(room) if swaps else ()))


def change_settings(room: Room, device: str, body: Json) -> None:
    room.setup.require_host(device)
    _require_lobby(room)
    settings = read_form(
        room.game.fields(room.resources), room.setup.settings, read(body).mapping("settings")
    )
    room.change(replace(room.setup, settings=settings))


def start(room: Room, device: str, body: Json) -> None:
    """Start a game, from the lobby or as a rematch."""
    room.setup.require_host(device)
    if room.phase == "playing":
        raise Refusal("The game has already started.", 409)
    _seat_latecomers(room)
    rules, players = room.game.rules, len(room.setup.seats)
    if not rules.min_players <= players <= rules.max_players:
        raise InputError(f"{room.game.title} needs {rules.min_players} to {rules.max_players} players")
    # Filling in the form again picks up defaults that were missing when the room was made.
    chosen = {key: value for key, value in room.setup.settings.items() if value is not None}
    settings = read_form(room.game.fields(room.resources), chosen, {})
    round_ = room.setup.round + 1
    starter = room.setup.started_by if room.session and room.setup.started_by else device
    room.change(replace(room.setup, settings=settings, round=round_, stopped=False, started_by=starter))
    for prepare in room.hooks.before_start:
        prepare(room)
    options = room.game.options(room) | {"players": players}
    room.change_game(Session.start(rules, options, room.hooks.new_seed()))


def stop(room: Room, device: str, body: Json) -> None:
    """End the game early, and go to its summary."""
    room.setup.require_host(device)
    if room.phase == "playing":
        room.change(replace(room.setup, stopped=True))
        room.notify_stopped()


def back_to_lobby(room: Room, device: str, body: Json) -> None:
    room.setup.require_host(device)
    if room.phase == "playing":
        raise Refusal("End the game first.", 409)
    new_host = room.session is not None and room.setup.started_by not in (None, device)
    room.change(
        _with_hosts_switches(replace(room.setup, stopped=False), _exclusive_keys(room) if new_host else ())
    )
    room.change_game(None)
    _seat_latecomers(room)


COMMANDS: dict[str, Callable[[Room, str, Json], None]] = {
    "join": join,
    "join_next": join_next,
    "cancel_booking": cancel_booking,
    "add_bot": add_bot,
    "remove": remove,
    "seat": edit_seat,
    "hand_over": hand_over,
    "claim": claim,
    "take_over": take_over,
    "settings": change_settings,
    "start": start,
    "stop": stop,
    "lobby": back_to_lobby,
}


def _add_seat(room: Room, name: str, device: str | None, bot: str | None) -> None:
    _require_lobby(room)
    _require_space(room)
    _seat(room, name, device, bot)


def _seat(room: Room, name: str, device: str | None, bot: str | None) -> None:
    setup = room.setup
    first = device == setup.host and not setup.seats_of(setup.host)
    own = {
        key: first and not any(seat.settings[key] for seat in setup.seats) for key in _exclusive_keys(room)
    }
    room.change(setup.adding(name, device, bot, read_form(room.game.seat_fields, own, {})))


def _exclusive_keys(room: Room) -> list[str]:
    return [field.key for field in room.game.seat_fields if field.exclusive]


def _with_hosts_switches(setup: Setup, keys: Sequence[str]) -> Setup:
    """Return the setup with these exclusive switches on only for the host's first seat, if it has one."""
    first = setup.seats_of(setup.host)[:1]
    seats = (
        replace(seat, settings=seat.settings | dict.fromkeys(keys, index in first))
        for index, seat in enumerate(setup.seats)
    )
    return replace(setup, seats=tuple(seats))


def _seat_latecomers(room: Room) -> None:
    waiting = room.setup.waiting
    room.change(replace(room.setup, waiting={}))
    for device, name in waiting.items():
        _seat(room, name, device, None)


def _require_space(room: Room) -> None:
    most = room.game.rules.max_players
    if len(room.setup.seats) + len(room.setup.waiting) >= most:
        raise Refusal(f"This room is full: {room.game.title} takes {most} players.", 409)


def _free_name(room: Room, favourites: tuple[str, ...], stem: str) -> str:
    numbered = (f"{stem} {number}" for number in itertools.count(1))
    return next(name for name in itertools.chain(favourites, numbered) if not room.setup.has_name(name))


def _own_seat(room: Room, device: str, body: Json) -> Seat:
    seat = room.setup.seat(read(body).integer("seat"))
    if seat.device != device:
        room.setup.require_host(device)
    return seat


def _require_lobby(room: Room) -> None:
    if room.phase != "lobby":
        raise Refusal("The game has started. That has to wait for the next one.", 409)
