import io
import tempfile
import threading

import cv2
import numpy as np
import pytest
import skimage.data

from boards.pack import Picture
from tests.boards.from_picture.test_deck import meadow
from tests.vision.camera import table
from tests.webapp.devices import GUEST_ADDRESS, Device
from webapp.packs.routes import FIRST_BOARD
from webapp.quick_play.captures import MAX_CAMERAS
from webapp.services import services


def jpeg(frame):
    return Picture.from_pixels(np.asarray(frame), photo=True).data


def glance(device, frame, query=""):
    return device.http.post(f"/api/page/frames?{query}", data=jpeg(frame))


def look(device, frame, pass_time, query=""):
    """Holds a frame under the camera until it is taken."""
    for _ in range(9):
        if glance(device, frame, query).json["count"] == 0:
            break
        pass_time(1)
    return device.http.post("/api/page/view")


def send(device, data, name="page.jpg", query="", **form):
    return device.http.post(f"/api/page/picture?{query}", data={"picture": (io.BytesIO(data), name), **form})


def test_a_board_of_the_library_is_recognised(app, pass_time):
    reply = look(Device(app), table.empty_frame(), pass_time).json
    (entry,) = services(app).library.entries()
    assert (reply["pack"], reply["known"]) == (entry.id, True)


def test_a_new_page_is_made_once_and_its_turning_is_noticed(app, app_pack, pass_time):
    device = Device(app)
    page, next_page = (meadow(app_pack, range(first, first + 8))[0] for first in (0, 8))
    made = look(device, page, pass_time).json
    assert not made["known"] and 6 <= made["cards"] <= 8
    assert send(device, jpeg(page)).json == made | {"known": True}

    code = device.http.post("/api/practice", json={"mode": "untimed", "pack": made["pack"]}).json["code"]
    lease = device.http.post(f"/api/rooms/{code}/camera").json["lease"]

    def show(frame):
        pass_time(0.5)
        device.http.post(f"/api/rooms/{code}/camera/frames?lease={lease}", data=jpeg(frame))
        return device.http.get(f"/api/rooms/{code}/page").json

    assert show(page) == show(page) == {"unkept": True, "seen": True, "turned": False}
    covered = np.full_like(np.asarray(page), 120)
    frames = (covered, covered, next_page, next_page, page)
    assert [show(frame)["turned"] for frame in frames] == [False, False, False, True, False]


def test_the_picture_is_taken_after_a_count_that_shows_every_number(app, pass_time):
    device, page, dark = Device(app), table.empty_frame(), np.zeros((240, 320, 3), np.uint8)

    def counts(*frames, gap=1):
        return [(pass_time(gap), glance(device, frame).json["count"])[1] for frame in frames]

    assert counts(page, page, page, dark, page) == [None, 3, 2, None, None]
    assert counts(page, page, page, gap=10) == [3, 2, 1]
    assert device.http.post("/api/page/view").status_code == 409


def test_a_person_is_not_taken_unless_the_player_says_that_it_is_a_page(app, pass_time):
    device, person = Device(app), skimage.data.astronaut()
    assert look(device, person, pass_time).status_code == 409
    assert glance(device, person).json["doubted"] and not services(app).library.pages()
    assert look(device, person, pass_time, "sure").status_code != 409


def test_a_frame_is_never_put_in_a_temporary_file(app, app_pack, pass_time, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "absent"))
    assert look(Device(app), meadow(app_pack, range(8))[0], pass_time).status_code == 200


def with_fingers(page):
    for x in (300, 360):
        page = cv2.line(page.copy(), (x, len(page)), (x + 30, len(page) - 170), (214, 160, 130), 44)
    return page


@pytest.mark.parametrize(
    "spoil",
    [with_fingers, lambda page: page[:, : page.shape[1] // 2], lambda page: page[::2, ::2]],
    ids=["fingers", "part", "small"],
)
def test_a_better_picture_is_not_taken_for_a_poor_one(app, app_pack, spoil):
    device, page = Device(app), np.asarray(meadow(app_pack, range(8))[0])
    poor, clean = (send(device, jpeg(picture)).json for picture in (spoil(page), page))
    assert "pack" in poor and not clean["known"]
    assert send(device, jpeg(page)).json["pack"] == clean["pack"]


def test_taking_it_again_replaces_an_own_page_and_no_other_board(app, app_pack):
    library, device, page = services(app).library, Device(app), jpeg(meadow(app_pack, range(8))[0])
    first = send(device, page).json["pack"]
    assert send(device, b"words", query=f"again={first}").status_code == 400 and library.is_page(first)
    second = send(device, page, query=f"again={first}").json["pack"]
    guests = send(Device(app, GUEST_ADDRESS), page, query=f"again={second}").json["pack"]
    assert {each.id for each in library.pages()} == {second, guests}
    library.rename(second, "Kept")
    assert not send(device, page, query=f"again={second}").json["known"]
    assert library.get(second).name == "Kept"


@pytest.mark.parametrize("shape", [(1, 3000), (3000, 1), (8, 3000), (119, 640), (200, 2561)])
def test_a_frame_of_an_odd_size_is_refused(app, shape):
    assert glance(Device(app), np.full((*shape, 3), 200, np.uint8)).status_code == 400


def test_guests_cannot_push_out_the_owners_look(app, pass_time):
    owner, page, grey = Device(app), table.empty_frame(), np.full((120, 160, 3), 120, np.uint8)
    for _ in range(5):
        glance(owner, page)
        pass_time(1)
    for number in range(2 * MAX_CAMERAS):
        assert glance(Device(app, GUEST_ADDRESS), grey, f"look={number}").status_code == 200
    crowd = [glance(Device(app, f"192.0.2.{100 + number}"), grey) for number in range(MAX_CAMERAS)]
    assert [reply.status_code for reply in crowd[-2:]] == [200, 503]
    assert owner.http.post("/api/page/view").status_code == 200


def test_a_view_is_refused_until_the_camera_has_one(app, pass_time):
    assert look(Device(app), np.zeros((240, 320, 3), np.uint8), pass_time).status_code == 409


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"words", "is not a picture"),
        (jpeg(np.full((220, 300, 3), 200, np.uint8)), "unsuitable: a game needs 4"),
    ],
    ids=["text", "blank"],
)
def test_a_bad_picture_is_explained_and_leaves_nothing(app, zoomin_home, data, message):
    reply = send(Device(app, GUEST_ADDRESS), data, "notes.txt")
    assert reply.status_code == 400 and message in reply.json["error"]
    assert len(services(app).library.stored_ids()) == 1 and not list((zoomin_home / "uploads").iterdir())


def test_a_guest_cannot_take_what_a_phone_sent_the_owner(app):
    assert send(Device(app, GUEST_ADDRESS), b"", phone="on").status_code == 403


def test_a_page_does_not_wait_for_the_first_board(app, app_pack):
    shared, drawn = services(app), threading.Event()
    shared.jobs.start(FIRST_BOARD, lambda job: {"drawn": drawn.wait(60)})
    body = {"mode": "untimed", "pack": shared.library.add_page(app_pack, "owner")}
    reply = Device(app).http.post("/api/practice", json=body).json
    drawn.set()
    assert "code" in reply
