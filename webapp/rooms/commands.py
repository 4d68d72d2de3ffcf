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
from webapp.rooms.roster import Member, members_of
from webapp.rooms.setup import FACES, Seat, Setup

BOT_NAMES = ("Bleep", "Sprocket", "Widget", "Gizmo", "Bolt", "Dynamo")


def join(room: Room, device: str, body: Json) -> None:
    """Take a new seat on this device. Without a name it is "Player 3" or the like."""
    _require_typed_names(room, device)
    name = clean_name(body["name"]) if "name" in body else _free_name(room, (), "Player")
    _add_seat(room, name, device, None)


def choose_name(room: Room, device: str, body: Json) -> None:
    """Take the seat of a member of the roster. During a game, that is a seat that was kept for latecomers."""
    setup, profile = room.setup, read(body).integer("member")
    member = next((each for each in members_of(room) if each.profile == profile), None)
    if member is None:
        raise Refusal("That name is not on this room's list.", 404)
    if seat := next((each for each in setup.seats if each.profile == profile), None):
        return claim(room, device, {"seat": seat.id})
    _require_screen(room, device)
    if room.phase == "lobby":
        _require_space(room)
        return _seat_member(room, member, device)
    # A list may be longer than a game has seats. Then any seat that was kept and never used will do.
    unused = [each for each in setup.seats if each.profile and each.is_free and not each.moves]
    if not unused:
        raise Refusal("This game has no seat left. Wait for the next one.", 409)
    changes = {"name": member.name, "art": member.art, "profile": profile}
    room.change(setup.changing(unused[-1], **changes))
    return claim(room, device, {"seat": unused[-1].id})


def leave(room: Room, device: str, body: Json) -> None:
    """Give back a seat that was taken under the wrong name."""
    seat = _own_seat(room, device, body)
    if room.phase == "lobby":
        return remove(room, device, body)
    return room.change(room.setup.replacing(seat, replace(seat.moved(None), own_device=None)))


def join_next(room: Room, device: str, body: Json) -> None:
    """Book a latecomer a seat in the next game. They watch this one."""
    _require_typed_names(room, device)
    setup, name = room.setup, clean_name(body.get("name"))
    if room.phase == "lobby":
        _add_seat(room, name, device, None)
    elif setup.waiting.get(device) != name:
        setup.require_new(name)
        _require_screen(room, device)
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
        if seat.profile:
            raise Refusal("That name comes from the room's list, and can be changed only there.", 409)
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
        _require_screen(room, device if to == "host" else None, seat)
        moved = seat.moved(device if to == "host" else None, to if to in list(Strength) else None)
        room.change(room.setup.replacing(seat, moved))
    elif own := seat.own_device or seat.device:
        _require_screen(room, own, seat)
        room.change(room.setup.replacing(seat, seat.moved(own)).without_booking(own))
    else:
        raise Refusal(
            f"{seat.name} has no device to go back to. Free the seat, so that one can claim it.", 409
        )


def claim(room: Room, device: str, body: Json) -> None:
    seat = room.setup.seat(read(body).integer("seat"))
    if seat.bot or seat.device not in (None, device):
        raise Refusal(f"{seat.name}'s seat is taken. The host can free it.", 403)
    _require_screen(room, device, seat)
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
    _drop_absent_members(room)
    _seat_latecomers(room)
    rules = room.game.rules
    if not rules.min_players <= len(room.setup.seats) <= rules.max_players:
        raise InputError(f"{room.game.title} needs {rules.min_players} to {rules.max_players} players")
    _keep_seats_for_members(room)
    # Filling in the form again picks up defaults that were missing when the room was made.
    chosen = {key: value for key, value in room.setup.settings.items() if value is not None}
    settings = read_form(room.game.fields(room.resources), chosen, {})
    round_ = room.setup.round + 1
    starter = room.setup.started_by if room.session and room.setup.started_by else device
    room.change(replace(room.setup, settings=settings, round=round_, stopped=False, started_by=starter))
    for prepare in room.hooks.before_start:
        prepare(room)
    options = room.game.options(room) | {"players": len(room.setup.seats)}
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
    _drop_absent_members(room)
    _seat_latecomers(room)


COMMANDS: dict[str, Callable[[Room, str, Json], None]] = {
    "join": join,
    "choose_name": choose_name,
    "leave": leave,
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
    _require_screen(room, device)
    _require_space(room)
    _seat(room, name, device, bot)


def _seat(room: Room, name: str, device: str | None, bot: str | None) -> None:
    setup = room.setup
    first = device == setup.host and not setup.seats_of(setup.host)
    own = {
        key: first and not any(seat.settings[key] for seat in setup.seats) for key in _exclusive_keys(room)
    }
    room.change(setup.adding(name, device, bot, read_form(room.game.seat_fields, own, {})))


def _seat_member(room: Room, member: Member, device: str | None) -> None:
    _seat(room, member.name, device, None)
    seat = room.setup.seats[-1]
    settings = seat.settings | {key: value for key, value in member.settings.items() if key in seat.settings}
    room.change(room.setup.changing(seat, art=member.art, profile=member.profile, settings=settings))


def _keep_seats_for_members(room: Room) -> None:
    """Add a free seat for each member who has none, so that they can come in during the game."""
    seated = {seat.profile for seat in room.setup.seats}
    # Those with settings of their own go first, since another member's seat would not have them.
    for member in sorted(members_of(room), key=lambda each: not each.settings):
        has_space = len(room.setup.seats) < room.game.rules.max_players
        if has_space and member.profile not in seated and not room.setup.has_name(member.name):
            _seat_member(room, member, None)


def _drop_absent_members(room: Room) -> None:
    """Remove the seats of members who have no device, or who are no longer on the roster."""
    listed = {member.profile for member in members_of(room)}
    seats = (
        seat for seat in room.setup.seats if not seat.profile or (seat.profile in listed and not seat.is_free)
    )
    room.change(replace(room.setup, seats=tuple(seats)))


def _require_typed_names(room: Room, device: str) -> None:
    if room.setup.roster is not None and device != room.setup.host:
        raise Refusal("Choose your name from the list. If it is not there, tell the host.", 403)


def _require_screen(room: Room, device: str | None, moving: Seat | None = None) -> None:
    """Refuse a device a second seat, in a game where everybody has a screen of their own."""
    others = [seat for seat in room.setup.seats if device and seat.device == device and seat is not moving]
    if room.game.own_screens and others:
        raise Refusal(f"{others[0].name} plays on that screen, and each player needs their own.", 409)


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
