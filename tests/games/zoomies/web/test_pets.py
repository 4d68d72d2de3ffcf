import pytest

from games.zoomies.web import pets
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
    for command in ("stop", "start"):
        owner.command(command)
    assert owner.snapshot["extra"]["pet"] == "Rex"
    for command in ("stop", "lobby", "start"):
        owner.command(command)
    assert owner.snapshot["extra"]["pet"] == "Biscuit"


def playing_with_rex(app):
    host = Device(app)
    host.http.post("/api/zoomies/pet", data={"name": "Rex", "sounds_like": "Recks"})
    return host.host(["Ana", "Ben"], game="zoomies", start=True)


def copies(app):
    return [row["name"] for row in services(app).db.read("SELECT name FROM zoomies_game_pets")]


def test_a_new_name_waits_for_the_next_game(app):
    host = playing_with_rex(app)
    card = f"/zoomies/cards/ZM-052.svg?room={host.code}"
    pet, picture = pets.pet_at(host.room), host.http.get(card).data
    host.http.post("/api/zoomies/pet", data={"name": "Tom"})
    assert (pets.pet_at(host.room), host.http.get(card).data) == (pet, picture)
    for command in ("stop", "start"):
        host.command(command)
    assert host.snapshot["extra"]["pet"] == "Tom"


def test_a_pet_that_is_saved_in_mid_game_does_not_enter_it(app):
    host = Device(app).host(["Ana", "Ben"], game="zoomies", start=True)
    host.http.post("/api/zoomies/pet", data={"name": "Tom"})
    assert host.snapshot["extra"]["pet"] == "Biscuit"


@pytest.mark.parametrize("ending", ["stopped", "played out", "closed"])
def test_a_forgotten_pet_stays_until_its_game_ends_and_no_longer(app, pass_time, ending):
    host = playing_with_rex(app)
    host.http.delete("/api/zoomies/pet")
    assert host.snapshot["extra"]["pet"] == "Rex"
    if ending == "stopped":
        host.command("stop")
    elif ending == "closed":
        host.http.delete(f"/api/rooms/{host.code}")
    else:
        for seat in (0, 1):
            host.command("hand_over", seat=seat, to="hard")
        pass_time(3600)
    assert copies(app) == []


def test_forgetting_a_pet_deletes_it_from_finished_games(app):
    host = playing_with_rex(app)
    host.command("stop")
    assert copies(app) == ["Rex"]
    host.http.delete("/api/zoomies/pet")
    assert copies(app) == []


def test_a_game_that_an_earlier_release_began_gets_its_copy(app):
    host = playing_with_rex(app)
    with services(app).db.write() as sql:
        sql.executescript(
            f"DROP TABLE zoomies_game_pets; DROP TRIGGER zoomies_forgotten_pets; {pets.MIGRATIONS[1]}"
        )
    host.http.post("/api/zoomies/pet", data={"name": "Tom"})
    assert host.snapshot["extra"]["pet"] == "Rex"


def test_the_handicap_is_for_the_hosts_player_and_not_the_first_to_join(app):
    host = Device(app).host([], game="zoomies")
    for name in ("Ben", "Cy"):
        Device(app, GUEST_ADDRESS).join(host, name)
    assert owners(host) == [False, False]
    host.command("join", name="Ana")
    assert owners(host) == [False, False, True]
    host.command("remove", seat=2)
    assert owners(host) == [False, False]


@pytest.mark.parametrize("in_game", [False, True])
def test_a_new_hosts_pet_has_a_new_owner(app, in_game):
    host = Device(app, GUEST_ADDRESS).host(["Ana"], game="zoomies")
    computer = Device(app).join(host, "Ben")
    if in_game:
        host.command("start")
    with host.http.get(f"/api/rooms/{host.code}/events"):
        computer.command("take_over")
    if in_game:
        computer.command("stop")
        assert owners(computer) == [True, False]
        computer.command("lobby")
    assert owners(computer) == [False, True]


def test_the_hosts_first_player_owns_the_pet_until_the_host_says_otherwise(app):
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
