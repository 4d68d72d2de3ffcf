"""Colours that sit well with OpenMoji's."""

INK = "#1d1a22"
WHITE, CREAM, SILVER, GREY, SLATE = "#ffffff", "#fff3d6", "#d0cfce", "#9b9b9a", "#4b4f5e"
RED, ORANGE, GOLD, YELLOW = "#ea5a47", "#f79333", "#f1b31c", "#fcea2b"
LIME, GREEN, PINE, TEAL = "#b1cc33", "#5c9e31", "#2f7d4f", "#2bb5a6"
ICE, SKY, BLUE, NAVY = "#dff3fb", "#92d3f5", "#3f92dc", "#1e50a0"
PURPLE, PINK, ROSE = "#8b5cc0", "#ffa7c0", "#e65c93"
SAND, TAN, WOOD, BROWN = "#f8e3a8", "#dcae6c", "#a57939", "#6a462f"
WATER = "#74cbee"

BRIGHT = (RED, ORANGE, YELLOW, LIME, GREEN, TEAL, SKY, BLUE, PURPLE, PINK, ROSE)
BOLD = (RED, ORANGE, GREEN, TEAL, BLUE, PURPLE, ROSE)
PASTEL = ("#ffd9a0", "#ffc4b8", "#fff0a8", "#c9ecd0", "#bfe0f7", "#e2d0f2", "#ffd3e2", "#f3b48b", CREAM)


def blend(first: str, second: str, share: float) -> str:
    """Return the colour that lies `share` of the way from one colour to the other."""
    channels = zip(bytes.fromhex(first[1:]), bytes.fromhex(second[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in channels).hex()


def darker(colour: str, share: float = 0.15) -> str:
    return blend(colour, "#252a5c", share)


def lighter(colour: str, share: float = 0.3) -> str:
    return blend(colour, WHITE, share)
