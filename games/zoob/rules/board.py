"""The board: two oval paths that cross, and four spokes to FINISH in the middle.

It has two sides, with the same paths and different spaces. Two players wait through half the turns and have
a full box to take from, so their side has fewer pieces on it and more taking.

After changing it or a card, measure the balance again (docs/benchmarks.md) and raise the game's `version`.
"""

from dataclasses import dataclass
from functools import cache
from itertools import pairwise

FREE, TAKE, SWAP, START, ZOOB, FINISH = "free", "take", "swap", "start", "zoob", "finish"
PAWNS = ("orange", "teal", "purple", "pink")
DIE = range(1, 7)
FINISH_SPACE = 0

# Where the spaces of one quarter lie: a crossing, seven of the outer loop, three of the inner, and a spoke's.
# A step is about 1 long, and y runs down.
_QUARTER = (
    (0, -3.5),
    *((-0.93, -4.22), (-2, -4.72), (-3.15, -4.9), (-4.45, -4.45), (-4.9, -3.15), (-4.72, -2), (-4.22, -0.93)),
    *((-0.98, -2.82), (-1.97, -1.97), (-2.82, -0.98)),
    (-1.17, -1.17),
)
_CROSSING, _OUTER, _INNER, _SPOKE = 0, range(1, 8), range(8, 11), 11

# What the spaces are, a quarter to a line, in the order above.
_TWO = """
    take   arch     peg  ring start triangle peg zoob   take swap zoob   zoob
    take   triangle ring free start arch     bar peg    zoob swap take   zoob
    take   arch     peg  ring start triangle bar zoob   take swap zoob   zoob
    take   triangle ring free start arch     bar peg    zoob swap take   zoob
"""
_THREE_OR_FOUR = """
    swap   peg ring bar start triangle zoob arch   triangle take peg   free
    swap   peg ring bar start triangle zoob bar    triangle take peg   free
    swap   peg ring bar start triangle zoob arch   triangle take peg   free
    swap   peg arch bar start triangle zoob bar    triangle take peg   free
"""

Route = tuple[int, ...]
"""Spaces by their numbers, in the order that a pawn enters them."""


@dataclass(frozen=True, slots=True)
class Space:
    """One space of the board.

    `kind` is a kind of piece, or one of the names above. A START has the number of its `pawn`.
    """

    kind: str
    x: float
    y: float
    pawn: int | None = None

    @property
    def safe(self) -> bool:
        return self.kind in (ZOOB, FINISH)


def _side(layout: str) -> tuple[Space, ...]:
    spaces = [Space(FINISH, 0, 0)]
    for quarter, line in enumerate(layout.strip().splitlines()):
        for kind, (x, y) in zip(line.split(), _QUARTER, strict=True):
            place = complex(x, y) * 1j**quarter
            spaces.append(Space(kind, place.real, place.imag, quarter if kind == START else None))
    return tuple(spaces)


def _paths(quarter: int) -> list[Route]:
    first, onward = (1 + each % len(PAWNS) * len(_QUARTER) for each in (quarter, quarter - 1))
    loops = [(first + _CROSSING, *(first + each for each in loop), onward) for loop in (_OUTER, _INNER)]
    return [*loops, (first + _INNER[1], first + _SPOKE, FINISH_SPACE)]


SIDES = {"2": _side(_TWO), "3-4": _side(_THREE_OR_FOUR)}
PATHS = tuple(path for quarter in range(len(PAWNS)) for path in _paths(quarter))
STARTS = tuple(number for number, space in enumerate(SIDES["2"]) if space.kind == START)
_STEPS = {step for path in PATHS for a, b in pairwise(path) for step in ((a, b), (b, a))}
NEIGHBOURS = tuple(tuple(sorted(b for a, b in _STEPS if a == space)) for space in range(len(SIDES["2"])))


def side_for(players: int) -> str:
    return "2" if players == 2 else "3-4"


def pawns_for(players: int) -> tuple[int, ...]:
    """Return each seat's pawn. Two players start from opposite corners."""
    return (0, 2) if players == 2 else tuple(range(players))


@cache
def routes(origin: int, roll: int, may_stop_at_finish: bool = False) -> dict[int, Route]:
    """Return a route to each space that the roll can reach. No route enters a space twice."""
    walks: list[Route] = [(origin,)]
    found: dict[int, Route] = {}
    for step in range(1, roll + 1):
        walks = [(*walk, on) for walk in walks for on in NEIGHBOURS[walk[-1]] if on not in walk]
        for walk in walks:
            if step == roll or (may_stop_at_finish and walk[-1] == FINISH_SPACE):
                found.setdefault(walk[-1], walk[1:])
    return found
