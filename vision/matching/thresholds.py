"""Every threshold of a verdict. docs/matcher.md says where each is used.

A *score* is the correlation of fine detail, up to 1. *Evidence* is a score in standard deviations above
chance, so a plain card has little however well it fits.
"""

LEAST_ON_BOARD = 0.85  # The share of the card that must lie within the board.
LEAST_EVIDENCE = 6.5  # Of the whole, or of the part that agrees. With less, the network is not asked.
# The probability of "the same" that the network must give a match. A search meets many places with little
# evidence, so each of those needs more.
BELIEF_BY_EVIDENCE = ((8.0, 14.0), (0.85, 0.35))
VETO_BELIEF = 0.15  # With less, a close look overrules the look at the whole.
MOST_CHANCE_OF_RECOLOURING = 0.25  # If the network thinks other colours likelier, the place is no match.
MOST_RECOLOURED = 0.25  # The share of the detail that may be marked as differing though it is in sight.
CAST_ERROR = 0.07  # With less colour left unexplained, a doubt about the colours is forgiven.
FIRM_BELIEF = 0.95  # With less, the search goes on for a better match.
TWIN_LEAD = 1.5  # A match that is not sure falls where a look-alike has so many times its evidence.
MIRROR_LEAD = 0.7  # The card's mirror image wins if its misfit is below this share of the card's.
COPY_GAP = 0.08  # A match that is not firm is a copy only if its misfit is this near the best one's.
FAMILY_SPREADS = 10.0  # Among many copies, the gap is so many times their own spread.
IDENTICAL_SHARE, FEWEST_CHANGED_PIXELS = 0.93, 6  # On a screenshot that is otherwise the same, these count.
CLOSE_SCORE = 0.9  # A place that scores this much is the card or a twin of it.
PLAIN_SCORE, PLAIN_EVIDENCE = 0.95, 14.0  # A firm match with this much ends the search.

# Plain agreement, which is accepted without the network.
FLAWLESS_SCORE = 0.995  # Sampling alone costs a true match the rest.
PLAIN_COLOUR_GAP, PLAIN_CONTRAST_RATIO = 50.0, 1.5  # No spot may be further off than this.
