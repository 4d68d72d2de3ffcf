from dataclasses import replace

import pytest

from tests.webapp.devices import GUEST_ADDRESS
from webapp.players import profiles
from webapp.services import services


def add(device, name):
    return device.http.post("/api/profiles", json={"name": name})


def names(device):
    return [profile["name"] for profile in device.http.get("/api/profiles").json["profiles"]]


def test_a_first_profile_makes_itself_and_players_at_one_screen_are_kept_apart(ana):
    ana.begin("sprint").find()
    first = ana.url
    add(ana, "Bo")
    assert names(ana) == ["Me", "Bo"] and ana.rows() == []
    ana.find()
    ana.http.patch(first, json={"current": True, "name": "Ana"})
    assert ana.history("player") == [("Ana",), ("Ana",)]


@pytest.mark.parametrize(
    ("name", "cause"), [("ANA", "already"), (" ", "empty"), (7, "empty"), ("x" * 25, "at most")]
)
def test_a_bad_name_is_refused(ana, name, cause):
    add(ana, "Ana"), add(ana, "Bo")
    for reply in (add(ana, name), ana.http.patch(ana.url, json={"name": name})):
        assert reply.status_code == 400 and cause in reply.json["error"]
    assert names(ana) == ["Ana", "Bo"]


@pytest.mark.parametrize("address", ["127.0.0.1", "192.0.2.8"])
def test_a_guest_can_neither_read_nor_change_another_history(ana, address):
    other, guest = ana.another(address).begin("sprint"), ana.another(GUEST_ADDRESS)
    other.find()
    board = other.snapshot["settings"]["pack"]
    assert names(guest) == []
    for path in ("progress", "daily", f"boards/{board}", "attempts.csv", "results.csv", "link"):
        assert other.http.get(f"{other.url}/{path}").status_code == 200
        assert ana.http.get(f"{other.url}/{path}").status_code == 200
        assert guest.http.get(f"{other.url}/{path}").status_code == 404
    assert guest.http.patch(other.url, json={"current": True}).status_code == 404
    assert guest.http.delete(other.url).status_code == 404
    assert guest.http.get(f"/api/practice/{other.code}/report").status_code == 403
    assert "rating" not in guest.http.get(f"/api/rooms/{other.code}").text
    assert add(guest, "Me").status_code == 200
    guest.host(["Me"], start=True).act("turn", 0)
    guest.find()
    assert len(other.rows()) == len(guest.rows()) == 1


def test_a_profile_follows_its_link_to_a_phone(ana, app):
    add(ana, "Ana")
    assert ana.http.get(f"{ana.url}/link").json == {"url": None}
    key = profiles.visible(services(app).db, "", True)[0].key
    phone = ana.another(GUEST_ADDRESS)
    assert phone.http.post("/api/profiles/adopt", json={"key": key[1:]}).status_code == 404
    phone.http.post("/api/profiles/adopt", json={"key": key})
    phone.begin("sprint").find()
    assert len(ana.rows()) == 1


def test_a_guest_cannot_flood_the_server_with_profiles(ana):
    guest = ana.another(GUEST_ADDRESS)
    assert 429 in (add(guest, f"Spam {number}").status_code for number in range(100))


def test_deleting_a_profile_leaves_nothing_of_it_and_all_of_the_others(ana, app, daily_boards_made):
    other = ana.another(GUEST_ADDRESS)
    other.begin("sprint").find()
    ana.begin("daily").finish()
    url, kept = ana.url, other.progress
    assert ana.http.delete(url).json["current"] is None
    assert ana.http.get(f"{url}/progress").status_code == 404 and ana.room is None
    for table in ("attempts", "results", "profile_ratings", "profile_devices"):
        assert not services(app).db.read(f"SELECT * FROM {table} WHERE profile = ?", (url.split("/")[-1],))
    assert other.progress == kept


@pytest.mark.parametrize(
    ("text", "cell"),
    [
        ("=1+1", "'=1+1"),
        ("+1", "'+1"),
        ("-1", "'-1"),
        ("@SUM(A1)", "'@SUM(A1)"),
        ("a;=1+1", "a;'=1+1"),
        ('<b>Zoë</b>, "Z"', '<b>Zoë</b>, "Z"'),
    ],
)
def test_names_stay_text_in_csv(ana, app, app_pack, text, cell):
    cards = tuple(replace(card, name=text) for card in app_pack.cards[:3])
    add(ana, text)
    ana.begin("survival", pack=services(app).library.add(replace(app_pack, name=text, cards=cards)))
    ana.lose(), ana.lose(), ana.lose()
    assert set(ana.history("player", "board", "picture")) == {(cell, cell, cell)}
    assert [row["player"] for row in ana.rows("results")] == [cell]
    assert float(ana.rows()[0]["rating_change"]) < 0


def test_a_solo_round_from_the_home_page_is_named_and_stays_with_its_player(ana):
    add(ana, "Ana")
    first = ana.url
    ana.host([None], start=True)
    add(ana, "Bo")
    ana.http.patch(first, json={"name": "Anna"})
    assert ana.snapshot["seats"][0]["name"] == "Ana"
    ana.finish(0.5)
    ana.command("start"), ana.finish(0.5)
    assert ana.report["player"] == "Anna" and ana.rows() == ana.rows("results") == []


@pytest.mark.parametrize("seats", [[None], ["Ana"]])
def test_a_deleted_players_round_goes_to_nobody_else(ana, app, seats):
    add(ana, "Bo"), add(ana, "Ana")
    ana.host(seats, start=True).act("turn", 0)
    ana.find()
    ana.http.delete(ana.url)
    assert ana.room is None and not services(app).db.read("SELECT * FROM attempts")


def test_a_seat_at_a_table_keeps_the_profile_that_it_began_with(ana):
    add(ana, "Bo"), add(ana, "Ana")
    ana.another(GUEST_ADDRESS).join(ana.host([None]), "Cy")
    ana.command("start")
    first = ana.url
    add(ana, "Di")
    assert profiles.of_seat(ana.room, 0).name == "Ana"
    ana.http.delete(first)
    assert profiles.of_seat(ana.room, 0) is None


def test_a_round_goes_to_the_player_that_its_own_tab_shows(ana):
    shown = add(ana, "Ana").json["current"]
    add(ana, "Bo")
    ana.begin("learn", profile=shown).finish()
    add(ana, "Cy")
    assert (ana.report["player"], ana.report["learning"]["begun"]) == ("Ana", 6)
    guest = ana.another(GUEST_ADDRESS)
    assert guest.http.post("/api/practice", json={"mode": "sprint", "profile": shown}).status_code == 404
