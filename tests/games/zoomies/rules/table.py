"""A table of ZOOMIES! with a stacked deck, for tests to play at."""

from games import start
from games.zoomies.rules.cards import SCENES
from rules import Action

SPECIALS = {"vet": "ZM-051", "pet": "ZM-052"}


def card_id(name):
    """`dog-sock` is the Innocent one and `dog-sock!` the Caught one; `toilet paper` is `roll`."""
    if name in SPECIALS:
        return SPECIALS[name]
    pet, loot = name.removesuffix("!").replace("roll", "toilet paper").split("-")
    return [card.id for card in SCENES if (card.pet, card.loot) == (pet, loot)][name.endswith("!")]


def ids(names):
    return [card_id(name) for name in names.split()]


class Table:
    """Times are in milliseconds."""

    def __init__(self, names="", seed=0, **options):
        self.session = start("zoomies", {"players": 3, "top": ids(names)} | options, seed)
        self.at = 0

    def act(self, kind, seat=None, after=0, race=None, **data):
        self.session, self.events = self.session.apply(Action(kind, self.at + after, seat, data, race))
        self.at += after
        return self

    def flip(self, after=3000):
        return self.act("flip", self["flipper"], after)

    def call(self, seat, word, after=700):
        return self.act("call", seat, after, word=word)

    def win(self, seat, *words):
        for word in words:
            self.flip().call(seat, word)
        return self

    def show(self, names):
        for card in ids(names):
            self.act("show", after=3000, card=card)
        return self

    def wait(self, ms):
        self.at += ms
        self.session, self.events = self.session.tick(self.at)
        return self

    def __getitem__(self, key):
        return self.session.view(None, self.at)["table"][key]

    def held(self, seat):
        return self["seats"][seat]["cards"]

    @property
    def doghouse(self):
        return [card.id for card in self.session.state.piles.doghouse]

    @property
    def scores(self):
        return [seat["score"] for seat in self["seats"]]

    @property
    def verdicts(self):
        return [(call["seat"], call["verdict"]) for call in self["turn"]["calls"]]

    @property
    def winners(self):
        return self.session.outcome and self.session.outcome.winners
