"""Turning placed targets into a pack's cards, and the others into questions for a person."""

from collections.abc import Mapping
from dataclasses import replace

from boards.difficulty import DifficultyMeter, deal_colours
from boards.pack import Card, Pack, Picture
from boards.puzzle.placing import Placing
from boards.review import Review, Unplaced
from vision.camera.arrays import limit_side
from vision.loading import Pixels, flatten

NO_CLEAR_LEAD = "This is its likeliest place, but others look much the same."
NOT_FOUND = "It may be drawn differently in the picture. Choose its place, or tap it."
_CARD_SIDE = 480

Named = tuple[Pixels, str | None]


def with_targets(pack: Pack, targets: Mapping[int, Named], placings: Mapping[int, Placing]) -> Pack:
    """Return the pack with these targets, by id, in place of any that it had."""
    review = Review.of(pack)
    cards = {card.id: card for card in pack.cards if card.id not in targets}
    unplaced = [card for card in review.unplaced if card.id not in targets]
    doubts = {number: each for number, each in review.doubts.items() if number not in targets}
    meter = DifficultyMeter(flatten(pack.board.pixels))
    for number, (pixels, name) in targets.items():
        placing, shown = placings[number], limit_side(pixels, _CARD_SIDE)
        picture = Picture.from_pixels(shown)
        if not placing.places:
            unplaced.append(Unplaced(number, "the key", NOT_FOUND, "green", picture.data, name))
            continue
        zoom = pixels.shape[1] / shown.shape[1]
        places = tuple(replace(place, scale=round(place.scale * zoom, 4)) for place in placing.places)
        zone, difficulty = pack.zone_of(places[0].x, places[0].y), meter.measure(shown, places).overall
        cards[number] = Card(number, picture, "green", zone, places, difficulty=difficulty, name=name)
        doubts[number] = () if placing.is_sure else (NO_CLEAR_LEAD,)
    dealt = deal_colours([card.difficulty or 0 for card in cards.values()])
    for card, (colour, kind) in zip(list(cards.values()), dealt, strict=True):
        if card.id in targets:
            cards[card.id] = replace(card, colour=colour, yellow_kind=kind)
    candidates = {**review.candidates, **{number: placings[number].candidates for number in targets}}
    review = replace(review, doubts=doubts, unplaced=tuple(unplaced), candidates=candidates)
    return review.attached_to(replace(pack, cards=tuple(card for _, card in sorted(cards.items()))))
