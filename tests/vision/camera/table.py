"""The small pack's board under a camera, filmed once and shared by the camera's tests."""

from functools import cache

from benchmarks.referee.hands import drawn_hand
from benchmarks.referee.stage import Reach, Stage, Viewpoint
from boards.pack import read_pack
from tests.webapp.fixtures import SMALL_PACK
from vision.camera.registration import BoardFinder


@cache
def pack():
    return read_pack(SMALL_PACK)


@cache
def finder():
    return BoardFinder(pack().board.pixels)


def stage():
    """Return a new stage. On a shared one, a frame's noise would depend on which tests had run before."""
    return Stage(pack().board.pixels, Viewpoint(rotation=6, tilt=25, fill=0.42))


@cache
def empty_frame():
    return stage().film()


@cache
def pointing_at(x, y, heading=0):
    return stage().film([Reach(drawn_hand(), (x, y), heading)])


def centre_of(card_id):
    place = pack().card(card_id).places[0]
    return place.x, place.y


def far_from(card_id):
    return 270 if centre_of(card_id)[0] > 450 else 630, 300
