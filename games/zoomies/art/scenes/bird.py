"""The bird's ten Scenes."""

from collections.abc import Iterator

from boards.art.emoji import emoji
from boards.art.figure import line, oval, tube
from boards.art.palette import BROWN, CREAM, GOLD, INK, WOOD
from games.zoomies.art.cast import BIRD, halo
from games.zoomies.art.props import (
    BATHROOM,
    BEDROOM,
    GARDEN,
    HALL,
    KITCHEN,
    SKY_HIGH,
    Staging,
    ball,
    box,
    crumbs,
    nest,
    roll,
    scattered,
    snack,
    sock,
    stage,
    streamer,
    table,
)


def stagings() -> Iterator[Staging]:
    yield stage(
        "Biggest worm I ever saw. Put up a fight, too.",
        GARDEN,
        oval(170, 124, 26, 9, BROWN),
        sock(72).flipped().turned(-42).at(108, 78),
        BIRD.sitting("saintly", "up").turned(-8).at(70, 138),
        halo().at(60, 28),
    )
    yield stage(
        "It is a nest now. Take it up with the eggs.",
        BEDROOM,
        BIRD.sitting("smug").at(84, 122),
        *(oval(x, 96, 10, 13, CREAM) for x in (130, 152)),
        scattered(sock(62), (36, 110, -76), (190, 110, 76), (84, 116, -92)),
    )
    yield stage(
        "Polly has moved on from crackers.",
        KITCHEN,
        tube("M20 128 L130 128 M76 128 L76 150", WOOD, 4),
        BIRD.sitting("saintly", "up").at(76, 126),
        snack(58).turned(24).at(132, 54),
        crumbs(GOLD, 140, 214, 132),
        halo().at(76, 18),
    )
    yield stage(
        "I ordered it in your voice.",
        KITCHEN,
        table(200, 26).at(110, 152),
        emoji("☎", 48).at(38, 126),
        BIRD.sitting("startled").at(104, 126),
        scattered(snack(46), (168, 104, -80), (184, 84, 20)),
    )
    yield stage(
        "Any day now. He has my chin.",
        GARDEN,
        ball(25).at(110, 112),
        nest(86).at(110, 146),
        BIRD.sitting("saintly").scaled(0.82).at(110, 94),
        halo().scaled(0.8).at(110, 10),
        emoji("🍼", 34).at(180, 138),
    )
    yield stage(
        "Out? I had the aerial view. It was in.",
        SKY_HIGH,
        emoji("🌳", 50).at(28, 156),
        emoji("🏠", 46).at(190, 154),
        line("M150 70 L184 78 M150 86 L196 96", INK, 1.6),
        ball(22).at(112, 116),
        BIRD.running("smug").at(108, 98),
    )
    yield stage(
        "I am flying south. Second class.",
        HALL,
        box(88, 48, BIRD.peeping("saintly"), "SOUTH").at(100, 136),
        halo().at(100, 20),
        emoji("🧳", 44).at(184, 136),
    )
    yield stage(
        "Your parcel was left with a neighbour. Me.",
        SKY_HIGH,
        emoji("🏠", 44).at(190, 154),
        line("M76 84 L70 112 M104 80 L122 108", INK, 1.4),
        box(58, 32).turned(-6).at(98, 142),
        BIRD.running("startled").scaled(0.88).at(98, 88),
    )
    yield stage(
        "I am skywriting. It is a long word.",
        SKY_HIGH,
        streamer("M84 112 C150 130 176 30 142 40 C112 52 170 130 196 84 Q206 60 228 76"),
        roll(38).turned(-18).at(84, 138),
        BIRD.running("saintly").at(74, 106),
        halo().turned(-18).at(42, 14),
    )
    yield stage(
        "Given my habits, you should be grateful.",
        BATHROOM,
        emoji("🚽", 74).at(176, 136),
        streamer("M92 132 Q120 146 144 130"),
        roll(50).at(74, 142),
        BIRD.sitting("smug").scaled(0.95).at(74, 102),
    )
