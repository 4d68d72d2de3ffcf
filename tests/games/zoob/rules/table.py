"""A game of ZOOB, set up as a test needs it."""

from dataclasses import replace

from games import start
from games.zoob.rules.board import NEIGHBOURS
from games.zoob.rules.cards import CARDS
from games.zoob.rules.pieces import FULL_BOX, pile, without
from games.zoob.rules.state import MOVE
from rules import Action


def arranged(session, seat, **changes):
    """With a player's `card` (by id), `hand` or `space` changed. The box holds the other pieces."""
    if "card" in changes:
        changes["card"] = CARDS[changes["card"]]
    if "hand" in changes:
        changes["hand"] = pile(changes["hand"])
    state = session.state.changing(seat, replace(session.state.players[seat], **changes))
    held = pile(kind for player in state.players for kind in player.hand)
    return replace(session, state=replace(state, box=without(FULL_BOX, held)))


class Table:
    def __init__(self, players=3, **options):
        self.session = start("zoob", {"players": players, "starter": 0, **options}, 1)

    @property
    def state(self):
        return self.session.state

    def arrange(self, seat, **changes):
        self.session = arranged(self.session, seat, **changes)
        return self

    def space(self, kind, pawn=None):
        return next(
            n for n, space in enumerate(self.state.spaces) if (space.kind, space.pawn) == (kind, pawn)
        )

    def act(self, kind, seat, /, **data):
        self.session, events = self.session.apply(Action(kind, self.session.at + 1000, seat, data))
        return events

    def rolled(self, seat, roll):
        self.session = replace(self.session, state=replace(self.state, active=seat, step=MOVE, roll=roll))
        return self

    def land(self, seat, kind, pawn=None):
        """Step onto such a space from one beside it."""
        to = self.space(kind, pawn)
        return self.arrange(seat, space=NEIGHBOURS[to][0]).rolled(seat, 1).act("move", seat, to=to)

    def start_building(self, seat, card):
        self.arrange(seat, card=card, hand=CARDS[card].pieces).land(seat, "finish")
        return self

    def hand(self, seat):
        return self.state.players[seat].hand

    def view(self, seat):
        return self.session.view(seat)["table"]
