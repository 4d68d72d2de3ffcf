"""Routes of the library page: making, importing, renaming, deleting, exporting and printing boards."""

import io
import unicodedata

from flask import Blueprint, Response, render_template, request, send_file

from boards.difficulty import DECK_SIZE
from boards.generator import DEFAULT_DENSITY, DEFAULT_THEME, DENSITIES, THEMES
from boards.grid import Grid
from common.errors import InputError
from webapp.guards import require_owner
from webapp.inputs import Json, clean_name, json_body, read
from webapp.jobs import Job
from webapp.library.editor import pack_editor
from webapp.library.intake import upload_manager
from webapp.library.job_list import job_list
from webapp.packs import erasing
from webapp.services import services

MAX_NAME_LENGTH = 80

blueprint = Blueprint("library", __name__)
blueprint.before_request(require_owner)


@blueprint.get("/library")
def page() -> str:
    return render_template(
        "library/library.html",
        themes=THEMES,
        densities=DENSITIES,
        theme=DEFAULT_THEME,
        density=DEFAULT_DENSITY,
    )


@blueprint.get("/api/library")
def entries() -> Json:
    return {
        "packs": [vars(entry) for entry in services().library.entries()],
        "deleted": [{**vars(entry), "days_left": days} for entry, days in services().library.deleted()],
        "jobs": job_list().listed(),
    }


@blueprint.delete("/api/library/jobs/<token>")
def dismiss(token: str) -> Json:
    job_list().dismiss(token)
    return {}


@blueprint.post("/api/library/generate")
def generate() -> Json:
    body, library = json_body(), services().library
    theme, density = read(body).choice("theme", THEMES), read(body).choice("density", DENSITIES)
    seed = read(body).optional_integer("seed", 0, 10**9)
    title = f"Making a board: {THEMES[theme].title}"
    return job_list().start(title, lambda job: {"pack": library.generate(seed, theme, density, job.report)})


@blueprint.post("/api/library/import")
def import_photographs() -> Json:
    with upload_manager().receiving("import") as received:
        board, cards, library = received.files["board"][0], received.files["cards"], services().library
        name, grid, crop = _name(), _grid(), "whole" not in request.form
        turn = int(read(request.form).choice("turn", ("0", "90", "180", "270"), default="0"))

        def work(job: Job) -> Json:
            from boards.importing.importer import import_game

            jpegs: dict[str, bytes] = {}
            pack = import_game(
                board,
                cards,
                name=name,
                grid=grid,
                turn=turn,
                crop=crop,
                board_parts=received.files["parts"],
                progress=job.report,
                keep=jpegs.__setitem__,
            )
            library.keep_photographs(pack_id := library.add(pack), jpegs)
            return _to_review(pack_id)

        return received.start(work, name)


@blueprint.post("/api/library/from-picture")
def from_picture() -> Json:
    from boards.from_picture import SIZES, Wishes, pack_from_picture

    with upload_manager().receiving("from-picture") as received:
        picture, library = received.files["picture"][0], services().library
        name, crop = _name(), "crop" in request.form
        most = request.form.get("most", "").strip() or str(DECK_SIZE)
        if not (most.isdecimal() and len(most) < 9):
            raise InputError("the number of cards must be a whole number")
        wishes = Wishes(int(most), read(request.form).choice("things", SIZES, default="any"))

        def work(job: Job) -> Json:
            pack = pack_from_picture(picture, name=name, crop=crop, wishes=wishes, progress=job.report)
            return _to_review(library.add(pack))

        return received.start(work, name)


@blueprint.post("/api/library/open")
def open_file() -> Json:
    with upload_manager().receiving("open") as received:
        file, library = received.files["pack"][0], services().library
        return received.start(lambda job: {"pack": library.import_file(file)})


@blueprint.post("/api/library/<pack_id>/rename")
def rename(pack_id: str) -> Json:
    name = clean_name(json_body().get("name"), limit=MAX_NAME_LENGTH)
    pack_editor().rename(pack_id, name)
    return {}


@blueprint.delete("/api/library/<pack_id>")
def delete(pack_id: str) -> Json:
    services().library.delete(pack_id)
    return {}


@blueprint.delete("/api/library/deleted/<pack_id>")
def erase(pack_id: str) -> Json:
    """Erase a deleted board for good, with the games on it. Repeating the request does nothing."""
    shared = services()
    if any(entry.id == pack_id for entry, _ in shared.library.deleted()):
        erasing.erase(shared, pack_id)
    return {}


@blueprint.post("/api/library/<pack_id>/restore")
def restore(pack_id: str) -> Json:
    services().library.restore(pack_id)
    return {}


@blueprint.get("/library/<pack_id>/export")
def export(pack_id: str) -> Response:
    library = services().library
    return _download(library.export(pack_id), library.get(pack_id).name, ".zoomin.zip", "application/zip")


@blueprint.post("/api/library/<pack_id>/print")
def print_pdf(pack_id: str) -> Json:
    from boards.printing import PAPERS
    from boards.printing.pack_pdf import ALL_PARTS, PARTS, print_pack

    body, pack, editor = json_body(), services().library.get(pack_id), pack_editor()
    paper, poster = read(body).choice("paper", PAPERS), body.get("poster") is True
    width = None if body.get("width") is None else read(body).number("width")
    wanted = body.get("parts", list(PARTS))
    parts = [part for part in ALL_PARTS if isinstance(wanted, list) and part in wanted]

    def work(job: Job) -> Json:
        document = print_pack(pack, paper=paper, poster=poster, width=width, parts=parts, progress=job.report)
        token = editor.keep_pdf(pack.name, document.to_bytes())
        return {
            "pdf": f"/library/pdf/{token}",
            "name": pack.name,
            "pages": document.pdf.pages_count,
            "ruler": document.has_ruler,
            "warning": document.warning,
        }

    return job_list().start(f"Making the PDF: {pack.name}", work)


@blueprint.get("/library/pdf/<token>")
def download_pdf(token: str) -> Response:
    name, data = pack_editor().pdf(token)
    return _download(data, name, ".pdf", "application/pdf")


def _to_review(pack_id: str) -> Json:
    return {"pack": pack_id, "review": f"/library/{pack_id}"}


def _name() -> str | None:
    typed = request.form.get("name", "").strip()
    return clean_name(typed, limit=MAX_NAME_LENGTH) if typed else None


def _grid() -> Grid | None:
    typed = request.form.get("grid", "").strip()
    return Grid.parse(typed) if typed else None


def _download(data: bytes, name: str, suffix: str, media_type: str) -> Response:
    # Marks and joiners are kept, because many writing systems need them.
    kept = (c if unicodedata.category(c)[0] in "LMN" or c in "_-\u200c\u200d" else " " for c in name)
    plain = " ".join("".join(kept).split())[:MAX_NAME_LENGTH] or "board"
    return send_file(io.BytesIO(data), media_type, as_attachment=True, download_name=plain + suffix)
