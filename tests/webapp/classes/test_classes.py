import csv
import shutil
from contextlib import closing

import pytest

from games.app import create_app
from tests.webapp.data.make_release import HERE, app_at, holdings
from tests.webapp.devices import GUEST_ADDRESS, Device, place_of
from webapp.services import services


class Teacher(Device):
    def make(self, names="Ana\nBen\nCy", name="3B"):
        reply = self.http.post("/api/classes", json={"name": name, "names": names})
        assert reply.status_code == 200, reply.json
        self.url = f"/api/classes/{reply.json['id']}"
        return self

    def open_room(self):
        settings = {"seconds": 10, "cards": 2, "level": "all"}
        body = {"game": "everyone-finds", "settings": settings}
        self.code = self.http.post(f"{self.url}/rooms", json=body).json["code"]
        return self

    @property
    def pupils(self):
        return {pupil["name"]: pupil for pupil in self.http.get(self.url).json["pupils"]}

    def tablet(self, name=None):
        device = Device(self.app, GUEST_ADDRESS)
        device.code = self.code
        assert name is None or tap(device, name).status_code == 200
        return device


def tap(device, name):
    (member,) = (each["id"] for each in device.snapshot["roster"] if each["name"] == name)
    return device.command("choose_name", member=member)


@pytest.fixture
def teacher(app):
    return Teacher(app).make().open_room()


@pytest.fixture
def play_card(teacher, pass_time, app_pack):
    """Plays a card that these tablets find after 2 s, starting the game if need be."""

    def play(*finders):
        if teacher.snapshot["phase"] != "playing":
            assert teacher.command("start").status_code == 200
        teacher.act("turn")
        pass_time(5)
        for device in finders:
            point = place_of(app_pack, teacher.table["card"])
            assert device.act("point", device.snapshot["mine"][0], point).json["accepted"]
        pass_time(60)

    return play


def rounds(teacher):
    return {name: pupil["rounds"] for name, pupil in teacher.pupils.items()}


def test_a_pupils_rounds_follow_them_from_tablet_to_tablet(teacher, play_card):
    first, second = teacher.tablet("Ana"), teacher.tablet("Ben")
    play_card(first)
    second.code = teacher.open_room().code
    tap(second, "Ana")
    play_card(second)
    assert rounds(teacher) == {"Ana": 2, "Ben": 1, "Cy": 0}


def test_tapping_a_name_opens_nobodys_history(teacher, play_card):
    tablet, ana = teacher.tablet("Ana"), teacher.pupils["Ana"]["id"]
    play_card(tablet)
    assert tablet.http.get("/api/profiles").json == {"current": None, "profiles": []}
    for path in ("progress", "attempts.csv", "results.csv", "link"):
        assert tablet.http.get(f"/api/profiles/{ana}/{path}").status_code == 404
    report = tablet.http.get(f"/api/practice/{tablet.code}/report").json
    assert (report["player"], report["cards"], report["progress"]) == (None, 0, None)
    tablet.host(["Ana"], start=True).act("turn", 0)
    tablet.act("give_up", 0)
    assert rounds(teacher)["Ana"] == 1


def test_every_route_of_a_class_is_the_owners(app, teacher):
    rules = [rule for rule in app.url_map.iter_rules() if rule.endpoint.startswith("classes.")]
    guest = teacher.tablet("Ana").http
    for rule in rules:
        path = rule.build({"class_id": 1, "pupil_id": 1}, append_unknown=False)[1]
        assert guest.open(path, method=min(rule.methods - {"HEAD", "OPTIONS"}), json={}).status_code == 403
    assert len(rules) > 10


def test_a_name_is_taken_once_and_can_be_given_back(app, teacher):
    first, second = teacher.tablet("Ana"), teacher.tablet()
    assert [each["taken"] for each in second.snapshot["roster"]] == [True, False, False]
    assert "taken" in tap(second, "Ana").json["error"]
    assert first.command("choose_name", member=teacher.pupils["Ben"]["id"]).status_code == 409
    assert first.command("seat", seat=0, name="Ben").status_code == 409
    assert (
        second.command("join", name="Ben").status_code == second.command("leave", seat=0).status_code == 403
    )
    stranger = Teacher(app).make("Di", "4C").pupils["Di"]["id"]
    assert second.command("choose_name", member=stranger).status_code == 404
    first.command("leave", seat=0)
    assert tap(second, "Ana").status_code == tap(first, "Ben").status_code == 200


def test_a_latecomer_and_a_pupil_with_a_new_tablet_play_from_the_next_card(teacher, play_card):
    play_card(teacher.tablet("Ana"))
    assert (teacher.table["found"], teacher.table["searchers"]) == (1, 1)
    teacher.command("hand_over", seat=0, to="free")
    play_card(teacher.tablet("Ana"), teacher.tablet("Cy"))
    assert teacher.snapshot["view"]["outcome"]["scores"] == [1800, 0, 900]
    assert rounds(teacher) == {"Ana": 1, "Ben": 0, "Cy": 1}
    teacher.command("lobby")
    assert [seat["name"] for seat in teacher.snapshot["seats"]] == ["Ana", "Cy"]


def test_in_a_class_of_more_than_thirty_any_thirty_can_play(teacher, play_card):
    teacher.make("\n".join(f"Pupil {number}" for number in range(10, 45)), "Large").open_room()
    play_card(teacher.tablet("Pupil 10"))
    play_card(teacher.tablet("Pupil 44"))
    assert len(teacher.snapshot["seats"]) == 30
    assert [name for name, count in rounds(teacher).items() if count] == ["Pupil 10", "Pupil 44"]


def test_a_pupils_own_time_goes_with_them(teacher):
    url = f"{teacher.url}/pupils/{teacher.pupils['Ben']['id']}"
    assert "from 1 to 60" in teacher.http.patch(url, json={"seconds": 61}).json["error"]
    teacher.http.patch(url, json={"seconds": 45})
    ben = teacher.tablet("Ben")
    teacher.command("start")
    assert ben.room.session.options["base_seconds"] == [45, 10, 10]


def test_a_bot_in_a_pupils_seat_adds_nothing_to_their_history(teacher, play_card):
    teacher.tablet("Ana")
    teacher.command("hand_over", seat=0, to="hard")
    play_card()
    assert rounds(teacher)["Ana"] == 0


def test_pasting_a_longer_register_adds_only_the_new_pupils(teacher):
    body = {"names": "ana\nBen\nCy\nBen\nDi", "class": 1}
    assert teacher.http.post("/api/classes/preview", json=body).json == {"names": ["Ben 2", "Di"], "known": 3}
    teacher.http.post(f"{teacher.url}/pupils", json=body)
    assert list(teacher.pupils) == ["Ana", "Ben", "Cy", "Ben 2", "Di"]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"name": "4C", "names": " \n12\n"}, "no name in that list"),
        ({"name": "4C", "names": "Ana\n" * 61}, "at most 60"),
        ({"name": "4C", "names": "Ana\n" * 9000}, "at most 60"),
        ({"name": "4C", "names": ["Ana"]}, "must be a text"),
        ({"name": "3b", "names": "Ana"}, "already a class"),
        ({"name": " ", "names": "Ana"}, "cannot be empty"),
    ],
)
def test_a_bad_class_is_refused_whole(app, teacher, body, cause):
    assert cause in teacher.http.post("/api/classes", json=body).json["error"]
    assert [
        services(app).db.read(f"SELECT count(*) FROM {table}")[0][0] for table in ("classes", "profiles")
    ] == [1, 3]


def test_a_name_need_only_be_new_in_its_class(teacher):
    assert teacher.http.post("/api/profiles", json={"name": "Ana"}).status_code == 200
    ben = teacher.pupils["Ben"]["id"]
    for url in (f"{teacher.url}/pupils/{ben}", f"/api/profiles/{ben}"):
        assert "already" in teacher.http.patch(url, json={"name": "ANA"}).json["error"]
    listed = teacher.http.get("/api/profiles").json["profiles"]
    assert [each["class"] for each in listed if each["name"] == "Ana"] == ["3B", None]


def test_the_csv_has_a_row_for_each_pupil_and_no_formula(teacher, play_card):
    teacher.make("Zoë\n=SUM(A1)\nBen", '+3 "Bé"\r\n').open_room()
    zoe = teacher.tablet("Zoë")
    for _ in range(6):
        play_card(zoe)
    reply = teacher.http.get(f"{teacher.url}/pupils.csv")
    assert reply.headers["Content-Disposition"] == "attachment; filename=zoomin_3_Be.csv"
    assert list(csv.reader(reply.data.decode("utf-8-sig").splitlines()))[:3] == [
        ["class", "pupil", "rounds", "typical_seconds", "progress", "percent_faster"],
        ['\'+3 "Bé"', "Zoë", "3", "2.0", "Too early to tell", ""],
        ['\'+3 "Bé"', "'=SUM(A1)", "0", "", "Too early to tell", ""],
    ]


def test_a_pupil_who_is_deleted_in_a_round_leaves_it_at_the_next(teacher, play_card):
    ana, ben = teacher.tablet("Ana"), teacher.tablet("Ben")
    play_card(ana, ben)
    teacher.http.delete(f"{teacher.url}/pupils/{teacher.pupils['Ana']['id']}")
    play_card(ana, ben)
    teacher.command("start")
    assert [seat["name"] for seat in teacher.snapshot["seats"]] == ["Ben", "Cy"]


def test_deleting_a_class_takes_its_pupils_histories_and_rooms_and_nothing_else(app, teacher, play_card):
    other, tablet = Teacher(app).make("Ana", "4C").open_room(), teacher.tablet("Ana")
    play_card(tablet)
    assert teacher.http.delete(teacher.url).status_code == 200
    assert teacher.http.get(teacher.url).status_code == tablet.command("leave", seat=0).status_code == 404
    tables = ("classes", "pupils", "profiles", "rooms", "attempts")
    assert [services(app).db.read(f"SELECT count(*) FROM {table}")[0][0] for table in tables] == [
        1,
        1,
        1,
        1,
        0,
    ]
    assert list(other.pupils) == ["Ana"]


def test_a_database_from_before_classes_takes_one_and_keeps_it(tmp_path, app_clock, _shared_compilation):
    shutil.copyfile(HERE / "format-1.sqlite", tmp_path / "zoomin.sqlite")
    with closing(services(app := app_at(tmp_path, app_clock))):
        before = holdings(app)
        teacher = Teacher(app).make("Bo\nAna").open_room()
        teacher.tablet("Bo")
    with closing(services(app := create_app(tmp_path, clock=app_clock))):
        teacher.app, teacher.http = app, Device(app).http
        assert rounds(teacher) == {"Bo": 0, "Ana": 0}
        assert [each["taken"] for each in teacher.tablet().snapshot["roster"]] == [False, True]
        teacher.http.delete(teacher.url)
        assert holdings(app) == before
