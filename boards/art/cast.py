"""The OpenMoji pictures that boards use, chosen for children. Animals and vehicles face left."""

# Each head, with the colour of its owner's paws.
HEADS = {
    "🐭": "#d0cfce", "🐮": "#ffffff", "🐯": "#e27022", "🐰": "#ffffff", "🐱": "#f4aa41",
    "🐶": "#f4aa41", "🐷": "#ffa7c0", "🐸": "#b1cc33", "🐹": "#f4aa41", "🐺": "#9b9b9a", "🐻": "#6a462f",
    "🐼": "#3f3f3f", "🦁": "#f4aa41", "🦊": "#e27022", "🐔": "#ffffff",
}  # fmt: skip

SNACKS = "🍦🍭🍕🥨🍩🧁🍌🍉🥕🥖🌭🍿🍔🍓🧀"
PLAYTHINGS = "🧸🎁🌻🌷📖📷🏓🏀🏆🎨🧹🧺🪣🔔"
INSTRUMENTS = "🎺🎷🎸🎻🥁🪗🪕🪘🪇"
BEACH_THINGS = "🍦🍉🪣🏐🐚🦀🍍🥥🐟🪏📷🍭"
TOOLS = "🔧🔨🪣🪏🧱🧰🧹🪜"
FRUIT = "🍎🍐🍊🍋🍇🍓🍒🍑🍍🥝🍌🍉"
CROPS = "🥕🥬🌽🍅🎃🥦🍓🌻🍆"
WARES = (FRUIT, "🥕🥬🌽🍅🥦🍆🧅", "🥖🥐🥨🍞🥯", "🧁🍰🍩🍪🥧", "🌷🌻🌹🌼", "🐟🦀🦐🐠", "🧸🎁🎲🏀", "🧀🍯🥚")
PICNIC = "🥪🍰🍇🥧🍎🧃🥐🍪🫖🍒🧺🍉"
SHOP_SIGNS = "🥨👓👟🧁📖🌷🧸🐟🍕🎸🍦🧀☕🔑"
# Each is longest from side to side once turned by this many degrees, so that wheels fit under it.
FOOD_CARS = {"🍎": 0, "🧀": 0, "🍔": 0, "🥕": 45, "🥖": 45, "🥒": 45, "🍅": 0, "👟": 0, "🍋": 0, "🫖": 0}

FARM_ANIMALS = "🐄🐖🐑🐐🐎🐏🫏🦙"
POULTRY = "🐓🦆🪿🦃🐥🐇"
PETS = "🐈🐕🐩🐇🐢🦆🐖"
WOODLAND_ANIMALS = "🦌🐗🦔🐿🦡🦝🦨🐇🦫🦉\ue003"
ZOO_ANIMALS = "🐘🦒🦓🦏🦛🐅🐆🐊🦍🐪🐫🦘🦩🐧🦚🦬🐒"
POLAR_ANIMALS = "🐧🐧🦭🦌🐇🦉🐐🦣🐕"
# These have their heads at the top left, where a hat can find them.
HAT_WEARERS = "🐄🐖🐑🐎🫏🦙🐓🦆🪿🦃🐈🐕🐩🐢🐗🦡🦨🦫🦉\ue003🐘🦒🦓🦛🐅🐆🐊🦍🐪🐫🦘🦩🐧🦬🦭🦣🦕🦖🦤🦢🐙🐡🐌🐍"
MOUNTS = "🐎🐄🐖🐘🦓🦛🦏🐢🐊🦙🐑🐅"
BUGS = "🐞🐌🐛🐝🦋🐜🪲🦗🪱🐁"
BIRDS = "🕊🦅\ue009🦜🐝🦋"
WATER_BIRDS = "🦆🦢🪿"
FISH = "🐟🐠🐡\ue000"
SEA_ANIMALS = "🐙🦑🐢🐬🦈🪼🦭🦐🐡"
WHALES = "🐳\ue004\ue006\ue007"
SHORE_LIFE = "🦀🐚🦪🦞🐢🐌"
FLOWERS = "🌷🌼🌻🌸🌹🌺🪻🍀"
TRAFFIC = "🚗🚕🚙🚓🚑🚒🚐🚚🛻🚎🚜🛺🏎"
SPACE_THINGS = "🚀🛰🛸☄🪐🌙🌍🌟🔭👾"
# Each is left lying about once at most.
LOST_THINGS = (
    "🧦👑🧤🧣🪀🧩🎲🧭🧲⏰☎📻🎳🛼🪅🪆🧳🧶🪁💎🎯🎮🪃🏺🪴🎂🥞🍟🌮🍣🥑👢🩴👒👜🧢🪉🛴🚲🛹🪑🛁🕰🪞🎀🥾🪎\ue141"
    "🦜🦥🦦🦧🐨🦎🐉👻🦄🪺🧯🔮🎥🍼"
)

_LARGE, _SMALL = "🐘🦒🦏🦛🦣🦕🦖🦬🐪🐫🐳🐋🦈\ue004\ue006\ue007", "🦃🐓🦆🪿🐥🐇🦔🐿🦨🦉🐢🐈🐌🐧🦫🐒🐡🦐🦝"


def natural_size(animal: str) -> float:
    return 94 if animal in _LARGE else 48 if animal in _SMALL else 66
