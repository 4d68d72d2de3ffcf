"""The rabbit's ten Scenes."""

from collections.abc import Iterator

from boards.art.emoji import emoji
from boards.art.figure import disc, line, rect, shape, star, tube
from boards.art.palette import BROWN, GREEN, INK, RED, WHITE, YELLOW
from games.zoomies.art.cast import RABBIT, halo
from games.zoomies.art.props import (
    BATHROOM,
    BEDROOM,
    GARDEN,
    HALL,
    KITCHEN,
    Staging,
    ball,
    box,
    crumbs,
    nest,
    plate,
    roll,
    scattered,
    snack,
    sock,
    stage,
    streamer,
)


def stagings() -> Iterator[Staging]:
    ear = sock(50).turned(180)
    yield stage(
        "These are my ears. They have always been red.",
        BEDROOM,
        emoji("🧺", 52).at(180, 134),
        RABBIT.sitting("saintly").at(100, 142),
        ear.flipped().turned(-20).at(87, 68),
        ear.turned(20).at(113, 68),
        halo().at(100, 14),
    )
    yield stage(
        "It had one hole. I am good at multiplying.",
        BEDROOM,
        line("M100 14 Q160 26 225 12", INK, 1.4),
        sock(100).at(164, 22),
        *(
            disc(x, y, r, "#e6dcf7")
            for x, y, r in ((158, 48, 4), (171, 66, 5), (160, 84, 5.5), (147, 100, 4), (172, 36, 3))
        ),
        crumbs(RED, 100, 200, 132),
        RABBIT.sitting("startled", "down", rect(-2, -2, 14, 6, RED)).at(66, 138),
    )
    yield stage(
        "There was a leaf on it. That is a salad.",
        KITCHEN,
        plate(84).at(152, 128),
        snack(66).turned(-72).at(154, 108),
        shape("M136 106 Q132 86 156 88 Q158 108 136 106", GREEN),
        RABBIT.sitting("saintly", "holding").at(62, 138),
        halo().at(62, 28),
    )
    yield stage(
        "The carrots were your idea.",
        KITCHEN,
        scattered(emoji("🥕", 36), (180, 130, 40), (196, 70, -50), (160, 50, 160)),
        RABBIT.running("smug", snack(48).turned(-80).at(-22, 10)).at(84, 136),
    )
    yield stage(
        "It is an egg. I am at work.",
        GARDEN,
        ball(23).at(152, 100),
        nest(72).at(152, 134),
        emoji("🎀", 26).at(152, 84),
        RABBIT.sitting("away").at(68, 138),
        halo().at(68, 28),
    )
    yield stage(
        "It bounced first. I took that personally.",
        GARDEN,
        line("M10 130 Q30 50 56 132 Q76 70 100 132", INK, 1.5, "4 4"),
        ball(23).at(136, 119),
        RABBIT.sitting("startled", "up").turned(10).at(138, 98),
    )
    yield stage(
        "Every box needs five emergency exits.",
        HALL,
        box(110, 54, RABBIT.peeping("saintly")).at(110, 138),
        halo().at(110, 14),
        *(
            disc(x, y, r, BROWN)
            for x, y, r in ((72, 104, 8), (92, 124, 10), (126, 112, 9), (150, 100, 6), (68, 128, 5))
        ),
        crumbs("#d9a566", 8, 52, 134),
        crumbs("#d9a566", 170, 216, 134),
    )
    yield stage(
        "The magician and I have parted ways.",
        HALL,
        emoji("🎩", 44).turned(-70).at(56, 118),
        box(80, 44, RABBIT.peeping("smug")).at(124, 136),
        tube("M148 90 L178 56", INK, 2.6),
        *(star(x, y, r, YELLOW) for x, y, r in ((184, 48, 9), (200, 70, 5), (166, 32, 5))),
    )
    yield stage(
        "That is my tail. All forty metres of it.",
        BATHROOM,
        streamer("M84 126 C130 140 100 60 134 62 C170 66 120 130 176 128", 11),
        roll(46).at(182, 136),
        RABBIT.sitting("away").at(58, 138),
        halo().at(58, 28),
    )
    yield stage(
        "Three-ply. Notes of oak. I’ll take the lot.",
        BATHROOM,
        *(roll(40).at(x, y) for x, y in ((140, 136), (180, 136), (160, 102))),
        crumbs(WHITE, 10, 120, 138),
        RABBIT.sitting("smug", "holding", streamer("M0 2 Q10 12 4 26", 8)).at(66, 136),
    )
