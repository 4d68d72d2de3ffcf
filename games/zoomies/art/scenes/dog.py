"""The dog's ten Scenes."""

from collections.abc import Iterator

from boards.art.emoji import emoji
from boards.art.figure import Figure, shape
from boards.art.palette import BROWN, GOLD, SKY, WHITE
from games.zoomies.art.cast import DOG, halo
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


def _sock_heap(x: float, y: float) -> Figure:
    places = ((-34, -2, -80), (36, -6, 75), (-10, -26, -40), (22, -28, 30), (8, -4, 95), (0, -6, -100))
    return scattered(sock(40), *places).at(x, y)


def stagings() -> Iterator[Staging]:
    yield stage(
        "You have two feet? Since when?",
        BEDROOM,
        emoji("👟", 44).at(178, 134),
        sock(36).turned(80).at(196, 96),
        DOG.sitting("away").at(92, 138),
        sock(52).turned(62).at(112, 38),
        halo().at(88, 26),
    )
    yield stage(
        "I only take the left ones. I have standards.",
        BEDROOM,
        _sock_heap(48, 130),
        _sock_heap(178, 132),
        DOG.sitting("smug", "down", sock(46).turned(-14)).at(112, 136),
    )
    yield stage(
        "It fell. I caught it. Seven times.",
        KITCHEN,
        table().at(160, 132),
        plate(64).at(160, 85),
        snack(40).turned(70).at(164, 72),
        crumbs(GOLD, 20, 130, 136),
        DOG.sitting("saintly").at(66, 136),
        halo().at(66, 28),
    )
    yield stage(
        "The five-second rule is four too many.",
        KITCHEN,
        table(70).at(190, 124),
        plate(44).turned(-35).at(166, 66),
        DOG.running("startled", snack(50).turned(-100).at(-22, 6)).at(92, 134),
    )
    yield stage(
        "You threw it away. Legally, it is mine.",
        GARDEN,
        emoji("🌻", 52).at(194, 120),
        DOG.flopped("saintly").at(116, 134),
        ball(24).at(52, 114),
        halo().at(98, 58),
    )
    yield stage(
        "The window started it.",
        HALL,
        window(broken=True).at(160, 50),
        crumbs(SKY, 120, 210, 128),
        DOG.sitting("startled").at(66, 138),
        ball(21).at(128, 119),
    )
    yield stage(
        "I signed for it. With my teeth.",
        HALL,
        box(76, 54).at(148, 134),
        shape("M111 88 Q124 86 124 95 Q135 98 128 107 Q133 118 121 118 Q118 126 111 122", BROWN),
        crumbs("#d9a566", 90, 200, 138),
        DOG.sitting("away", "down", shape([(-3, -2), (20, -5), (17, 3), (23, 8), (4, 12)], "#d9a566")).at(
            56, 138
        ),
        halo().at(56, 30),
    )
    yield stage(
        "It said FRAGILE. Can confirm.",
        HALL,
        box(92, 48, DOG.peeping("startled"), "FRAGILE").turned(-5).at(104, 134),
        emoji("🏺", 38).turned(100).at(168, 124),
        crumbs(WHITE, 14, 210, 139),
    )
    yield stage(
        "It exploded. I am lucky to be alive.",
        BATHROOM,
        streamer("M-5 30 Q40 70 70 20 M150 -5 Q170 70 225 40"),
        DOG.sitting("away").at(100, 138),
        streamer("M30 136 C50 100 90 126 126 106 M76 112 Q120 134 168 128"),
        roll(42).at(180, 136),
        crumbs(WHITE, 10, 80, 88),
        halo().at(100, 30),
    )
    yield stage(
        "Good news: it reaches the garden.",
        GARDEN,
        streamer("M70 106 C110 10 150 130 170 60 Q186 20 225 44"),
        DOG.running("bright", roll(34).turned(80).at(-18, 6)).at(78, 138),
    )
