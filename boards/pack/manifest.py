"""Converts between a `Pack` and its `pack.json`."""

import json
import re
from collections.abc import Callable, Mapping
from dataclasses import asdict

from boards.grid import Box, Grid
from boards.pack.model import COLOURS, YELLOW_KINDS, Card, Pack, Place, Puzzle
from boards.pack.picture import Picture
from common.errors import InputError
from common.fields import Fields

MANIFEST = "pack.json"
FORMAT_VERSION = 1
MAX_CARDS = 2000
MAX_NAME_LENGTH = 200
MAX_NUMBER = 999_999  # of a card or a zone
_EXTRA_NAME = re.compile(r"[a-z0-9][a-z0-9_-]{0,60}(\.[a-z0-9]{1,8}){0,2}")


def pack_files(pack: Pack, moved: Mapping[str, str] | None = None) -> dict[str, bytes]:
    """Return the pack's files by path, the manifest last. `moved` maps usual paths to other ones."""
    files: dict[str, bytes] = {}

    def stored(usual_path: str, data: bytes) -> str:
        path = (moved or {}).get(usual_path, usual_path)
        files[path] = data
        return path

    manifest = {
        "format": FORMAT_VERSION,
        "name": pack.name,
        "board": stored(f"board{pack.board.suffix}", pack.board.data),
        "grid": asdict(pack.grid),
        "credits": pack.credits,
        "extras": [
            {"name": name, "file": stored(f"extras/{name}", data)} for name, data in pack.extras.items()
        ],
        "cards": [
            {
                "id": card.id,
                "name": card.name,
                "picture": stored(f"cards/{card.id:03}{card.picture.suffix}", card.picture.data),
                "colour": card.colour,
                "yellow_kind": card.yellow_kind,
                "zone": card.zone,
                "difficulty": card.difficulty,
                "places": [asdict(place) for place in card.places],
            }
            for card in pack.cards
        ],
    }
    if pack.puzzle:
        key = [{"id": number, "box": box} for number, box in pack.puzzle.key.items()]
        manifest["puzzle"] = {"scene": pack.puzzle.scene, "key": key}
    files[MANIFEST] = json.dumps(manifest, indent=1).encode()
    # What could not be read back is never written.
    parse_pack(open_manifest(files[MANIFEST]), lambda _: pack.board, files.__getitem__)
    return files


def open_manifest(data: bytes) -> Fields:
    """Parse `pack.json`, and refuse a format that this release does not know."""
    manifest = Fields.parse(data, MANIFEST, InputError)
    version = manifest.integer("format", 1)
    if version > FORMAT_VERSION:
        raise InputError(
            f"the pack is in the newer format {version}, and this zoomin reads format {FORMAT_VERSION}: "
            "update zoomin"
        )
    return manifest


def picture_paths(manifest: Fields) -> list[str]:
    cards = manifest.objects("cards", MAX_CARDS)
    return [manifest.text("board"), *(card.text("picture") for card in cards)]


def extra_paths(manifest: Fields) -> dict[str, str]:
    paths = {}
    for extra in manifest.objects("extras") if manifest.has("extras") else []:
        if not _EXTRA_NAME.fullmatch(extra.text("name")):
            raise extra.invalid("name", "a plain lower-case file name")
        paths[extra.text("name")] = extra.text("file")
    return paths


def parse_pack(manifest: Fields, picture: Callable[[str], Picture], file: Callable[[str], bytes]) -> Pack:
    """Build the pack, fetching its pictures and other files by their paths."""
    board, grid = picture(manifest.text("board")), _parse_grid(manifest.nested("grid"))
    cards: dict[int, Card] = {}
    for entry in manifest.objects("cards", MAX_CARDS):
        card = _parse_card(entry, picture, board, grid)
        if card.id in cards:
            raise entry.invalid("id", "different from every other card's")
        cards[card.id] = card
    return Pack(
        name=manifest.text("name", MAX_NAME_LENGTH, least=0),
        board=board,
        grid=grid,
        cards=tuple(cards.values()),
        credits=manifest.texts("credits", 50) if manifest.has("credits") else (),
        extras={name: file(path) for name, path in extra_paths(manifest).items()},
        puzzle=_parse_puzzle(manifest.nested("puzzle"), board) if manifest.has("puzzle") else None,
    )


def _parse_puzzle(puzzle: Fields, board: Picture) -> Puzzle:
    entries = puzzle.objects("key", MAX_CARDS) if puzzle.has("key") else []
    key = {entry.integer("id", 0, MAX_NUMBER): _parse_box(entry, "box", board) for entry in entries}
    return Puzzle(_parse_box(puzzle, "scene", board), key)


def _parse_box(fields: Fields, name: str, board: Picture) -> Box:
    box = Box(*fields.numbers(name, 4))
    if not (0 <= box.left < box.right <= board.width and 0 <= box.top < box.bottom <= board.height):
        raise fields.invalid(name, "the left, top, right and bottom of a box on the board")
    return box


def _parse_grid(grid: Fields) -> Grid:
    numbers = grid.integers("numbers", MAX_NUMBER) if grid.has("numbers") else ()
    return Grid(grid.integer("columns", 0, MAX_NUMBER), grid.integer("rows", 0, MAX_NUMBER), numbers)


def _parse_card(card: Fields, picture: Callable[[str], Picture], board: Picture, grid: Grid) -> Card:
    colour = card.choice("colour", COLOURS)
    if card.integer("zone", 0, MAX_NUMBER) not in grid.numbers:
        raise card.invalid("zone", f"a zone of the {grid} grid")
    return Card(
        id=card.integer("id", 0, MAX_NUMBER),
        picture=picture(card.text("picture")),
        colour=colour,
        zone=card.integer("zone", 0, MAX_NUMBER),
        places=tuple(parse_place(place, board) for place in card.objects("places", 1000, least=1)),
        yellow_kind=card.choice("yellow_kind", YELLOW_KINDS) if colour == "yellow" else None,
        difficulty=card.number("difficulty", 0, 1) if card.has("difficulty") else None,
        name=card.text("name", MAX_NAME_LENGTH, least=0) if card.has("name") else None,
    )


def parse_place(place: Fields, board: Picture) -> Place:
    return Place(
        x=place.number("x", -1, board.width),
        y=place.number("y", -1, board.height),
        corners=place.corners("corners"),
        angle=place.number("angle", -360, 360),
        scale=place.number("scale", 0, 1000),
        score=place.number("score", 0, 1),
    )
