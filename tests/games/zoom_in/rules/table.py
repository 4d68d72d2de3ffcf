"""A table of Zoom-in! with a stacked deck, for tests to play at."""

from games import start
from rules import Action

COLOURS = {"g": "green", "b": "blue", "p": "purple"}


def stacked(names):
    """Cards from names, top first: g1 is green, b1 blue, p1 purple; +2, +3, -1/30 and -1/45 are yellow."""
    return [
        {"id": name, "zone": zone, "colour": COLOURS.get(name[0], "yellow")}
        | ({} if name[0] in COLOURS else {"yellow": name})
        for zone, name in enumerate(names.split(), 1)
    ]


class Table:
    """Times are in seconds. Seat 0 starts, unless the options say otherwise."""

    def __init__(self, names="g1 g2 g3 g4 g5 g6 g7 g8 g9", **options):
        defaults = {"players": 2, "deck": stacked(names), "shuffle": False, "starter": 0}
        self.session = start("zoom-in", defaults | options, 0)
        self.at = 0
        self.events = ()

    def act(self, kind, seat=None, after=0, race=None, **data):
        """A refused action leaves the table, and its time, as they were."""
        at = self.at + round(after * 1000)
        self.session, self.events = self.session.apply(Action(kind, at, seat, data, race))
        self.at = at
        return self

    def turn(self, after=0):
        return self.act("turn", self["turners"][0], after)

    def find(self, seat, *cards, after=0):
        for card in cards:
            self.act("found", seat, after, card=card)
        return self

    def wait(self, seconds):
        self.at += round(seconds * 1000)
        self.session, self.events = self.session.tick(self.at)
        return self

    def run_out(self):
        return self.wait(self.left)

    def waste_turns(self, count):
        for _ in range(count):
            self.turn().run_out()
        return self

    def __getitem__(self, key):
        return self.seen_by(None)[key]

    def seen_by(self, seat):
        return self.session.view(seat, self.at)["table"]

    def event(self, name):
        (found,) = (event for event in self.events if event["type"] == name)
        return found

    @property
    def left(self):
        return (self["clock"]["ends"] - self.session.view(None, self.at)["now"]) / 1000

    @property
    def card(self):
        return self["card"] and self["card"]["id"]

    @property
    def series(self):
        return [card["id"] for card in self["series"]]

    @property
    def scores(self):
        return [side["score"] for side in self["sides"]]

    @property
    def deck(self):
        return [card.id for card in self.session.state.deck]

    @property
    def winners(self):
        return self.session.outcome and self.session.outcome.winners
