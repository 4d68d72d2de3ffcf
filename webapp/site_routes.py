"""Routes that belong to no game: home, rules, credits, the HTTPS notice, QR codes and job progress."""

import io

import segno
from flask import Blueprint, Response, abort, render_template, request

from common.errors import InputError
from webapp.guards import current_device, is_owner
from webapp.inputs import Json
from webapp.services import services

MAX_QR_LENGTH = 300

blueprint = Blueprint("site", __name__)


@blueprint.app_context_processor
def navigation() -> Json:
    current_device()  # Set the cookie with the page, so that all its requests have the same device id.
    owner = is_owner()
    shown = [link for link in services().links if owner or not link.owner_only]
    return {"links": sorted(shown, key=lambda link: link.order), "is_owner": owner}


@blueprint.get("/")
def home() -> str:
    shared, owner = services(), is_owner()
    return render_template(
        "home.html",
        games=shared.rooms.listed_games,
        games_by_name=shared.rooms.games,
        unfinished=shared.rooms.unfinished(current_device(), owner),
        warning=shared.db.warning if owner else None,
    )


@blueprint.get("/rules")
@blueprint.get("/rules/<name>")
def rules(name: str | None = None) -> str:
    games = [game for game in services().rooms.listed_games if game.rules_template]
    game = next((game for game in games if name in (None, game.name)), None) or abort(404)
    return render_template(game.rules_template, game=game, games=games)


@blueprint.get("/about")
def about() -> str:
    return render_template("about.html")


@blueprint.get("/secure")
def secure() -> str:
    """Explain the browser's certificate warning, and link to `next` over HTTPS."""
    path = request.args.get("next", "/")
    origin = services().network.secure_url
    return render_template("secure.html", target=origin and origin + (path if path[:1] == "/" else "/"))


@blueprint.get("/api/qr.svg")
def qr_code() -> Response:
    text = request.args.get("text", "")
    if not 0 < len(text) <= MAX_QR_LENGTH:
        raise InputError(f"a QR code takes 1 to {MAX_QR_LENGTH} characters")
    picture = io.BytesIO()
    segno.make_qr(text).save(picture, kind="svg", border=3, light="white", omitsize=True)
    return Response(picture.getvalue(), mimetype="image/svg+xml")


@blueprint.get("/api/jobs/<job_id>")
def job(job_id: str) -> Json:
    return services().jobs.get(job_id).to_json()
