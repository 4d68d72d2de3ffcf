"""Reaction practice for one player. The browser keeps the time; the results go to the progress page."""

from dataclasses import asdict

from flask import Blueprint, render_template, request

from common.errors import InputError
from games.zoomies.rules.cards import VET, Card, Word, right_call, why_false
from games.zoomies.rules.drill import deal_drill
from games.zoomies.rules.view import card_view
from games.zoomies.voice.microphones import Microphones
from games.zoomies.voice.spotter import can_listen, spoken_name, spotter
from games.zoomies.web.memory import memory
from games.zoomies.web.pets import pet_of
from games.zoomies.web.posted_sound import posted_sound
from webapp.guards import current_device
from webapp.inputs import Json, json_body, read
from webapp.players import profiles
from webapp.players.results import Result, Section, Standing, record, standings_of
from webapp.room_routes import request_key
from webapp.services import services

REACTIONS = Section("zoomies", "ZOOMIES! reaction times", "1F436", heading="Call", url="/zoomies/practice")
KINDS = {Word.PACK: "PACK!", Word.MINE: "MINE!", Word.ZOOMIES: "ZOOMIES!", Word.NAME: "The pet's name"}
OPEN_MS = 3000
QUIET_MS = 2000
GUESS_MS = 150  # Nobody reads a card quicker, so such a call is a guess and counts as wrong.
MAX_LISTENERS = 64
REMEMBERED_DRILLS = 200

blueprint = Blueprint("zoomies_practice", __name__)


@blueprint.get("/zoomies/practice")
def page() -> str:
    return render_template("zoomies/practice.html")


@blueprint.get("/api/zoomies/practice")
def deal() -> Json:
    seed, own = services().rooms.new_seed() % 10**9, profiles.of_device(services().db, current_device())
    return {
        "seed": seed,
        "player": {"id": own[0].id, "name": own[0].name} if own else None,
        "pet": pet_of(services().db, current_device()).name,
        "can_listen": can_listen(),
        "kinds": [[word.value, kind] for word, kind in KINDS.items()],
        "cards": [_question(*pair) for pair in deal_drill(seed)],
    }


@blueprint.post("/api/zoomies/practice")
def finish() -> Json:
    """Save a finished drill, and return its table of results.

    `answers` has one `{word, ms}` for each card of the drill with this `seed`, or null for no call. The
    results go to `profile`, or else to the device's current one, and are not saved if the profile has been
    deleted. A request that is sent again with the same `id` counts once.
    """
    body, shared, device = json_body(), services(), current_device()
    pairs, answers = deal_drill(read(body).integer("seed")), body.get("answers")
    if not isinstance(answers, list) or len(answers) != len(pairs):
        raise InputError(f"answers must be a list of {len(pairs)}")
    results = [
        result for pair, answer in zip(pairs, answers, strict=True) if (result := _result(*pair, answer))
    ]
    key, saved, chosen = request_key(body), memory().saved_drills, read(body).optional_integer("profile")
    with shared.db.write():
        if key and key in saved:
            return saved[key]
        own = (each for each in profiles.of_device(shared.db, device) if each.id == chosen)
        player = profiles.current_or_first(shared.db, device) if chosen is None else next(own, None)
        if player is None:
            return _table(results, {}) | {"player": None}
        reply = _table(results, standings_of(shared.db, player.id, REACTIONS))
        reply["player"] = {"id": player.id, "name": player.name}
        for result in results:
            record(shared.db, player.id, result)
    if key:
        saved[key] = reply
        for forgotten in list(saved)[:-REMEMBERED_DRILLS]:
            saved.pop(forgotten, None)
    return reply


def _table(results: list[Result], before: dict[str, Standing]) -> Json:
    return {
        "rows": [
            {
                "kind": kind,
                "times": [result.value for result in results if result.kind == kind],
                "before": asdict(before[kind]) if kind in before else None,
            }
            for kind in KINDS.values()
        ]
    }


@blueprint.post("/api/zoomies/practice/sound")
def sound() -> Json:
    """Return the calls heard in a stretch of sound, on the browser's clock.

    `?due=` is the right call for the card on show.
    """
    samples, at = posted_sound()
    device, listening = current_device(), memory().practising
    due = read(request.args).choice("due", Word) if "due" in request.args else None
    listener, microphone = spotter(), listening.pop(device, None) or Microphones()
    listening[device] = microphone
    for forgotten in list(listening)[:-MAX_LISTENERS]:
        listening.pop(forgotten, None)
    calls = [
        {"word": call.word.value, "at": call.at}
        for shout in microphone.hear(device, samples, at)
        for call in shout.calls(listener.for_card(spoken_name(pet_of(services().db, device)), due))
    ]
    return {"calls": calls}


def _question(anchor: Card, card: Card) -> Json:
    right = right_call(anchor, card)
    return {
        "anchor": card_view(anchor),
        "card": card_view(card),
        "right": right.value if right else "silence",
        "open_ms": OPEN_MS if right else QUIET_MS,
        "guess_ms": GUESS_MS,
        "vet": card == VET,
        "why": {word.value: why_false(anchor, card, word) for word in Word if word != right},
    }


def _result(anchor: Card, card: Card, answer: object) -> Result | None:
    """Return the result of one card, or None.

    A call where silence was right counts against the word that was called.
    """
    right = right_call(anchor, card)
    if answer is None:
        return Result(REACTIONS.key, KINDS[right], None) if right else None
    if not isinstance(answer, dict):
        raise InputError("each answer must be null, or an object with word and ms")
    word, ms = read(answer).choice("word", Word), read(answer).integer("ms", 0, 10 * OPEN_MS)
    return Result(REACTIONS.key, KINDS[right or word], ms if word == right and ms >= GUESS_MS else None)
