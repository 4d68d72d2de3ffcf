"""The actions of building, which goes on during others' turns.

The server judges a build on screen, and another player judges real pieces.
"""

from dataclasses import replace

from games.zoob.rules.builds import Build, Differences, read_build, read_name
from games.zoob.rules.state import Player, State
from rules import Action, Events, event
from rules.errors import BadAction, NotAllowed, NotNow


def builder_at(state: State, seat: int | None, real_pieces: bool) -> tuple[int, Player]:
    """Return the seat and its player, or raise if they may not hand in a build this way."""
    if state.real_pieces != real_pieces:
        raise NotNow(f"This game is built {'with real pieces' if state.real_pieces else 'on the screen'}.")
    if seat is None or not state.players[seat].building:
        raise NotNow("Building starts at FINISH, with all the card's pieces.")
    return seat, state.players[seat]


def built(state: State, action: Action) -> tuple[State, Events]:
    seat, player = builder_at(state, action.seat, real_pieces=False)
    build = read_build(action.read().raw("build"), player.hand)
    return _won(state, seat, _named(player, build), action.at)


def misbuilt(state: State, action: Action) -> tuple[State, Events]:
    """Record a wrong build. Its differences would reveal the card, so only the builder's view gets them."""
    seat, player = builder_at(state, action.seat, real_pieces=False)
    differences = Differences.read(action.read())
    return _try_again(state, seat, replace(player, differences=differences), action.at)


def done(state: State, action: Action) -> tuple[State, Events]:
    seat, player = builder_at(state, action.seat, real_pieces=True)
    if player.done_at is not None:
        raise NotNow("Another player has yet to look at your build.")
    player = replace(_named(player, Build(name=read_name(action.read()))), done_at=action.at)
    return state.changing(seat, player), (event("done", action.at, seat=seat),)


def confirm(state: State, action: Action) -> tuple[State, Events]:
    seat = action.read().integer("builder", 0, len(state.players) - 1)
    player = state.players[seat]
    if player.done_at is None:
        raise NotNow("That player has not said that they are done.")
    if seat == action.seat:
        raise NotAllowed("Another player must confirm your build.")
    player = replace(player, done_at=None)
    if action.read().flag("right", True):
        return _won(state, seat, player, action.at)
    return _try_again(state, seat, replace(player, build=None), action.at)


def _named(player: Player, build: Build) -> Player:
    if player.card.creation:
        build = replace(build, name=player.card.name)
    elif not build.name:
        raise BadAction("A Wild creation needs a name.")
    return replace(player, build=build)


def _won(state: State, seat: int, player: Player, at: int) -> tuple[State, Events]:
    return replace(state.changing(seat, player), winner=seat), (event("built", at, seat=seat),)


def _try_again(state: State, seat: int, player: Player, at: int) -> tuple[State, Events]:
    player = replace(player, tries=player.tries + 1, building_since=at)
    return state.changing(seat, player), (event("misbuilt", at, seat=seat),)
