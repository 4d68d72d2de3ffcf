"""The pages and routes of classes. Only the computer that runs zoomin may use them."""

from dataclasses import asdict, replace

from flask import Blueprint, Response, render_template, url_for
from werkzeug.utils import secure_filename

from webapp.classes import store
from webapp.classes.names import read_names
from webapp.classes.store import Pupil
from webapp.errors import Refusal
from webapp.guards import current_device, require_owner
from webapp.inputs import MAX_JSON_BYTES, Json, clean_name, json_body, read
from webapp.players import history, profiles
from webapp.room_routes import request_key
from webapp.services import services
from webapp.spreadsheets import as_text, csv_lines

MAX_CLASS_NAME, LONGEST_OWN_SECONDS = 40, 60

blueprint = Blueprint("classes", __name__)
blueprint.before_request(require_owner)


@blueprint.get("/classes")
def listing() -> str:
    db = services().db
    classes = [(each, store.pupils_of(db, each.id)) for each in store.every_class(db)]
    return render_template("classes/listing.html", classes=classes)


@blueprint.get("/classes/<int:class_id>")
def page(class_id: int) -> str:
    games = [game for game in services().rooms.listed_games if game.own_screens]
    return render_template("classes/class.html", school_class=store.get(services().db, class_id), games=games)


@blueprint.post("/api/classes/preview")
def preview() -> Json:
    """Return the pupils that the pasted `names` would add, to the class `class` if one is given."""
    body, db = json_body(), services().db
    class_id, names = read(body).optional_integer("class"), _pasted_names(body)
    new = store.newcomers(db, class_id, names)
    return {"names": new, "known": len(names) - len(new)}


@blueprint.post("/api/classes")
def create() -> Json:
    body = json_body()
    class_id = store.create(services().db, _class_name(body), _pasted_names(body))
    return {"id": class_id, "url": url_for(".page", class_id=class_id)}


@blueprint.get("/api/classes/<int:class_id>")
def table(class_id: int) -> Json:
    shared = services()
    name, pupils = store.get(shared.db, class_id).name, store.pupils_of(shared.db, class_id)
    return {
        "name": name,
        "pupils": [asdict(pupil) | asdict(history.summary(shared, pupil.id)) for pupil in pupils],
        "rooms": len(store.room_codes(shared.db, class_id)),
    }


@blueprint.get("/api/classes/<int:class_id>/pupils.csv")
def export(class_id: int) -> Response:
    found = table(class_id)
    rows = [
        (
            as_text(found["name"]),
            as_text(pupil["name"]),
            pupil["rounds"],
            pupil["typical_ms"] and round(pupil["typical_ms"] / 1000, 1),
            pupil["label"],
            pupil["change"] and round(100 * pupil["change"]),
        )
        for pupil in found["pupils"]
    ]
    header = "class,pupil,rounds,typical_seconds,progress,percent_faster"
    response = Response(b"".join(csv_lines(header, iter(rows))), mimetype="text/csv")
    response.headers.set(
        "Content-Disposition", "attachment", filename=secure_filename(f"zoomin {found['name']}.csv")
    )
    return response


@blueprint.patch("/api/classes/<int:class_id>")
def rename(class_id: int) -> Json:
    store.rename(services().db, store.get(services().db, class_id), _class_name(json_body()))
    return {}


@blueprint.delete("/api/classes/<int:class_id>")
def delete(class_id: int) -> Json:
    store.delete(services(), store.get(services().db, class_id).id)
    return {}


@blueprint.post("/api/classes/<int:class_id>/pupils")
def add_pupils(class_id: int) -> Json:
    store.add_pupils(services().db, store.get(services().db, class_id).id, _pasted_names(json_body()))
    return _refresh_rooms(class_id)


@blueprint.patch("/api/classes/<int:class_id>/pupils/<int:pupil_id>")
def edit_pupil(class_id: int, pupil_id: int) -> Json:
    body, pupil = json_body(), _pupil(class_id, pupil_id)
    if "seconds" in body:
        pupil = replace(pupil, seconds=read(body).optional_integer("seconds", 1, LONGEST_OWN_SECONDS))
    store.edit_pupil(services().db, class_id, replace(pupil, name=clean_name(body.get("name", pupil.name))))
    return _refresh_rooms(class_id)


@blueprint.delete("/api/classes/<int:class_id>/pupils/<int:pupil_id>")
def delete_pupil(class_id: int, pupil_id: int) -> Json:
    profiles.delete(services(), _pupil(class_id, pupil_id).id)
    return _refresh_rooms(class_id)


@blueprint.post("/api/classes/<int:class_id>/rooms")
def open_room(class_id: int) -> Json:
    body, shared = json_body(), services()
    room = shared.rooms.create(
        read(body).choice("game", [game.name for game in shared.rooms.listed_games if game.own_screens]),
        current_device(),
        settings=read(body).mapping("settings"),
        key=request_key(body),
        by_owner=True,
        roster=store.get(shared.db, class_id).id,
    )
    return {"code": room.code, "url": url_for("rooms.page", code=room.code)}


def _class_name(body: Json) -> str:
    return clean_name(body.get("name"), "the class's name", MAX_CLASS_NAME)


def _pasted_names(body: Json) -> list[str]:
    return read_names(read(body).text("names", MAX_JSON_BYTES, least=0))


def _pupil(class_id: int, pupil_id: int) -> Pupil:
    db = services().db
    for pupil in store.pupils_of(db, store.get(db, class_id).id):
        if pupil.id == pupil_id:
            return pupil
    raise Refusal("That pupil is not in this class.", 404)


def _refresh_rooms(class_id: int) -> Json:
    """Send the changed list to the screens that are waiting in the class's rooms."""
    services().rooms.republish(store.room_codes(services().db, class_id))
    return {}
