"""The hamster's ten Scenes."""

from collections.abc import Iterator

from boards.art.emoji import emoji
from boards.art.figure import join, line, oval, rect, shape, tube
from boards.art.lettering import lettering
from boards.art.palette import INK, RED, SILVER, SKY, WHITE, WOOD
from games.zoomies.art.cast import HAMSTER, halo
from games.zoomies.art.props import (
    BATHROOM,
    BEDROOM,
    GARDEN,
    HALL,
    KITCHEN,
    Staging,
    ball,
    box,
    plate,
    roll,
    scattered,
    snack,
    sock,
    stage,
    streamer,
)


def stagings() -> Iterator[Staging]:
    yield stage(
        "Your sock? This is a two-bedroom flat.",
        BEDROOM,
        line("M-5 50 Q110 76 225 50", INK, 1.4),
        sock(84).at(112, 62),
        HAMSTER.peeping("saintly").scaled(0.85).at(112, 62),
        halo().scaled(0.85).at(112, 11),
        join(
            tube("M0 0 L0 -30", WOOD, 2),
            rect(-24, -46, 48, 20, WHITE, 2),
            lettering("SOLD", 15, RED).at(0, -31),
        ).at(178, 136),
    )
    yield stage(
        "I have met your feet. This is a rescue.",
        BEDROOM,
        emoji("🥾", 50).at(190, 128),
        line("M178 72 Q172 62 180 54 Q186 46 180 38 M196 72 Q190 62 198 54 Q204 46 198 38", "#6fae3c", 2.2),
        sock(70).turned(-118).at(88, 88),
        HAMSTER.running("startled").at(70, 138),
    )
    yield stage(
        "My face has always been this shape.",
        KITCHEN,
        plate(66).at(178, 132),
        snack(42).turned(-60).at(180, 116),
        HAMSTER.sitting("away", "holding").at(94, 138),
        shape([(44, 100), (94, 52), (144, 100)], WHITE),
        HAMSTER.head("away", snack(22).turned(8).at(0, 12)).at(94, 100),
        halo().at(94, 30),
    )
    yield stage(
        "Search me. Not the cheeks.",
        KITCHEN,
        scattered(snack(44), (40, 118, -60), (184, 118, 70)),
        HAMSTER.sitting("startled", "up").at(112, 138),
        *(oval(112 + side * 22, 90, 15, 13, WHITE) for side in (-1, 1)),
        snack(24).at(112, 101),
    )
    yield stage(
        "I have been looking for the door for an hour.",
        GARDEN,
        ball(40).at(150, 98),
        HAMSTER.sitting("away", "up").turned(8).at(72, 138),
        halo().turned(8).at(86, 36),
        lettering("?", 34).at(140, 44),
    )
    yield stage(
        "Getaway vehicle. No brakes. No regrets.",
        HALL,
        line("M140 110 L190 110 M146 122 L206 122 M140 134 L176 134", INK, 1.8),
        ball(28).at(100, 114),
        HAMSTER.running("startled").at(98, 92),
    )
    yield stage(
        "I only walked across the Buy Now button.",
        HALL,
        box(70, 40).at(168, 138),
        box(50, 30).turned(6).at(166, 92),
        rect(20, 54, 92, 62, INK, 5),
        rect(25, 59, 82, 52, SKY, 2),
        shape([(20, 116), (112, 116), (124, 138), (8, 138)], SILVER),
        lettering("BUY!", 17, RED).at(48, 78),
        HAMSTER.sitting("saintly").scaled(0.85).at(88, 134),
        halo().at(90, 48),
    )
    yield stage(
        "Come back with a very small warrant.",
        HALL,
        box(104, 52, HAMSTER.peeping("smug"), "KEEP OUT").at(104, 138),
        line("M164 84 L176 30", INK, 1.8),
        shape([(176, 30), (206, 44), (171, 53)], RED),
    )
    yield stage(
        "Odd wheel. The more I run, the less there is.",
        BATHROOM,
        streamer("M100 132 C150 146 130 80 160 96 C190 116 170 140 226 122", 12),
        roll(54).turned(-90).at(122, 114),
        HAMSTER.running("saintly").at(94, 96),
        halo().at(68, 12),
    )
    yield stage(
        "I made my bed. I intend to lie about it.",
        BATHROOM,
        roll(46).at(184, 132),
        streamer("M24 132 C50 104 70 146 96 124 C116 110 130 140 164 126", 14),
        HAMSTER.flopped("smug").at(86, 120),
        streamer("M96 122 Q100 92 118 88 M112 122 Q116 100 132 96", 11),
        emoji("💤", 26).at(130, 60),
    )
