"""The state of a game of ZOOB."""

from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace

from games.zoob.rules import board
from games.zoob.rules.builds import Build, Differences
from games.zoob.rules.cards import CARDS, Card
from games.zoob.rules.pieces import FULL_BOX, KINDS, Pile, without
from rules import Chance, Fields, Json, Outcome, Seating, with_item
from rules.errors import BadOptions

MIN_PLAYERS, MAX_PLAYERS = 2, 4
ROLL, MOVE, CHOOSE = "roll", "move", "choose"


@dataclass(frozen=True, slots=True)
class Player:
    card: Card
    pawn: int
    space: int
    hand: Pile = ()
    building_since: int | None = None  # when building began, or the last try ended
    tries: int = 0
    differences: Differences | None = None  # what was wrong with the last try
    done_at: int | None = None  # with real pieces: waiting for another player to look
    build: Build | None = None

    @property
    def lacks(self) -> Pile:
        return without(self.card.pieces, self.hand)

    @property
    def building(self) -> bool:
        return self.building_since is not None


@dataclass(frozen=True, slots=True)
class State:
    """The whole game.

    `active` is None once everybody builds. `since` is when the turn's current step began.
    """

    players: tuple[Player, ...]
    box: Pile
    chance: Chance
    real_pieces: bool
    active: int | None
    step: str = ROLL
    roll: int = 0
    turn: int = 1
    since: int = 0
    winner: int | None = None

    @property
    def side(self) -> str:
        return board.side_for(len(self.players))

    @property
    def spaces(self) -> tuple[board.Space, ...]:
        return board.SIDES[self.side]

    def is_safe(self, seat: int) -> bool:
        return self.spaces[self.players[seat].space].safe

    def changing(self, seat: int, player: Player) -> "State":
        return replace(self, players=with_item(self.players, seat, player))

    def after_turn(self, at: int) -> "State":
        assert self.active is not None
        builders = [seat for seat, player in enumerate(self.players) if player.building]
        following = Seating.alone(len(self.players)).after(self.active, builders)
        active = None if following in builders else following
        return replace(self, active=active, step=ROLL, turn=self.turn + 1, since=at)

    def routes(self, seat: int) -> dict[int, board.Route]:
        player = self.players[seat]
        return board.routes(player.space, self.roll, not player.lacks)


@dataclass(frozen=True, slots=True)
class Offer:
    """What a space lets a player do: take `kinds` from the box, or take from or swap with `friends`."""

    kinds: tuple[str, ...] = ()
    friends: tuple[int, ...] = ()
    swap: bool = False

    def __bool__(self) -> bool:
        return bool(self.kinds or self.friends)


def offer_at(state: State, seat: int, number: int) -> Offer:
    space = state.spaces[number]
    if space.kind in KINDS:
        return Offer((space.kind,) if space.kind in state.box else ())
    if space.kind == board.FREE:
        return Offer(tuple(dict.fromkeys(state.box)))
    if space.safe or (space.kind == board.SWAP and not state.players[seat].hand):
        return Offer()
    friends = tuple(
        other
        for other, friend in enumerate(state.players)
        if other != seat and friend.hand and not state.is_safe(other)
        if space.pawn in (None, friend.pawn)
    )
    return Offer(friends=friends, swap=space.kind == board.SWAP)


def setup(options: Json, seed: int) -> State:
    fields = Fields(options, "options", BadOptions, ["players", "starter", "real_pieces"])
    count = fields.integer("players", MIN_PLAYERS, MAX_PLAYERS)
    deck, chance = Chance(seed).shuffled(CARDS.values())
    drawn, chance = chance.below(count)
    players = tuple(
        Player(card, pawn, board.STARTS[pawn])
        for card, pawn in zip(deck, board.pawns_for(count), strict=False)
    )
    starter = fields.integer("starter", 0, count - 1, drawn)
    return State(players, FULL_BOX, chance, fields.flag("real_pieces", False), starter)


def outcome(state: State) -> Outcome | None:
    if state.winner is None:
        return None
    return Outcome((state.winner,), tuple(int(seat == state.winner) for seat in range(len(state.players))))


def inventory(state: State) -> Iterator[Hashable]:
    yield from state.box
    for player in state.players:
        yield from player.hand


def faults(state: State) -> Iterator[str]:
    if Counter(inventory(state)) != Counter(FULL_BOX):
        yield "the pieces are not those of the box"
    for seat, player in enumerate(state.players):
        if player.building and (player.space != board.FINISH_SPACE or player.hand != player.card.pieces):
            yield f"seat {seat} builds away from FINISH, or with other pieces than the card's"
    if state.active is None:
        if not all(player.building for player in state.players):
            yield "it is nobody's turn"
    elif state.players[state.active].building:
        yield "a builder has a turn"
    elif state.step == MOVE and not state.routes(state.active):
        yield "the roll has no move"
