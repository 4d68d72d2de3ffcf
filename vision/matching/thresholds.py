"""Every threshold that decides whether a place is a match. docs/matcher.md gives the order of the tests.

A *score* is the correlation of fine detail, up to 1. *Evidence* is a score in standard deviations above
chance, so a plain card has little however well it fits. A *cell* is a pixel of the grid of comparison.
They were set on the tuning scenes of `benchmarks/matcher/photographs.py`, and on second views and parts.
"""

# The whole card

LEAST_ON_BOARD = 0.85  # The share of the card that must lie within the board.
# Below these scores the sharper picture is blurred to match: at first, and once a part is known to differ.
SHARP_ENOUGH, SHARP_ENOUGH_FOR_PARTS = 0.97, 0.99
LEAST_SCORE = 0.7
LEAST_CUT_OUT_SCORE = 0.8  # Unrelated figures agree in their outlines. Ample evidence waives this.
# Scores, and the evidence that each needs: just above the best that absent cards reach.
EVIDENCE_BY_SCORE = ((0.8, 0.9, 0.95, 0.98, 0.995), (12.0, 12.0, 9.0, 7.0, 3.0))
AMPLE_EVIDENCE = 16.5
SQUARE_ON = 1.1  # The most stretch that counts as none.
EVIDENCE_IF_STRETCHED = 14.0  # Two more degrees of freedom fit more by luck.
# A place that falls short is accepted with such a score and evidence, if no other has 1 / CLEAR_LEAD of that.
BORDERLINE, BORDERLINE_STRETCHED, BORDERLINE_COVERED = (0.55, 8.0), (0.6, 12.0), (0.85, 11.0)
CLEAR_LEAD = 1.5
SAME_FIT = 0.1  # Centres this close, as a share of the shorter side, are no rivals.
MIRROR_LEAD, MIRROR_MARGIN = 0.7, 0.003  # The mirror image wins below this share of the misfit, less this.
BEYOND_MIRRORING = 0.985  # From this score on, it is not tried.

# Part by part. A cell's discord is 0 where the detail round it agrees, and about 1 where it is unrelated.

LEAST_SCORE_FOR_PARTS = 0.5  # Below this, only a half that agrees is worth the look.
QUICK_DISCORD = 0.25  # If no block of 5 x 5 cells reaches this, nothing differs.
PART_GAIN_RANGE = (0.6, 1.7)  # Light may vary so much from part to part.
DISCORD_RANGE = (0.12, 0.45)  # A cell differs above a bar in this range:
DISCORD_OVER_USUAL = 12.0  # so many times the discord of the cells that agree.
# A part's mass sums its cells' squared discord: about 10 for a digit, and 300 for a tenth of a card.
LEAST_MASS = 2.0
NOTICED_MASS_PER_DISCORD = 200.0  # Of the rest of the card. A lighter part is noise.
# The discord of the rest, and the mass that proves a look-alike. In a second photograph much moves a little.
ALTERED_MASS_BY_DISCORD = ((0.003, 0.006, 0.01, 0.016, 0.03, 0.3), (2.0, 7.0, 45.0, 90.0, 140.0, 2000.0))
# From such a discord of the rest, a part whose mean is below the second still half agrees: it has moved.
SECOND_VIEW_DISCORD, MOVED_DISCORD = 0.008, 0.42
# Lettering has two tones, this share of flat ground, and little discord. A small mass then proves one.
LETTERING_GROUND, LETTERING_DISCORD, LETTERING_MASS = 0.35, 0.05, 4.0
GROUND_TOLERANCE, GROUND_NOISE = 0.06, 0.012  # What is flat ground, as shares of the contrast.
LEAST_CONTACT = 0.3  # A cover meets the card's edge along this share of the root of its area.
# Or along this share, if it keeps so much of its contrast there.
LEAST_THIN_CONTACT, THIN_COVER_BOLDNESS = 0.15, 0.6
GLARE_DETAIL, GLARE_LIFT = 0.2, 12.0  # Glare keeps less than this share of the detail, and adds grey levels
GLARE_SHARE, BURNT_OUT = 0.9, 250  # over this share of the part; or else it is as light as this.
LOOK_ALIKE_SCORE = 0.9  # Where the rest fits worse than this, a part that differs may only have moved.

# On a screenshot, all but this share of values are the card's. A few pixels so many levels off then count.
MOST_INEXACT, FEWEST_ODD_PIXELS, ODD_PIXEL = 0.05, 3, 64
SAME_PIXEL = 3  # Levels.
LEAST_VISIBLE_FOR_ODD_PARTS = 0.9  # Beside more of a cover, odd pixels or colours may be its fringe.

# A covered card, judged by what is seen of it

LEAST_VISIBLE = 0.3
LEAST_FIGURE_VISIBLE = 0.55  # For a cut-out, or a figure on a plain ground: any disc has a clock's rim.
LOOK_ALIKE_LEAD = 1.5  # It is no match where a look-alike has so many times its evidence.
# From the least score up. The evidence is high, because the part was chosen for agreeing.
SEEN_EVIDENCE_BY_SCORE = ((0.8, 0.9), (24.0, 16.5))

# Colour

MOST_COLOUR_ERROR = 0.18  # The share of the colour that a cast and fading leave unexplained.
STRONGEST_CAST = 1.3  # The gain of one channel.
BEYOND_A_CAST = 0.45  # Where a channel needs such a gain, no change of saturation is allowed.
SATURATION_RANGE = (0.6, 1.8)
MOST_SWAPPED_ERROR = 0.045  # To blame swapped red and blue.
FULL_TINT = 25.0  # Levels by which a place is more colourful than a grey card.
MOST_PART_COLOUR_ERROR = 90.0  # Levels, in any one part. Red against grey is about 200.
LEAST_RAW_COLOUR_ERROR = 45.0  # Such a part must also differ by this much with no cast allowed for.

# Ranking. A place's misfit is 1 - score, plus these times the quantity named.

MISFIT_OF_COLOUR_ERROR = 0.5
MISFIT_OF_LOG_STRETCH = 0.05  # Boards are mostly seen square on.
MISFIT_OF_HIDDEN = 0.5
MISFIT_OF_TINT = 0.1  # A grey card may show a coloured place, but a grey place comes first.

# When to stop searching: the most misfit and the least evidence of each grade of `Fit`

GOOD = (0.2, 12.0)
VERY_GOOD, VERY_GOOD_CUT_OUT = (0.2, AMPLE_EVIDENCE), (0.12, AMPLE_EVIDENCE)
NEAR_EXACT = (0.05, 14.0)
EXACT = 0.002  # With this misfit, any match will do.

# Copies

SAME_PLACE, OVERLAPPING = 0.3, 0.9  # The distance between centres, as a share of the shorter side.
SAME_SIZE = 0.16  # The log of the ratio.
SHRUNK = 0.8  # `min_score` takes no chance fit that is smaller than this beside a match.
WHOLLY_ON_BOARD = 0.97  # Any copy but the best must be.
COPY_GAP = 0.08  # A copy's misfit is within this of the best one's.
SMALLEST_FAMILY = 4  # From so many copies on, the gap widens to
FAMILY_SPREADS, LOOSEST_FAMILY = 10.0, 0.55  # so many times their spread, up to this misfit.
