"""Routes by which the owner invites a phone, and the phone sends its photographs."""

from flask import Blueprint, abort, render_template, url_for

from webapp.guards import owner_only
from webapp.inputs import Json
from webapp.library.intake import PHONE_FORMS, Invitation, upload_manager
from webapp.services import services

blueprint = Blueprint("phone", __name__)


@blueprint.get("/api/library/phone/<form>")
@owner_only
def invitation(form: str) -> Json:
    return _describe(upload_manager().invitation(_known(form)))


@blueprint.post("/api/library/phone/<form>")
@owner_only
def invite(form: str) -> Json:
    return _describe(upload_manager().invite(_known(form)))


@blueprint.delete("/api/library/phone/<form>")
@owner_only
def withdraw(form: str) -> Json:
    upload_manager().withdraw(_known(form))
    return _describe(None)


@blueprint.get("/send/<token>")
def page(token: str) -> str:
    return render_template("library/send.html", token=token, received=upload_manager().admit(token).counts())


@blueprint.post("/api/send/<token>")
def send(token: str) -> Json:
    uploads = upload_manager().admit(token)
    uploads.receive()
    return {"received": uploads.counts()}


def _known(form: str) -> str:
    return form if form in PHONE_FORMS else abort(404)


def _describe(found: Invitation | None) -> Json:
    """Return an invitation as JSON. `link` is None if there is none, or if phones cannot reach the app."""
    origin = services().network.lan_url
    return {
        "link": origin + url_for(".page", token=found.token) if found and origin else None,
        "received": found.uploads.counts() if found else {},
    }
