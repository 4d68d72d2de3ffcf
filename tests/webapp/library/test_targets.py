"""Correcting a puzzle on the review page, and who may."""

import pytest

from tests.games.puzzle.fixtures import DOUBTFUL, UNPLACED
from tests.webapp.devices import GUEST_ADDRESS, Device
from webapp.services import services


@pytest.fixture
def taker(app):
    return Device(app, GUEST_ADDRESS).host()


@pytest.fixture
def page(app, taker, puzzle_pack):
    return services(app).library.add_page(puzzle_pack, taker.room.setup.host)


@pytest.fixture
def edit(taker, page):
    return lambda **change: taker.http.post(f"/api/library/{page}/edit", json=change)


def unsettled(reply):
    return [target["id"] for target in reply.json["puzzle"]["targets"] if not target["settled"]]


def test_whoever_took_a_puzzle_places_its_targets_and_it_stays_unkept(app, taker, page, edit, solved_puzzle):
    assert unsettled(taker.http.get(f"/api/library/{page}")) == [DOUBTFUL, UNPLACED]
    close_ups = (taker.http.get(f"/library/{page}/close-up/{UNPLACED}?candidate={n}") for n in (1, 2, -1))
    assert [reply.status_code for reply in close_ups] == [200, 404, 404]
    assert unsettled(edit(action="choose", card=DOUBTFUL, index=1)) == [UNPLACED]
    assert "outside the picture" in edit(action="move", card=UNPLACED, x=120, y=660).json["error"]
    assert unsettled(edit(action="move", card=UNPLACED, x=300, y=300)) == []
    assert unsettled(edit(action="undo")) == [UNPLACED]
    library = services(app).library
    assert library.get(page).card(DOUBTFUL).places == solved_puzzle.card(DOUBTFUL).places
    assert library.is_page(page)


def test_a_guest_reviews_nothing_but_their_own_unkept_page(app, taker, page):
    library = services(app).library
    assert Device(app, GUEST_ADDRESS).http.get(f"/api/library/{page}").status_code == 403
    assert taker.http.get(f"/library/{library.entries()[0].id}").status_code == 403
    assert taker.http.post(f"/api/library/{page}/photographs").status_code == 403
    assert taker.http.get(f"/library/{page}").status_code == 200
    library.rename(page, "Kept")
    assert taker.http.get(f"/library/{page}").status_code == 403


def test_a_box_may_be_dragged_from_any_corner_and_off_the_page(edit):
    reply = edit(action="scene", left=950, top=610, right=-20, bottom=-5)
    assert reply.json["puzzle"]["scene"] == [0, 0, 900, 610]


@pytest.mark.parametrize("action", ["target", "recut", "scene"])
def test_a_box_with_no_area_is_refused(edit, action):
    assert edit(action=action, card=1, left=-9, top=-9, right=-1, bottom=-1).status_code == 400
