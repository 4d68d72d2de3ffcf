"""Draws a Creation Card's face from the card's data."""

from boards.art.figure import Figure, disc, join, rect, star
from boards.art.lettering import lettering
from boards.grid import Box
from games.zoob.art.pieces import COLOURS, INK, draw_fitted, lone_piece
from games.zoob.rules.cards import Card
from games.zoob.rules.pieces import KINDS, counts

VIEW = Box(0, 0, 500, 700)
_FRAME, _WILD_FRAME = "#4fd6c4", "#b78af2"
_PICTURE = Box(34, 112, 466, 534)
_CELL = 90


def draw_card(card: Card) -> str:
    listed = [(name, count) for name, count in counts(card.pieces).items() if count]
    face = join(
        rect(0, 0, 500, 700, _FRAME if card.creation else _WILD_FRAME, edge="none"),
        lettering(card.name, 62).at(250, 80),
        rect(24, 102, 452, 442, "#fff", 26),
        Figure(draw_fitted(card.creation, _PICTURE), _PICTURE) if card.creation else _wild(),
        *(
            _count(name, count).at(250 + (place - (len(listed) - 1) / 2) * (_CELL + 1), 558)
            for place, (name, count) in enumerate(listed)
        ),
    )
    return f'<g stroke-width="3">{face.svg}</g>'


def _wild() -> Figure:
    return join(
        star(250, 280, 150, COLOURS["yellow"][0]),
        lettering("?", 150).at(250, 335),
        lettering("Join every piece into a", 32).at(250, 470),
        lettering("creation, and name it!", 32).at(250, 510),
    )


def _count(name: str, count: int) -> Figure:
    colour, tint = COLOURS[KINDS[name].colour]
    frame = Box(-36, 6, 36, 74)
    return join(
        rect(-42, 0, 84, 120, tint, 16),
        Figure(draw_fitted(lone_piece(name), frame), frame),
        disc(0, 95, 20, colour),
        lettering(str(count), 32, INK).at(0, 106),
    )
