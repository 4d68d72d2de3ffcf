"""Locating a card's illustration on the board, with any doubts, or the reason why it is not found."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import cv2
import numpy as np

from boards.grid import Grid
from boards.importing.card_finder import SeenCard
from boards.importing.illustration import without_ground
from boards.importing.inks import ink_gaps
from boards.importing.light import is_blurred
from boards.pack import Place
from common.errors import InputError
from vision.camera.arrays import limit_side, project, size_of
from vision.cards.straightening import homography_onto, rectangle, straighten
from vision.loading import Pixels
from vision.matching import Match, Matcher
from vision.matching.candidate import TOO_PLAIN

ENOUGH_TO_GIVE_UP = 24
_SMALLEST_ON_BOARD = 28
_SHARES_OF_BOARD = (0.013, 0.25)
# A card with no frame may be of another kind of game, whose board shows whole cards.
_LARGEST_UNFRAMED = 0.9
_SURE_SCORE, _CLEAR_LEAD = 0.8, 0.3
# Two of a row of three shapes fit, with the third taken for covered.
_WHOLE_SCORE, _WHOLE_VISIBLE = 0.75, 0.75
# Look-alikes share their outlines, so a cut-out must agree more closely.
_CLEAN_SCORE = 0.9
# Another spot that scores within the first of these is a copy; within the second, a reason to look.
# The second widens as the best score falls, since noise then decides more.
_COPY_GAP, _RIVAL_GAP = 0.012, 0.02
# A loose picture may have been cut from one copy, which then fits far better than the others.
_LOOSE_COPY_GAP = 0.05
_CLOSE_GAP = 0.05  # A printed zone may choose between spots whose scores are this close.
# Between these, a thin line may be in the same ink: a camera blurs its colour, and purple comes out navy.
_SAME_INK_DEGREES, _OTHER_INK_DEGREES = 35, 55
_OTHER_FILL_TIMES = 2.7
_SAME_SHAPE, _MOST_SHAPES = 0.85, 10
_MIDDLE, _HALVES = (0.17, 0.17, 0.83, 0.83), ((0.08, 0.11, 0.92, 0.5), (0.08, 0.5, 0.92, 0.89))
_WHITE = 205

WEAK = "Its picture agrees only roughly with the board here."
TINTED = "Its colours differ a little from the board's here."
RIVAL = "Another spot on the board looks much the same."
COPIES = "It seems to be on the board more than once. Every copy counts."
PART = "Only a part of its picture could be matched."
OTHER_ZONE = "The number printed on it is not that of this zone."
NOT_THERE = "Its picture was not found on this board."
BLANK = "Its picture is blank: there is nothing to match on."
TOO_BLURRED = "It is too blurred to be found: photograph it again."
GLARE = "Glare hides its picture: photograph it again from another side."
TOO_SMALL = "It is too small in the photograph: come closer, with fewer cards."
HIDDEN = "It is partly covered, or partly outside the photograph."


@dataclass(frozen=True, eq=False)
class Location:
    """A card's places and the `rivals` that came close. `remarks` are doubts, or why it has no place."""

    picture: Pixels
    places: tuple[Place, ...]
    remarks: tuple[str, ...]
    quarter_turns: int = 0
    rivals: tuple[Place, ...] = ()
    candidates: tuple[Place, ...] = ()
    """The places to offer for a puzzle's target that has no sure one."""

    def upright(self) -> "Location":
        """Return the location with its picture turned by quarters to stand as on the board."""
        quarters = round(self.places[0].angle / 90) if self.places else 0
        places, rivals = (
            tuple(turned_place(p, quarters) for p in some) for some in (self.places, self.rivals)
        )
        picture = np.ascontiguousarray(np.rot90(self.picture, quarters))
        return Location(picture, places, self.remarks, quarters, rivals)

    def in_zone(self, zone: int, grid: Grid, size: tuple[int, int]) -> "Location":
        """Return the location as the zone printed on the card confirms, corrects or contradicts it."""

        def is_there(place: Place) -> bool:
            # The printer may have counted a picture that lies on a line to either side.
            near = np.add(place.corners, (place.x, place.y)) / 2
            return any(grid.zone_of(x, y, *size) == zone for x, y in [(place.x, place.y), *near])

        if not self.places:
            return self
        if there := [place for place in self.places if is_there(place)]:
            places = (*there, *(place for place in self.places if place not in there))
            is_settled = not any(map(is_there, self.rivals))
            remarks = tuple(remark for remark in self.remarks if remark != RIVAL or not is_settled)
            return replace(self, places=places, remarks=remarks)
        if there := [place for place in self.rivals if is_there(place)]:
            return replace(self, places=(there[0],), remarks=tuple(dict.fromkeys((*self.remarks, RIVAL))))
        return replace(self, remarks=(*self.remarks, OTHER_ZONE))


class Locator:
    def __init__(self, board: Pixels) -> None:
        self._board = board
        self._matcher = Matcher(board)

    def locate(self, card: SeenCard) -> Location:
        if card.is_loose:
            return self._locate_loose(card)
        tries: list[Location] = []
        for picture in card.pictures:
            tries.append(self._locate(card, picture))
            if tries[-1].places and not {PART, WEAK} & set(tries[-1].remarks):
                return tries[-1]
        return next((location for location in tries if location.places), tries[-1])

    def _locate(self, card: SeenCard, picture: Pixels) -> Location:
        matches: list[Match] = []
        doubts: tuple[str, ...] = ()
        for sought, its_doubts in _versions(card, picture):
            found = self._search(sought, is_framed=card.in_framed_deck)
            if found and (not matches or found[0].score > matches[0].score):
                matches, doubts = found, its_doubts
            if matches and matches[0].visible > _WHOLE_VISIBLE:
                break
        is_cut_out = picture.shape[2] == 4
        if not matches and is_cut_out and card.in_framed_deck and not (card.is_partial or card.is_odd):
            matches, doubts = self._clear_leader(_without_paper(picture)), (WEAK,)
        if is_cut_out and matches and matches[0].score < _CLEAN_SCORE:
            again = self._search_near(_without_paper(picture), matches[0])
            matches[0] = max([matches[0], *again], key=lambda match: match.score)
        if is_cut_out and not card.in_framed_deck:
            matches = _whole_copies(picture, [*self._on_sheets(picture), *matches])
            matches, of_ink = self._in_its_ink(picture, matches)
            doubts += of_ink
        if matches:
            at = _located(picture, matches, doubts).upright()
            return replace(at, picture=self._out_of_shadow(at.picture, at.places[0]))
        return Location(picture, (), (_reason(card, picture),))

    def _locate_loose(self, card: SeenCard) -> Location:
        """Locate a picture that came as a file. It is kept as it is, and sought without its background."""
        picture = card.pictures[0]
        cut_out = without_ground(picture) if picture.shape[2] == 3 else None
        sought = picture if cut_out is None else cut_out
        matches = self._search(sought, is_framed=False)
        doubts: tuple[str, ...] = ()
        if cut_out is not None:
            # A dark figure in shade has hardly any detail but its outline.
            matches = matches or self._search(_on_paper(cut_out), is_framed=False)
            matches = _whole_copies(cut_out, [*matches, *self._search(picture, is_framed=False)])
            matches, doubts = self._in_its_ink(cut_out, matches)
        if matches:
            return replace(_located(sought, matches, doubts, _LOOSE_COPY_GAP), picture=picture)
        return Location(picture, (), (_reason(card, picture),))

    def _on_sheets(self, cut_out: Pixels) -> list[Match]:
        """Return the places where the board shows the drawing's shape on plain paper, as its card does.

        Places that the matcher refuses count too. Fine hatching makes another moiré in every photograph, so
        a true place can be refused for as little as another rounding in OpenCV.
        """
        if (cut_out[..., 3] < 10).sum() < 16:
            return []
        paper = np.median(cut_out[cut_out[..., 3] < 10][:, :3], axis=0)
        margin = max(cut_out.shape) // 16 + 1
        sheet = np.full((cut_out.shape[0] + 2 * margin, cut_out.shape[1] + 2 * margin, 3), paper, np.uint8)
        sheet[margin:-margin, margin:-margin] = cut_out[..., :3]
        drawing = rectangle(*size_of(cut_out)) + margin

        def within_margin(match: Match) -> Match:
            pose = homography_onto(np.array(match.corners), *size_of(sheet))
            first, second, third, fourth = ((x, y) for x, y in project(pose, drawing).tolist())
            return replace(match, corners=(first, second, third, fourth))

        scales = self._scales(sheet, is_framed=False)
        try:
            places = self._matcher.candidates(sheet, _MOST_SHAPES, scales=scales, min_score=_SAME_SHAPE)
        except InputError:
            return []
        return [within_margin(match) for match in places if self._is_on_board(match)]

    def _in_its_ink(self, cut_out: Pixels, matches: list[Match]) -> tuple[list[Match], tuple[str, ...]]:
        """Return the matches that have the drawing's ink and fill, and a doubt if none clearly has."""
        gaps = {match: ink_gaps(cut_out, self._board, np.array(match.corners)) for match in matches}
        hues = {match: hue for match, (hue, fill) in gaps.items() if fill < _OTHER_FILL_TIMES}
        same = [match for match, hue in hues.items() if hue < _SAME_INK_DEGREES]
        if same or not _is_line_drawing(cut_out):
            return same, ()
        return [match for match, hue in hues.items() if hue < _OTHER_INK_DEGREES], (TINTED,)

    def is_too_large(self, place: Place, share: float = 0.15) -> bool:
        return cv2.contourArea(np.array(place.corners, np.float32)) > share * math.prod(self._board.shape[:2])

    def shows_board(self, photo: Pixels) -> bool:
        """Return whether a picture among the cards shows the board, or a sheet of it."""
        height, width = photo.shape[:2]
        patch = photo[height // 5 : height * 9 // 20, width // 5 : width * 9 // 20]
        scale = max(self._board.shape) / max(photo.shape)
        try:
            match = self._matcher.find(patch, scales=(0.35 * scale, 2 * scale))
        except InputError:
            return False
        # A lone card's figure is found on the board too, but the paper round it is not.
        return match is not None and match.score > _WHOLE_SCORE

    def _search(self, picture: Pixels, *, is_framed: bool) -> list[Match]:
        try:
            matches = self._matcher.find_all(picture, scales=self._scales(picture, is_framed=is_framed))
        except InputError:
            return []
        return list(filter(self._is_on_board, matches))

    def _clear_leader(self, picture: Pixels) -> list[Match]:
        """Return a close fit that leads by far, if the matcher doubts it but sees nothing that differs."""
        try:
            found = self._matcher.candidates(picture, 2, scales=self._scales(picture, is_framed=True))
        except InputError:
            return []
        least = max([_SURE_SCORE, *(rival.score + _CLEAR_LEAD for rival in found[1:])])
        return [best for best in found[:1] if best.reason in (None, TOO_PLAIN) and best.score > least]

    def _scales(self, picture: Pixels, *, is_framed: bool) -> tuple[float, float]:
        smallest, largest = _SHARES_OF_BOARD if is_framed else (_SHARES_OF_BOARD[0], _LARGEST_UNFRAMED)
        side, board_side = max(size_of(picture)), max(size_of(self._board))
        return max(smallest * board_side, _SMALLEST_ON_BOARD) / side, largest * board_side / side

    def _is_on_board(self, match: Match) -> bool:
        return 0 <= match.x < self._board.shape[1] and 0 <= match.y < self._board.shape[0]

    def _search_near(self, picture: Pixels, near: Match) -> list[Match]:
        reach = 0.1 * max(picture.shape[:2]) * near.scale
        region = (near.x - reach, near.y - reach, near.x + reach, near.y + reach)
        try:
            again = self._matcher.find(picture, scales=(near.scale * 0.95, near.scale * 1.05), region=region)
        except InputError:
            return []
        return [again] if again else []

    def _out_of_shadow(self, picture: Pixels, place: Place) -> Pixels:
        """Return the picture as bright as the board shows it, but in its own colours."""
        small = limit_side(picture, 48)
        seen = straighten(self._board, np.array(place.corners), *size_of(small))
        solid = small[..., 3] > 127 if small.shape[2] == 4 else np.ones(small.shape[:2], bool)
        if not solid.any():
            return picture
        ours = small[solid][:, :3]
        brightest = 255 / (np.percentile(ours.max(axis=1), 95) + 1)
        gain = max(min((seen[solid].mean() + 8) / (ours.mean() + 8), brightest, 2.5), 1)
        return np.asarray(
            cv2.transform(picture, np.diag([gain, gain, gain, 1][: picture.shape[2]])), np.uint8
        )


def _located(
    picture: Pixels, matches: list[Match], doubts: tuple[str, ...], copy_gap: float = _COPY_GAP
) -> Location:
    """Return the best match and its copies as a location, with any doubts that the scores raise."""
    best = matches[0]
    copies = [match for match in matches if match.score > best.score - copy_gap]
    others = [match for match in matches if match not in copies]
    is_weak = best.reason or best.score < (_CLEAN_SCORE if picture.shape[2] == 4 else _SURE_SCORE)
    if is_weak and WEAK not in doubts:
        doubts += (WEAK,)
    if len(copies) > 1:
        doubts += (COPIES,)
    elif any(match.score > best.score - _RIVAL_GAP - (1 - best.score) / 2 for match in others):
        doubts += (RIVAL,)
    rivals = (Place.from_match(match) for match in others if match.score > best.score - _CLOSE_GAP)
    return Location(picture, tuple(map(Place.from_match, copies)), doubts, 0, tuple(rivals))


def _whole_copies(cut_out: Pixels, found: list[Match]) -> list[Match]:
    """Return the distinct matches, without those that are part of a longer row of the same shapes."""

    def lengths_apart(match: Match, other: Match) -> float:
        return math.dist((match.x, match.y), (other.x, other.y)) / max(size_of(cut_out)) / match.scale

    matches: list[Match] = []
    for match in sorted(found, key=lambda match: -match.score):
        is_whole = match.score > _WHOLE_SCORE and match.visible > _WHOLE_VISIBLE
        if is_whole and all(lengths_apart(match, other) > 0.2 for other in matches):
            matches.append(match)

    def is_in_row(match: Match) -> bool:
        peers = (other for other in matches if other is not match and other.score > match.score - 0.1)
        return any(lengths_apart(match, other) < 0.8 for other in peers)

    return [match for match in matches if not is_in_row(match)]


def turned_place(place: Place, quarters: int) -> Place:
    """Return the same place for a picture that has been turned anticlockwise by so many quarters."""
    shift = quarters % 4
    angle = round((place.angle - 90 * quarters + 180) % 360 - 180, 2)
    return replace(place, corners=place.corners[shift:] + place.corners[:shift], angle=angle)


def _is_line_drawing(cut_out: Pixels) -> bool:
    drawing = cut_out[..., 3] > 127
    return bool((drawing & (cut_out[..., :3].min(axis=2) > _WHITE)).sum() > drawing.sum() / 2)


def _without_paper(cut_out: Pixels) -> Pixels:
    """Return the cut-out with its white made transparent, since that may be a gap in the drawing."""
    white = cv2.dilate((cut_out[..., :3].min(axis=2) > _WHITE).astype(np.uint8), np.ones((3, 3), np.uint8))
    return np.dstack([cut_out[..., :3], cut_out[..., 3] * (1 - white)]).astype(np.uint8)


def _on_paper(cut_out: Pixels) -> Pixels:
    """Return the cut-out with a rim of its paper, so that its outline has two sides."""
    side = max(cut_out.shape) // 20 * 2 + 1
    rim = cv2.dilate(cut_out[..., 3], cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (side, side)))
    return np.dstack([cut_out[..., :3], rim]).astype(np.uint8)


def _versions(card: SeenCard, picture: Pixels) -> Iterator[tuple[Pixels, tuple[str, ...]]]:
    """Yield the versions of a picture to search for in turn, each with the doubts that its match raises."""
    yield picture, (HIDDEN,) * card.is_partial
    # A search that finds nothing is slow, so only what is surely a card gets more.
    if card.is_partial or card.is_odd:
        return
    if picture.shape[2] == 4:
        yield _without_paper(picture), ()
        if card.in_framed_deck:
            yield _on_paper(picture), (WEAK,)
        return
    # A badge or glare may spoil the whole and leave the middle good. A trading card has text in one half.
    for left, top, right, bottom in (_MIDDLE,) if card.in_framed_deck else (_MIDDLE, *_HALVES):
        height, width = picture.shape[:2]
        alpha = np.zeros((height, width), np.uint8)
        alpha[round(top * height) : round(bottom * height), round(left * width) : round(right * width)] = 255
        yield np.dstack([picture, alpha]), (PART,)


def _reason(card: SeenCard, picture: Pixels) -> str:
    if card.is_partial:
        return HIDDEN
    if cv2.contourArea(card.quad) < 110**2 and not card.is_loose:
        return TOO_SMALL
    colours = picture[..., :3][picture[..., 3] > 127] if picture.shape[2] == 4 else picture.reshape(-1, 3)
    if colours.std(axis=0).max() < 6:
        return BLANK
    if card.is_loose:
        return NOT_THERE
    if card.in_framed_deck and (colours.min(axis=1) > 250).mean() > 0.4:
        return GLARE
    return TOO_BLURRED if is_blurred(card.portrait, 250) else NOT_THERE
