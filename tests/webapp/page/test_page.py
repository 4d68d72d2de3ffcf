import io
import threading

import numpy as np
import pytest

from boards.pack import Picture
from tests.boards.from_picture.test_deck import meadow
from tests.vision.camera import table
from tests.webapp.devices import GUEST_ADDRESS, Device
from webapp.packs.passing import add_passing
from webapp.packs.routes import FIRST_BOARD
from webapp.services import services


def jpeg(frame):
    return Picture.from_pixels(np.asarray(frame), photo=True).data


def look(device, frame, pass_time):
    """Holds a frame under the camera until it is taken."""
    for _ in range(6):
        wait = device.http.post("/api/page/frames", data=jpeg(frame)).json["wait"]
        if wait is None:
            break
        pass_time(1)
    return device.http.post("/api/page/view")


def send(device, data, name="page.jpg", **form):
    return device.http.post("/api/page/picture", data={"picture": (io.BytesIO(data), name), **form})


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

    assert show(page) == show(page) == {"passing": True, "seen": True, "turned": False}
    covered = np.full_like(np.asarray(page), 120)
    frames = (covered, covered, next_page, next_page, page)
    assert [show(frame)["turned"] for frame in frames] == [False, False, False, True, False]


def test_a_view_is_refused_until_the_camera_has_one(app, pass_time):
    assert look(Device(app), np.zeros((240, 320, 3), np.uint8), pass_time).status_code == 409


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"words", "is not a picture"),
        (jpeg(np.full((220, 300, 3), 200, np.uint8)), "too little to find"),
    ],
    ids=["text", "blank"],
)
def test_a_bad_picture_is_explained_and_leaves_nothing(app, zoomin_home, data, message):
    reply = send(Device(app, GUEST_ADDRESS), data, "notes.txt")
    assert reply.status_code == 400 and message in reply.json["error"]
    assert len(services(app).library.entries()) == 1 and not list((zoomin_home / "uploads").iterdir())


def test_a_guest_cannot_take_what_a_phone_sent_the_owner(app):
    assert send(Device(app, GUEST_ADDRESS), b"", phone="on").status_code == 403


def test_a_page_does_not_wait_for_the_first_board(app, app_pack):
    shared, drawn = services(app), threading.Event()
    shared.jobs.start(FIRST_BOARD, lambda job: {"drawn": drawn.wait(60)})
    body = {"mode": "untimed", "pack": add_passing(shared.library, app_pack)}
    reply = Device(app).http.post("/api/practice", json=body).json
    drawn.set()
    assert "code" in reply
