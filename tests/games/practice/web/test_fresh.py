from dataclasses import replace

import pytest

from common.errors import InputError
from games.practice.web import fresh
from tests.webapp.devices import GUEST_ADDRESS
from webapp.services import services


def board_of(player):
    return player.snapshot["settings"]["pack"]


def settle(app):
    """Wait for the boards that are being made."""
    assert services(app).jobs.start("Waiting", lambda job: {}).finished.wait(60)


def play_again(player, cards):
    settle(player.app)
    assert player.command("start").status_code == 200
    for _ in range(cards):
        if not player.table.get("search") and not player.table.get("card"):
            player.act("turn", 0)
        player.find(0.5)
    player.command("stop")


@pytest.mark.parametrize("mode", ["sprint", "survival", "round"])
def test_new_cards_never_run_out_and_neither_the_library_nor_the_disk_fills(ana, app, zoomin_home, mode):
    library = services(app).library
    listed = library.entries()
    ana.open(mode).command("stop")
    assert board_of(ana) == listed[0].id
    for _ in range(12):
        play_again(ana, 3)
    settle(app)
    assert ana.history("skill") == 36 * [("search",)]
    assert library.entries() == listed and library.deleted() == library.pages() == []
    assert len(library.spares("normal")) == fresh.KEPT
    assert len(list((zoomin_home / "boards-in-play").iterdir())) <= fresh.KEPT + 1


def test_a_board_that_the_player_chose_stays_and_its_repeats_are_announced(ana, app, fresh_boards_made):
    board = services(app).library.default()
    ana.open("sprint", pack=board).command("stop")
    play_again(ana, 9)
    ana.command("start")
    assert board_of(ana) == board and not fresh_boards_made
    assert "You have seen 10 of these 24 cards" in ana.snapshot["extra"]["blurb"]
    assert ana.board["unseen"] == 14


def test_a_board_that_is_chosen_in_the_lobby_stays(ana, app, app_pack):
    chosen = services(app).library.add(replace(app_pack, cards=app_pack.cards[:3]))
    ana.open("sprint").command("stop")
    assert board_of(ana) != chosen, "it is the newest, but too small for a round"
    ana.command("lobby"), ana.command("settings", settings={"pack": chosen}), ana.command("start")
    assert board_of(ana) == chosen


def test_a_quick_player_needs_more_new_cards_to_stay_on_a_board(ana, app):
    ana.begin("sprint")
    for _ in range(20):
        ana.find(0.5)
    assert [fresh.cards_needed(services(app).db, 1, "sprint", cards) for cards in (24, 120)] == [26, 40]


def test_without_a_fresh_board_a_rematch_says_that_it_repeats_cards(ana, app, monkeypatch):
    def fail(*recipe):
        raise InputError("the disk is full")

    monkeypatch.setattr(fresh, "generate_pack", fail)
    ana.open("sprint").command("stop")
    play_again(ana, 9)
    ana.command("start")
    assert "You have seen 10 of these 24 cards" in ana.snapshot["extra"]["blurb"]
    job = services(app).jobs.get(ana.http.post("/api/practice", json={"mode": "sprint"}).json["job"])
    assert job.finished.wait(60) and job.message == "the disk is full"


def test_a_slow_player_keeps_their_board_while_a_quick_one_moves_on(ana, app):
    slow = ana.another(GUEST_ADDRESS).open("untimed")
    slow.command("stop")
    board = board_of(slow)
    ana.open("untimed").command("stop")
    for _ in range(fresh.KEPT + 2):
        play_again(ana, 1)
        fresh._make_one(services(app), "sparse")
    play_again(slow, 1)
    assert board in {entry.id for entry in services(app).library.spares("sparse")}
    assert len(services(app).library.spares("sparse")) <= fresh.KEPT + 2


def test_a_child_who_outruns_the_fuller_board_still_gets_new_cards(ana, app, app_pack, monkeypatch):
    def only_sparse(seed, theme, density, progress):
        if density != "sparse":
            raise InputError("not yet")
        return app_pack

    monkeypatch.setattr(fresh, "generate_pack", only_sparse)
    ana.open("untimed").finish()
    for _ in range(3):
        settle(app)
        ana.command("start"), ana.finish()
    assert ana.history("skill") == 32 * [("search",)]


def test_little_finders_starts_sparse_and_follows_the_child(ana, app):
    def density_of_a_round(seconds):
        settle(app)
        ana.open("untimed").finish(seconds)
        query = "SELECT density FROM board_facts WHERE board = ?"
        return services(app).db.read(query, (board_of(ana),))[0][0]

    quick, helped = 3, 20
    rounds = [helped, quick, quick, quick, quick, helped, quick]
    expected = ["sparse", "sparse", "sparse", "light", "light", "easy", "light"]
    assert [density_of_a_round(seconds) for seconds in rounds] == expected
    assert set(ana.history("skill")) == {("search",)}
