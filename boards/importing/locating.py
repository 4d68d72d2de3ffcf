"""Where a card's illustration lies on the board, how sure that is, or why it is not known."""

import math
from dataclasses import dataclass, replace
from functools import partial

import cv2
import numpy as np

from boards.grid import Grid
from boards.importing.card_finder import SeenCard
from boards.importing.illustration import without_ground
from boards.importing.light import is_blurred
from boards.importing.likeness import board_view, print_gaps, worst_difference
from boards.pack import Place
from common.errors import InputError
from vision.camera.arrays import project, size_of
from vision.cards.straightening import rectangle
from vision.loading import Pixels
from vision.matching import Match, Matcher

_SMALLEST_ON_BOARD = 28
_SHARES_OF_BOARD = (0.013, 0.25)
# A card with no frame may be of another kind of game, whose board shows whole cards.
_LARGEST_UNFRAMED = 0.9
_SURE_SCORE = 0.8
# Two of a row of three shapes fit, with the third taken for covered.
_WHOLE_SCORE, _WHOLE_VISIBLE = 0.75, 0.75
# Look-alikes share their outlines, so a cut-out must agree more closely.
_CLEAN_SCORE = 0.9
# Another spot that scores within the first of these is a copy; within the second, a reason to look.
# The second widens as the best score falls, since noise then decides more.
_COPY_GAP, _RIVAL_GAP = 0.012, 0.02
# A loose picture may have been cut from one copy, which then fits far better than the others.
_LOOSE_COPY_GAP = 0.05
# Among spots whose scores are this close, the worst patch decides, if it differs by so many more levels.
_CLOSE_GAP, _CLEAR_DIFFERENCE = 0.05, 25
_GROSS_DIFFERENCE = 100
# Between these, a thin line may be in the same ink: a camera blurs its colour, and purple comes out navy.
_SAME_INK_DEGREES, _OTHER_INK_DEGREES = 35, 55
_OTHER_FILL_TIMES = 2.7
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
    """With no `places`, `remarks` holds the reason; with some, any doubts. `rivals` came close."""

    picture: Pixels
    places: tuple[Place, ...]
    remarks: tuple[str, ...]
    quarter_turns: int = 0
    rivals: tuple[Place, ...] = ()

    def upright(self) -> "Location":
        """Turned by quarters to stand as on the board."""
        quarters = round(self.places[0].angle / 90) if self.places else 0
        places, rivals = (tuple(_turned(p, quarters) for p in some) for some in (self.places, self.rivals))
        picture = np.ascontiguousarray(np.rot90(self.picture, quarters))
        return Location(picture, places, self.remarks, quarters, rivals)

    def in_zone(self, zone: int, grid: Grid, size: tuple[int, int]) -> "Location":
        """Settled, or put in doubt, by the zone that is printed on the card."""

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
        doubts: tuple[str, ...] = (HIDDEN,) if card.is_partial else ()
        is_cut_out = picture.shape[2] == 4
        search = partial(self._search, is_framed=card.in_framed_deck)
        matches = search(picture)
        if is_cut_out and len(matches) > 1 and matches[1].score > matches[0].score - _RIVAL_GAP:
            # The bare lines of a white drawing fit many outlines; with their paper they fit few.
            clean = [match for match in search(_on_paper(picture)) if match.score > _CLEAN_SCORE]
            matches = clean or matches
        if is_cut_out and matches and matches[0].score < _CLEAN_SCORE:
            # White inside a drawing may be a gap that the board shows through.
            again = self._search_near(_without_paper(picture), matches[0])
            matches[0] = max([matches[0], *again], key=lambda match: match.score)
        # A search that finds nothing is slow, so only what is surely a card gets more.
        if not (matches or card.is_partial or card.is_odd):
            if is_cut_out:
                matches = search(_without_paper(picture))
                if not matches:
                    matches, doubts = search(_on_paper(picture)), (WEAK,)
            else:
                # A badge or a patch of glare may spoil the whole and leave the middle good.
                matches, doubts = search(_middle(picture)), (PART,)
        if is_cut_out and not card.in_framed_deck:
            on_sheets = self._on_sheets(picture, matches)
            matches, of_ink = self._true_copies(picture, [*matches, *on_sheets])
            if matches and matches[0] in on_sheets:
                doubts = tuple(doubt for doubt in doubts if doubt != WEAK)
            doubts += of_ink
        if matches:
            found = self._located(picture, matches, doubts).upright()
            return replace(found, picture=self._out_of_shadow(found.picture, found.places[0]))
        return Location(picture, (), (_reason(card, picture),))

    def _locate_loose(self, card: SeenCard) -> Location:
        """The picture stays as it came. Its ground is left out of the search, as neighbours intrude."""
        picture = card.pictures[0]
        cut_out = without_ground(picture) if picture.shape[2] == 3 else None
        sought = picture if cut_out is None else cut_out
        matches = self._search(sought, is_framed=False)
        doubts: tuple[str, ...] = ()
        if cut_out is not None:
            # A dark figure in shade has hardly any detail but its outline.
            matches = matches or self._search(_on_paper(cut_out), is_framed=False)
            matches, doubts = self._true_copies(cut_out, [*matches, *self._search(picture, is_framed=False)])
        if matches:
            return replace(self._located(sought, matches, doubts, _LOOSE_COPY_GAP), picture=picture)
        return Location(picture, (), (_reason(card, picture),))

    def _on_sheets(self, cut_out: Pixels, near: list[Match]) -> list[Match]:
        """Where the drawing lies on plain paper, as on its card: at the size of `near`, if there is any.

        A search for a cut-out stops at the first shape that fits, and sees little in a plain or hatched one.
        """
        if (cut_out[..., 3] < 10).sum() < 16:
            return []
        paper = np.median(cut_out[cut_out[..., 3] < 10][:, :3], axis=0)
        margin = max(cut_out.shape) // 16 + 1
        sheet = np.full((cut_out.shape[0] + 2 * margin, cut_out.shape[1] + 2 * margin, 3), paper, np.uint8)
        sheet[margin:-margin, margin:-margin] = cut_out[..., :3]
        scales = (0.8 * near[0].scale, 1.25 * near[0].scale) if near else self._scales(sheet, is_framed=False)
        drawing = rectangle(*size_of(cut_out)) + margin

        def within_margin(match: Match) -> Match:
            pose = cv2.getPerspectiveTransform(
                rectangle(*size_of(sheet)), np.array(match.corners, np.float32)
            )
            first, second, third, fourth = ((x, y) for x, y in project(pose, drawing).tolist())
            return replace(match, corners=(first, second, third, fourth))

        return [within_margin(match) for match in self._on_board(sheet, scales)]

    def _true_copies(self, cut_out: Pixels, found: list[Match]) -> tuple[list[Match], tuple[str, ...]]:
        """Without the same shape in another ink or shading, and the parts of a longer row of such shapes.

        Also the doubt, if none is clearly in the same ink.
        """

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

        alone = [match for match in matches if not is_in_row(match)]
        gaps = {match: print_gaps(self._board, cut_out, Place.from_match(match)) for match in alone}
        inks = {match: ink for match, (ink, fill) in gaps.items() if fill < _OTHER_FILL_TIMES}
        same = [match for match, ink in inks.items() if ink < _SAME_INK_DEGREES]
        if same or not _is_line_drawing(cut_out):
            return same, ()
        return [match for match, ink in inks.items() if ink < _OTHER_INK_DEGREES], (TINTED,)

    def is_too_large(self, place: Place) -> bool:
        return cv2.contourArea(np.array(place.corners, np.float32)) > 0.15 * math.prod(self._board.shape[:2])

    def shows_board(self, photo: Pixels) -> bool:
        """Whether a picture among the cards' is of the board, or of a sheet of it."""
        height, width = photo.shape[:2]
        patch = photo[height // 5 : height * 9 // 20, width // 5 : width * 9 // 20]
        scale = max(self._board.shape) / max(photo.shape)
        try:
            return self._matcher.find(patch, scales=(0.35 * scale, 2 * scale)) is not None
        except InputError:
            return False

    def _search(self, picture: Pixels, *, is_framed: bool) -> list[Match]:
        # Only a framed deck has printed zones to choose between look-alikes.
        return self._on_board(picture, self._scales(picture, is_framed=is_framed), look_alikes=is_framed)

    def _scales(self, picture: Pixels, *, is_framed: bool) -> tuple[float, float]:
        smallest, largest = _SHARES_OF_BOARD if is_framed else (_SHARES_OF_BOARD[0], _LARGEST_UNFRAMED)
        side, board_side = max(size_of(picture)), max(size_of(self._board))
        return max(smallest * board_side, _SMALLEST_ON_BOARD) / side, largest * board_side / side

    def _on_board(
        self, picture: Pixels, scales: tuple[float, float], *, look_alikes: bool = False
    ) -> list[Match]:
        try:
            matches = self._matcher.find_all(picture, scales=scales, look_alikes=look_alikes)
        except InputError:
            return []
        width, height = size_of(self._board)
        return [match for match in matches if 0 <= match.x < width and 0 <= match.y < height]

    def _search_near(self, picture: Pixels, near: Match) -> list[Match]:
        reach = 0.1 * max(picture.shape[:2]) * near.scale
        region = (near.x - reach, near.y - reach, near.x + reach, near.y + reach)
        try:
            again = self._matcher.find(picture, scales=(near.scale * 0.95, near.scale * 1.05), region=region)
        except InputError:
            return []
        return [again] if again else []

    def _located(
        self, picture: Pixels, matches: list[Match], doubts: tuple[str, ...], copy_gap: float = _COPY_GAP
    ) -> Location:
        differences = {
            match: worst_difference(*board_view(self._board, picture, Place.from_match(match)))
            for match in matches
        }
        # The score hardly sees a hat or a scarf of another colour.
        least = min(differences[match] for match in matches if match.score > matches[0].score - _CLOSE_GAP)
        best, *others = (match for match in matches if differences[match] < least + _CLEAR_DIFFERENCE)
        copies = [best, *(match for match in others if match.score > best.score - copy_gap)]
        is_weak = best.score < (_CLEAN_SCORE if picture.shape[2] == 4 else _SURE_SCORE)
        if WEAK not in doubts and (is_weak or differences[best] > _GROSS_DIFFERENCE):
            doubts += (WEAK,)
        if len(copies) > 1:
            doubts += (COPIES,)
        elif best is not matches[0] or any(
            match.score > best.score - _RIVAL_GAP - (1 - best.score) / 2 for match in others
        ):
            doubts += (RIVAL,)
        rivals = (match for match in matches if match not in copies and match.score > best.score - _CLOSE_GAP)
        return Location(
            picture, tuple(map(Place.from_match, copies)), doubts, 0, tuple(map(Place.from_match, rivals))
        )

    def _out_of_shadow(self, picture: Pixels, place: Place) -> Pixels:
        """As bright as the board shows it. Its colours stay its own, so that a wrong place shows."""
        small, seen = board_view(self._board, picture, place)
        solid = small[..., 3] > 127 if small.shape[2] == 4 else np.ones(small.shape[:2], bool)
        if not solid.any():
            return picture
        ours = small[solid][:, :3]
        brightest = 255 / (np.percentile(ours.max(axis=1), 95) + 1)
        gain = max(min((seen[solid].mean() + 8) / (ours.mean() + 8), brightest, 2.5), 1)
        return np.asarray(
            cv2.transform(picture, np.diag([gain, gain, gain, 1][: picture.shape[2]])), np.uint8
        )


def _turned(place: Place, quarters: int) -> Place:
    """The same place, for the picture turned anticlockwise by so many quarters."""
    shift = quarters % 4
    angle = round((place.angle - 90 * quarters + 180) % 360 - 180, 2)
    return replace(place, corners=place.corners[shift:] + place.corners[:shift], angle=angle)


def _is_line_drawing(cut_out: Pixels) -> bool:
    drawing = cut_out[..., 3] > 127
    return bool((drawing & (cut_out[..., :3].min(axis=2) > _WHITE)).sum() > drawing.sum() / 2)


def _without_paper(cut_out: Pixels) -> Pixels:
    white = cv2.dilate((cut_out[..., :3].min(axis=2) > _WHITE).astype(np.uint8), np.ones((3, 3), np.uint8))
    return np.dstack([cut_out[..., :3], cut_out[..., 3] * (1 - white)]).astype(np.uint8)


def _on_paper(cut_out: Pixels) -> Pixels:
    """With a rim of its paper, so that its outline has two sides."""
    side = max(cut_out.shape) // 20 * 2 + 1
    rim = cv2.dilate(cut_out[..., 3], cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (side, side)))
    return np.dstack([cut_out[..., :3], rim]).astype(np.uint8)


def _middle(picture: Pixels) -> Pixels:
    """The picture with a sixth of each side transparent."""
    middle = np.array(cv2.cvtColor(picture, cv2.COLOR_RGB2RGBA), np.uint8)
    down, across = (max(side // 6, 1) for side in picture.shape[:2])
    middle[:down, :, 3] = middle[-down:, :, 3] = middle[:, :across, 3] = middle[:, -across:, 3] = 0
    return middle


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
