"""The deck and its rule sheet as a PDF."""

from collections.abc import Callable
from functools import cache

from boards.art.fonts import warning_for
from boards.printing import Document, add_card_sheets, add_rule_sheet
from boards.printing.document import encode
from games.zoomies.art.faces import CREDIT, IDS, YOUR_PET, face_pixels
from games.zoomies.art.pet import Pet

RULES = (
    (
        "Set up",
        (
            "For 2 to 6 players, in 10 to 15 minutes. Shuffle all 52 cards. Turn cards until a Scene shows: "
            "that is the Anchor. Any special before it goes to the Doghouse, the discard pile.",
        ),
    ),
    (
        "Flip and shout",
        (
            "The Flipper turns the next card beside the Anchor, and that job moves clockwise after every "
            "card. Look only at the two icons. The first right call wins.",
            "Same pet: shout PACK! and take the old Anchor.",
            "Same loot: shout MINE! and take the old Anchor.",
            "Both the same: shout ZOOMIES! and take the old Anchor and the top card of the Doghouse. "
            "PACK and MINE are false here.",
            "Neither: say nothing. The old Anchor goes to the Doghouse, as when nobody spots a match.",
            "The new Scene is now the Anchor. You have one call a card. Laughing is free.",
        ),
    ),
    (
        "False calls",
        (
            "Return your newest Scene to the Doghouse, or YOUR PET if you hold nothing else. With nothing "
            "to return, sit out the next Scene. The card stays open for the others.",
        ),
    ),
    (
        "The two specials",
        (
            "VET! Say nothing while the Flipper counts to two. Any call is false. It goes to the Doghouse, "
            "and the Anchor stays.",
            "YOUR PET. The first to shout the name takes it, and the Anchor stays. With three or more "
            "players, the pet's owner may not claim it: the Pet Parent Handicap. The name is a false call "
            "on any other card.",
        ),
    ),
    (
        "The end",
        (
            "When the deck is empty, count 1 for each Scene and 2 for YOUR PET. The last Anchor is nobody's. "
            "The highest total wins.",
            "On a tie, shuffle the Doghouse. The tied players play Sudden Zoom: turn cards, skipping "
            "specials, and the first right call wins. A false call bars you from that card and the next. "
            "If the cards run out, share the win.",
        ),
    ),
    (
        "Variants",
        (
            "Duel (2 players): no calls until the card has landed.",
            "Crowd (5 or 6): the Flipper referees, and may not call.",
            "Quick Zoom: the first to 5 points wins.",
            "No Mercy: a false call costs 2 cards.",
        ),
    ),
)


@cache
def _printed(card_id: str) -> bytes:
    return encode(face_pixels(card_id, Pet()))


def print_deck(pet: Pet, paper: str = "a4", progress: Callable[[float, str], None] | None = None) -> Document:
    document, faces = Document("ZOOMIES!", paper), []
    for done, card_id in enumerate(IDS):
        if progress:
            progress(done / len(IDS), "Drawing the cards")
        faces.append(encode(face_pixels(card_id, pet)) if card_id == YOUR_PET else _printed(card_id))
    add_card_sheets(document, faces)
    add_rule_sheet(document, "How to play ZOOMIES!", RULES, credits=[CREDIT])
    document.font_warning = warning_for(pet.name)
    return document
