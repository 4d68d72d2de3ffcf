"""The routes of profiles. A profile that a device may not use is a 404 to it."""

from flask import Blueprint, Response, request

from games.practice.web import attempts, daily, export, learning, progress
from webapp.errors import Refusal
from webapp.guards import current_device, is_owner
from webapp.inputs import Json, clean_name, json_body
from webapp.players import profiles
from webapp.players.profiles import Profile
from webapp.room_routes import limit_guests
from webapp.rooms.setup import FACES
from webapp.services import services

blueprint = Blueprint("profiles", __name__, url_prefix="/api/profiles")
EXPORTS = {"attempts": export.attempts_csv, "results": export.results_csv}
MOST_DAYS = 36_500


def visible_profiles() -> list[Profile]:
    return profiles.visible(services().db, current_device(), is_owner())


def usable_profile(profile_id: int) -> Profile:
    for profile in visible_profiles():
        if profile.id == profile_id:
            return profile
    raise Refusal("There is no such player on this device.", 404)


@blueprint.get("")
def listing() -> Json:
    own = profiles.of_device(services().db, current_device())
    shown = sorted(visible_profiles(), key=lambda profile: profile.id)
    classes = profiles.class_names(services().db)
    return {
        "current": own[0].id if own else None,
        "profiles": [
            {"id": each.id, "name": each.name, "art": each.art, "class": classes.get(each.id)}
            for each in shown
        ],
    }


@blueprint.post("")
def create() -> Json:
    name = clean_name(json_body().get("name"))
    limit_guests()
    with services().db.write():  # One transaction, so that two requests cannot both take the name.
        profiles.require_new_name(services().db, name, visible_profiles())
        profiles.create(services().db, current_device(), name)
    return listing()


@blueprint.post("/adopt")
def adopt() -> Json:
    profile = profiles.with_key(services().db, clean_name(json_body().get("key"), "the key", 64))
    if profile is None:
        raise Refusal("That link belongs to no player. Scan the code on the progress page again.", 404)
    profiles.choose(services().db, current_device(), profile.id)
    return listing()


@blueprint.patch("/<int:profile_id>")
def edit(profile_id: int) -> Json:
    db, body = services().db, json_body()
    with db.write():
        profile = usable_profile(profile_id)
        name, art = clean_name(body.get("name", profile.name)), profile.art
        if name != profile.name:
            profiles.require_new_name(db, name, visible_profiles(), profile.id)
        if body.get("next_face") is True:
            art = FACES[(FACES.index(art) + 1) % len(FACES)]
        profiles.edit(db, profile, name, art)
        if body.get("current") is True:
            profiles.choose(db, current_device(), profile.id)
    return listing()


@blueprint.delete("/<int:profile_id>")
def delete(profile_id: int) -> Json:
    profiles.delete(services(), usable_profile(profile_id).id)
    return listing()


@blueprint.get("/<int:profile_id>/link")
def link(profile_id: int) -> Json:
    key, lan_url = usable_profile(profile_id).key, services().network.lan_url
    return {"url": lan_url and f"{lan_url}/train#key={key}"}


@blueprint.get("/<int:profile_id>/progress")
def overview(profile_id: int) -> Json:
    days = request.args.get("days", type=int)
    return progress.overview(services(), usable_profile(profile_id).id, days and min(max(days, 1), MOST_DAYS))


@blueprint.get("/<int:profile_id>/daily")
def todays_daily(profile_id: int) -> Json:
    return daily.status(services().db, usable_profile(profile_id).id)


@blueprint.get("/<int:profile_id>/boards/<board>")
def of_board(profile_id: int, board: str) -> Json:
    db, profile, pack = services().db, usable_profile(profile_id).id, services().library.get(board)
    known = attempts.known_cards(db, profile, board)
    return {
        "unseen": sum(card.id not in known for card in pack.cards),
        "learning": learning.status(db, profile, board, pack),
    }


@blueprint.get("/<int:profile_id>/<any(attempts, results):table>.csv")
def history(profile_id: int, table: str) -> Response:
    response = Response(EXPORTS[table](services(), usable_profile(profile_id)), mimetype="text/csv")
    response.headers.set("Content-Disposition", "attachment", filename=f"zoomin-{table}.csv")
    return response
