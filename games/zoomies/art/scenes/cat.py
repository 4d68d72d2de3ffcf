"""The cat's ten Scenes."""

from collections.abc import Iterator

from boards.art.emoji import emoji
from boards.art.figure import join, line, oval, rect, tube
from boards.art.palette import CREAM, INK, PINK, WOOD
from games.zoomies.art.cast import CAT, halo
from games.zoomies.art.props import (
    BATHROOM,
    BEDROOM,
    GARDEN,
    HALL,
    KITCHEN,
    Staging,
    ball,
    box,
    frame,
    plate,
    roll,
    scattered,
    snack,
    sock,
    stage,
    streamer,
    table,
    window,
)


def stagings() -> Iterator[Staging]:
    yield stage(
        "I have never seen this warm sock in my life.",
        BEDROOM,
        window().at(44, 46),
        sock(98).turned(90).at(168, 122),
        CAT.flopped("saintly").at(136, 110),
        halo().at(118, 40),
    )
    yield stage(
        "I hunted. You will now say thank you.",
        BEDROOM,
        emoji("🏆", 46).at(36, 130),
        CAT.sitting("smug").at(104, 132),
        sock(66).turned(96).at(196, 124),
        line("M166 116 L172 122 M172 116 L166 122", INK, 1.6),
    )
    yield stage(
        "I did not eat any. I only licked them all.",
        KITCHEN,
        table(190, 30).at(110, 152),
        CAT.sitting("saintly", "down", oval(0, 3, 3.5, 5, PINK)).at(62, 122),
        scattered(snack(42), (130, 100, 15), (158, 100, 180), (186, 100, -12)),
        halo().at(62, 17),
    )
    yield stage(
        "I was last fed nine whole minutes ago.",
        KITCHEN,
        emoji("🕰", 50).at(180, 50),
        rect(148, 50, 64, 5, WOOD),
        plate(48).at(176, 130),
        CAT.sitting("startled", "holding", snack(48).turned(180).at(0, 20)).at(90, 136),
    )
    yield stage(
        "Gravity did it. I only introduced them.",
        HALL,
        table(104, 34).at(70, 148),
        CAT.sitting("away").at(62, 116),
        halo().at(62, 13),
        line("M112 84 Q140 62 154 80", INK, 1.5, "4 4"),
        ball(21).at(164, 100),
        emoji("🪴", 40).turned(75).at(182, 130),
    )
    yield stage(
        "I don’t want it. I want the dog not to have it.",
        GARDEN,
        emoji("🦴", 30).at(36, 136),
        CAT.flopped("smug").at(140, 134),
        ball(27).at(76, 110),
        tube("M116 128 Q104 112 96 102", CAT.fur, 8.5),
    )
    yield stage(
        "Lovely gift. I threw out the bed it came with.",
        HALL,
        join(oval(0, 0, 30, 13, PINK), oval(0, -2, 21, 7, CREAM), emoji("🎀", 20).at(0, 14))
        .turned(-58)
        .at(190, 106),
        box(86, 44, CAT.peeping("saintly")).at(88, 136),
        halo().at(88, 24),
    )
    yield stage(
        "I fit. Do not look at the sides.",
        HALL,
        tube("M140 104 C176 110 156 66 178 58", CAT.fur, 7),
        oval(108, 92, 44, 25, CAT.fur),
        CAT.head("startled").at(108, 88),
        box(52, 30).at(108, 138),
        oval(108, 100, 36, 9, CAT.fur, "none"),
        line("M72 124 L62 128 M72 134 L64 141 M144 124 L154 128 M144 134 L152 141", INK, 1.6),
    )
    yield stage(
        "I was looking for the end. It has one.",
        BATHROOM,
        streamer(
            "M176 50 L176 112 C176 140 120 110 140 130 C160 144 206 140 196 126 C186 118 150 124 112 136", 12
        ),
        roll(44).at(166, 58),
        CAT.sitting("away").at(68, 138),
        halo().at(68, 30),
    )
    yield stage(
        "You call it a mess. The critics disagree.",
        BATHROOM,
        frame(streamer("M-18 12 C-20 -30 4 30 2 -8 C0 -26 26 -10 14 14", 5)).at(166, 46),
        streamer("M10 134 C50 100 120 150 160 126"),
        roll(42).at(172, 136),
        CAT.sitting("smug", "up").at(76, 134),
    )
