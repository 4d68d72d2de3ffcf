"""Every threshold that decides whether a place is a match. docs/matcher.md gives the order of the tests.

A *score* is the correlation of fine detail, up to 1. *Evidence* is a score in standard deviations above
chance, so a plain card has little however well it fits. A *cell* is a pixel of the grid of comparison.
They were set on the tuning scenes of `benchmarks/matcher/photographs.py`, and on second views and parts.
"""

# The whole card

LEAST_ON_BOARD = 0.85  # The share of the card that must lie within the board.
LEAST_SCORE = 0.7
LEAST_CUT_OUT_SCORE = 0.8  # Unrelated figures agree in their outlines. Ample evidence waives this.
# Scores, and the evidence that each needs: just above the best that absent cards reach.
EVIDENCE_BY_SCORE = ((0.8, 0.9, 0.95, 0.98, 0.995), (12.0, 12.0, 9.0, 7.0, 3.0))
AMPLE_EVIDENCE = 16.5
SQUARE_ON = 1.1  # The most stretch that counts as none.
EVIDENCE_IF_STRETCHED = 14.0  # Two more degrees of freedom fit more by luck.
# A place that falls short is accepted with such a score and evidence, if no other has 1 / CLEAR_LEAD of that.
BORDERLINE, BORDERLINE_STRETCHED, BORDERLINE_COVERED = (0.55, 8.5), (0.6, 12.0), (0.85, 12.0)
CLEAR_LEAD = 1.5
MIRROR_LEAD = 0.7  # The mirror image wins with less than this share of the card's misfit.

# Part by part. A cell's discord is 0 where the detail round it agrees, and about 1 where it is unrelated.

LEAST_SCORE_FOR_PARTS = 0.5  # Below this, only a half that agrees is worth the look.
DISCORD_RANGE = (0.12, 0.45)  # A cell differs above a bar in this range:
DISCORD_OVER_USUAL = 12.0  # so many times the discord of the cells that agree.
# A part's mass sums its cells' squared discord: about 10 for a digit, and 300 for a tenth of a card.
LEAST_MASS = 2.0
NOTICED_MASS_PER_DISCORD = 200.0  # Of the rest of the card. A lighter part is noise.
# The discord of the rest, and the mass that proves a look-alike. In a second photograph much moves a little.
ALTERED_MASS_BY_DISCORD = ((0.003, 0.006, 0.01, 0.016, 0.03, 0.3), (2.0, 7.0, 45.0, 90.0, 140.0, 2000.0))
# Lettering has two tones, this share of flat ground, and little discord. A small mass then proves one.
LETTERING_GROUND, LETTERING_DISCORD, LETTERING_MASS = 0.35, 0.05, 4.0
LEAST_CONTACT = 0.3  # A cover meets the card's edge along this share of the root of its area.
GLARE_DETAIL, GLARE_LIFT = 0.2, 12.0  # Glare keeps less than this share of the detail, and adds grey levels.
LOOK_ALIKE_SCORE = 0.9  # Where the rest fits worse than this, a part that differs may only have moved.

# On a screenshot, all but this share of values are the card's. A few pixels so many levels off then count.
MOST_INEXACT, FEWEST_ODD_PIXELS, ODD_PIXEL = 0.05, 3, 64
LEAST_VISIBLE_FOR_ODD_PIXELS = 0.9

# A covered card, judged by what is seen of it

LEAST_VISIBLE = 0.3
LEAST_FIGURE_VISIBLE = 0.55  # For a cut-out, or a figure on a plain ground: any disc has a clock's rim.
LOOK_ALIKE_LEAD = 0.04  # What is seen must not score so far below what agrees in a look-alike.
# From the least score up. The evidence is high, because the part was chosen for agreeing.
SEEN_EVIDENCE_BY_SCORE = ((0.8, 0.9), (24.0, 16.5))

# Colour

MOST_COLOUR_ERROR = 0.18  # The share of the colour that a cast and fading leave unexplained.
STRONGEST_CAST = 1.3  # The gain of one channel.
SATURATION_RANGE = (0.6, 1.8)
MOST_PART_COLOUR_ERROR = 90.0  # Levels, in any one part. Red against grey is about 200.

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
WHOLLY_ON_BOARD = 0.97  # Any copy but the best must be.
COPY_GAP = 0.08  # A copy's misfit is within this of the best one's.
SMALLEST_FAMILY = 4  # From so many copies on, the gap widens to
FAMILY_SPREADS, LOOSEST_FAMILY = 10.0, 0.55  # so many times their spread, up to this misfit.
