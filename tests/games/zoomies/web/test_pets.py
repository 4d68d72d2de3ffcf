from tests.webapp.devices import GUEST_ADDRESS, Device
from webapp.services import services


def owners(device):
    return [seat["settings"]["owner"] for seat in device.snapshot["seats"]]


def test_a_game_keeps_its_pet_when_the_host_changes(app):
    host, owner = Device(app, GUEST_ADDRESS), Device(app)
    host.http.post("/api/zoomies/pet", data={"name": "R\u202eex"})
    owner.code = host.host(["Ana", "Ben"], game="zoomies", start=True).code
    assert owner.command("take_over").status_code == 200
    assert owner.snapshot["extra"]["pet"] == "Rex"
    card = "/zoomies/cards/ZM-052.svg"
    assert owner.http.get(f"{card}?room={host.code}").data == host.http.get(card).data


def test_the_first_person_owns_the_pet_until_the_host_says_otherwise(app):
    host = Device(app).host(["Ana", "Ben", "Cy"], game="zoomies")
    assert owners(host) == [True, False, False]
    host.command("seat", seat=2, settings={"owner": True})
    assert owners(host) == [False, False, True]
    host.command("join", name="Di")
    host.command("remove", seat=2)
    assert owners(host) == [True, False, False]
    host.command("start")
    assert host.room.session.state.options.handicapped == 0


def test_a_drill_that_is_sent_again_is_saved_once(app):
    http = Device(app).http
    drill = http.get("/api/zoomies/practice").json
    body = {"seed": drill["seed"], "answers": [{"word": "pack", "ms": 500}] * len(drill["cards"]), "id": "a"}
    first, second = (http.post("/api/zoomies/practice", json=body).json for _ in range(2))
    assert first == second
    assert services(app).db.read("SELECT count(*) FROM results")[0][0] == len(drill["cards"])


def test_a_drill_stays_with_the_player_that_it_was_dealt_to(app):
    http, db = Device(app).http, services(app).db
    http.post("/api/profiles", json={"name": "Ana"})
    drill = http.get("/api/zoomies/practice").json
    ana = drill["player"]
    http.post("/api/profiles", json={"name": "Bo"})
    body = {"seed": drill["seed"], "answers": [None] * len(drill["cards"]), "profile": ana["id"]}
    assert http.post("/api/zoomies/practice", json=body).json["player"] == ana
    assert {row[0] for row in db.read("SELECT profile FROM results")} == {ana["id"]}
    http.delete(f"/api/profiles/{ana['id']}")
    reply = http.post("/api/zoomies/practice", json=body).json
    assert reply["rows"] and reply["player"] is None and not db.read("SELECT * FROM results")
