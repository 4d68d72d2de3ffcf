from statistics import fmean

from benchmarks.practice import claims, players
from benchmarks.practice.history import invent_history
from webapp.services import services


def test_ratings_find_the_skill_of_simulated_players_and_keep_success_near_80_percent(app):
    figures = players.simulate(services(app).db, count=6, sprints=10, seed=1)
    first, last = figures["by_sprint"][0], figures["by_sprint"][10]
    assert last["correlation"] > 0.9 and last["median_error"] < first["median_error"] / 2
    assert all(0.72 < share < 0.88 for share in figures["success"]["sprint"].values())
    unhinted = figures["success"].pop("untimed")
    assert unhinted["slowest"] < unhinted["quickest"], "the slower a child, the more hints"
    assert all(0.7 < fmean(thirds.values()) < 0.9 for thirds in figures["success"].values())
    assert figures["weak_zone_share"] > 1.3 * players.WEAK_ZONES / players.ZONES
    assert figures["card_error_after"] < figures["card_error_before"]


def test_simulated_players_are_told_what_is_true_of_them(app):
    told = {
        name: claims.measure(services(app), kind, "steady", 2, 0)["told"]
        for name, kind in claims.KINDS.items()
    }
    assert told["never changes"] == told["only memorises the board"] == 0
    assert told["becomes a quarter faster halfway"] == told["is twice as slow on the left"] == 1


def test_a_long_history_is_exported_whole(app, monkeypatch):
    monkeypatch.setattr("games.practice.web.export.BATCH", 70)
    app.test_client().post("/api/profiles", json={"name": "Veteran"})
    invent_history(services(app).db, 1, "a board", players.plain_cards(), attempts=300, days=730, seed=0)
    assert len(app.test_client().get("/api/profiles/1/attempts.csv").text.splitlines()) == 301
