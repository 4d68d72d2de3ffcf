"""Routes for the deck: its page, the cards' pictures, the pet, and the PDF.

The art is imported where it is used, so that the app starts without it.
"""

import io
from functools import lru_cache

from flask import Blueprint, Response, abort, render_template, request, send_file

from boards.pack import Picture
from common.errors import InputError
from games.zoomies.art.pet import PHOTO_SIZE, Pet, pet_name, pet_photo
from games.zoomies.rules.cards import CARDS, YOUR_PET
from games.zoomies.voice.spotter import can_listen, spoken_name
from games.zoomies.web.memory import memory
from games.zoomies.web.pets import forget_pet, keep_pet, pet_at, pet_of
from vision.loading import Pixels, flatten, load_picture
from webapp.guards import current_device
from webapp.inputs import Json, read
from webapp.room_routes import current_room
from webapp.services import services

MAX_PHOTO_BYTES = 50_000_000
PREVIEW_PIXELS = 3_000_000

blueprint = Blueprint("zoomies_deck", __name__)


@blueprint.get("/zoomies")
def page() -> str:
    from games.zoomies.art.scenes import scenes

    return render_template("zoomies/deck.html", scenes=scenes().items())


@blueprint.get("/zoomies/cards/<card_id>.svg")
def card(card_id: str) -> Response:
    """Return a card as SVG. With `?room=CODE`, YOUR PET is that room's and not this device's."""
    from games.zoomies.art.faces import BACK

    if card_id not in (*CARDS, BACK):
        abort(404)
    pet = Pet()
    if card_id == YOUR_PET.id:
        code = request.args.get("room")
        pet = pet_at(current_room(code)) if code else pet_of(services().db, current_device())
    response = Response(_drawn(card_id, pet), mimetype="image/svg+xml")
    response.headers["Cache-Control"] = "private, no-cache" if card_id == YOUR_PET.id else "max-age=86400"
    response.add_etag()
    response.make_conditional(request)
    return response


@blueprint.get("/zoomies/deck.pdf")
def pdf() -> Response:
    memory().heavy_requests.count_guest_request()
    printed = _printed(pet_of(services().db, current_device()), request.args.get("paper", "a4"))
    return send_file(io.BytesIO(printed), "application/pdf", True, "zoomies.pdf")


@blueprint.get("/api/zoomies/pet")
def pet() -> Json:
    from boards.art.fonts import warning_for  # The app starts without the art.

    kept = pet_of(services().db, current_device())
    return {
        "name": kept.name,
        "warning": warning_for(kept.name),
        "saved": kept != Pet(),
        "sounds_like": kept.sounds_like,
        "needs_spelling": can_listen() and not spoken_name(kept),
        "can_listen": can_listen(),
        "photo_shape": PHOTO_SIZE[0] / PHOTO_SIZE[1],
    }


@blueprint.post("/api/zoomies/pet")
def change_pet() -> Json:
    """Save the pet from a form of `name`, `sounds_like`, and perhaps a `photo` with its crop's `x`, `y` and
    `zoom`.
    """
    memory().heavy_requests.count_guest_request()
    request.max_content_length = MAX_PHOTO_BYTES
    db, form = services().db, request.form
    name, spelling = pet_name(form.get("name", "")), form.get("sounds_like", "").strip()
    photo = pet_of(db, current_device()).photo
    if "photo" in request.files:
        asked = {
            key: form.get(key, default, type=float) for key, default in (("x", 0.5), ("y", 0.5), ("zoom", 1))
        }
        crop = read(asked).number("x", 0, 1), read(asked).number("y", 0, 1), read(asked).number("zoom", 1, 10)
        photo = pet_photo(_uploaded(), crop)
    keep_pet(db, current_device(), Pet(name, photo, spelling and pet_name(spelling)))
    return pet()


@blueprint.delete("/api/zoomies/pet")
def remove_pet() -> Json:
    forget_pet(services().db, current_device())
    return pet()


@blueprint.post("/api/zoomies/photo")
def preview() -> Response:
    """Return the photograph upright and as a JPEG for the crop tool, since a browser cannot show every
    format.
    """
    from vision.camera.arrays import limit_area

    memory().heavy_requests.count_guest_request()
    request.max_content_length = MAX_PHOTO_BYTES
    picture = Picture.from_pixels(flatten(limit_area(_uploaded(), PREVIEW_PIXELS)[0]), photo=True)
    return Response(picture.data, mimetype=picture.media_type)


@lru_cache(maxsize=2 * len(CARDS))
def _drawn(card_id: str, pet: Pet) -> str:
    from games.zoomies.art.faces import face_svg

    return face_svg(card_id, pet)


@lru_cache(maxsize=2)
def _printed(pet: Pet, paper: str) -> bytes:
    from games.zoomies.art.printing import print_deck

    return print_deck(pet, paper).to_bytes()


def _uploaded() -> Pixels:
    if "photo" not in request.files:
        raise InputError("choose a photograph")
    file = request.files["photo"]
    return load_picture(file.read(), name=(file.filename or "the photograph")[-80:])
