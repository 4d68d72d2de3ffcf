"""A game keeps the board that it began with, whatever becomes of it in the library."""

import os
import shutil
from contextlib import closing
from dataclasses import replace

import pytest

from boards.pack import Picture
from games.app import create_app
from tests.webapp.devices import Device, place_of
from webapp.packs import erasing
from webapp.services import services


def recut(library, board):
    """Another picture, with every card somewhere else."""
    pack = library.get(board)
    others = (*pack.cards[1:], pack.cards[0])
    cards = [replace(a, places=b.places, zone=b.zone) for a, b in zip(pack.cards, others, strict=True)]
    picture = Picture.from_pixels(pack.board.pixels[::-1].copy(), photo=True)
    library.replace(board, replace(pack, board=picture, cards=tuple(cards)))


def drop_cards(library, board):
    library.replace(board, replace(library.get(board), cards=()))


def delete(library, board):
    library.delete(board)


def expire(library, board):
    folder = library.path(board).parent
    library.delete(board)
    os.utime(folder / ".deleted" / board, (0, 0))


def remove_by_hand(library, board):
    shutil.rmtree(library.path(board))


def back_after_a_restart(device, home):
    services(device.app).close()
    again = Device(create_app(home))
    again.code = device.code
    again.http.set_cookie("zoomin_device", device.http.get_cookie("zoomin_device").value)
    return again


def shown(device):
    """The bytes of the board and of the card in play, as the room's page fetches them."""
    pack = device.http.get(f"/api/packs/{device.snapshot['settings']['pack']}?room={device.code}").json
    urls = pack["url"], pack["cards"][str(device.table["card"]["id"])]["url"]
    return [device.http.get(url).data for url in urls]


@pytest.fixture
def paused(app):
    host = Device(app).host(start=True)
    host.act("turn", 0)
    host.act("pause")
    return host


def assert_carries_on(host, pack):
    card = host.table["card"] if host.act("resume").json["accepted"] else None
    assert "problem" not in host.snapshot
    assert shown(host) == [pack.board.data, pack.card(card["id"]).picture.data]
    assert host.act("point", 0, place_of(pack, card)).json["events"][0]["type"] == "found"


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize("change", [recut, drop_cards, delete, expire, remove_by_hand])
def test_a_paused_game_shows_and_judges_its_own_board(app, app_pack, zoomin_home, paused, change, restart):
    change(services(app).library, paused.snapshot["settings"]["pack"])
    erasing.expire(services(app))
    host = back_after_a_restart(paused, zoomin_home) if restart else paused
    with closing(services(host.app)):
        assert_carries_on(host, app_pack)


def test_a_game_that_the_first_release_stored_gets_its_copy(app, app_pack, zoomin_home, paused):
    board = paused.snapshot["settings"]["pack"]
    with services(app).db.write() as sql:
        sql.execute("UPDATE rooms SET setup = json_remove(setup, '$.private.board')")
    shutil.rmtree(zoomin_home / "boards-in-play")
    host = back_after_a_restart(paused, zoomin_home)
    with closing(services(host.app)) as shared:
        recut(shared.library, board)
        assert_carries_on(host, app_pack)


def test_a_rematch_has_the_edited_board_and_games_share_a_copy(app, zoomin_home, paused):
    shared, board = services(app), paused.snapshot["settings"]["pack"]
    recut(shared.library, board)
    paused.command("stop")
    paused.command("start")
    paused.act("turn", 0)
    paused.act("pause")
    assert_carries_on(paused, shared.library.get(board))
    Device(app).host(start=True)
    erasing.expire(shared)
    assert len(list((zoomin_home / "boards-in-play").iterdir())) == 1
