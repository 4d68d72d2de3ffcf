"""The 22 creations, as they lie on their cards.

Each piece is `kind x y angle`, with `~` after it if it is flipped. Ports that touch are joined, so a card's
picture, its joints and its list of pieces all come from these lines. A loop costs its builder one more joint,
which is a handicap in the race, so few creations have one.
"""

CREATIONS = {
    "Dog": """
        bar 0 0 0, triangle -3.25 0 -180, triangle 3.25 0 -180, peg -3.42 3.15 100, peg 3.42 3.15 80,
        arch -3.35 -1.64 -55, ring 4.59 -1 -85, triangle 5.58 -0.91 98, peg 3.73 -1.65 -20
    """,
    "Plane": """
        ring 0 0 -90, bar 2.88 0.68 20, bar -2.88 0.68 160, ring 0 -2 -180, triangle 0 -3 0, peg 0 2 -90,
        triangle 0 5.17 0, peg 2.88 0.68 -90, peg -2.88 0.68 -90
    """,
    "Crown": """
        ring 0 0 0, triangle 0 -1 0, ring 0 -4.17 -90, triangle 2.25 0.04 2, triangle -2.25 0.04 -2,
        peg 3.25 1.05 104, peg -3.25 1.05 76, bar -1 2.01 0, peg 2 2.01 -180
    """,
    "House": """
        triangle 0 0 0, peg 2.11 0.5 30, peg -2.11 0.5 150, bar 3.11 3 86, bar -3.11 3 94, triangle 0 5 0,
        peg -2.25 5 -180, peg 2.25 5 0, ring 0 1 -180
    """,
    "Umbrella": """
        triangle 0 0 0, arch 3.03 0.91 27, arch -3.03 0.91 153 ~, bar 2.83 2.1 172, bar -2.83 2.1 8,
        peg 0 1 -90, peg 0 3 -90, peg 0 5 -90, arch -2 6 0 ~
    """,
    "Fish": """
        triangle 0 0 90, arch -1.98 -0.94 171 ~, arch -1.98 0.94 -171, ring -1 0 90, bar -4 0 0,
        triangle -8.17 0 90, peg -8.74 -2.07 -125, peg -8.74 2.07 125, peg -2.23 -2.52 -115
    """,
    "Flower": """
        triangle 0 0 0, ring 0 -3.17 -90, ring -2.25 -0.09 -175, ring 2.25 -0.09 -5, peg 0 1 -90,
        peg 0 3 -90, triangle 0 6.17 0, arch -3.13 5.49 -160 ~, arch 3.13 5.49 -20
    """,
    "Rocket": """
        triangle 0 0 0, bar -1.35 2 93, bar 1.35 2 87, ring 0 1 -180, ring 0 3 90, triangle -2.7 5.77 35,
        triangle 2.7 5.77 -35, peg -1.42 7.45 75, peg 1.42 7.45 105
    """,
    "Robot": """
        triangle 0 0 -180, ring 0 -1 -180, arch 2.78 -1.29 -40 ~, peg -1.82 0.82 125, ring 0 3.17 90,
        bar 1.42 5.13 78, bar -1.42 5.13 102, triangle 1.83 9.25 0, triangle -1.83 9.25 0
    """,
    "Snowman": """
        ring 0 0 -180, triangle 0 -1 0, peg 0.91 -2.75 25, ring 0 2 90, arch 2.81 1.15 -25 ~,
        peg -1.98 2.17 170, ring 0 4 0, bar -3.49 0.42 -105, triangle -4.57 -3.61 165
    """,
    "Car": """
        bar 0 0 0, triangle 3.25 0 0, triangle -3.25 0 0, ring 3.25 1 0, ring -3.25 1 0,
        peg 2.63 -2.95 -129, peg -2.63 -2.95 -51, bar 0 -3.73 0, peg -5.5 -0.09 -175
    """,
    "Butterfly": """
        ring 0 0 -180, ring 0 -2 -90, peg -1.17 -2.98 -100, peg 1.17 -2.98 -80, peg 0 2 90,
        triangle 3.1 0.56 -75, arch 3.07 -2.62 -100 ~, triangle -3.1 0.56 75, arch -3.07 -2.62 -80
    """,
    "Giraffe": """
        triangle 0 0 0, bar 0.52 -4.1 -75, ring 1.29 -7 -165, peg 3.17 -6.32 -155, peg 1.38 -8.95 -100,
        bar 1.42 1.99 85, peg -2.25 -0.09 -175, ring -4.24 -0.17 -180, bar -4.42 2.82 95
    """,
    "Anchor": """
        triangle 0 0 0, arch 3.06 -0.85 -25 ~, arch -3.06 -0.85 -155, triangle 4.88 -1.69 -5,
        triangle -4.88 -1.69 5, bar 0 -4.17 -90, peg 0 -7.17 90, bar 0 -7.17 0, ring 0 -9.17 -180
    """,
    "Ant": """
        ring 0 0 -90, ring 0 -2 -180, ring 0 2 0, peg 1.64 -2.77 130, peg -1.64 -2.77 50,
        arch 2.15 3.64 -125 ~, arch -2.15 3.64 -55, bar 2.99 -0.17 -5, bar -2.99 -0.17 -175
    """,
    "Fir Tree": """
        triangle 0 0 0, triangle 0 2.17 0, triangle 0 4.34 0, ring 0 -3.17 -90, peg 0 5.34 -90,
        peg -2.12 2.67 150, peg 2.12 2.67 30, bar -3.13 5.02 160, bar 3.13 5.02 20
    """,
    "Scissors": """
        bar 0 0 -24, bar 0 0 24, ring -2.65 1.39 55, ring -2.65 -1.39 125, peg 2.75 -1.19 158,
        peg 2.75 1.19 -158, peg 4.63 -1.87 162, peg 4.63 1.87 -162, arch -5.46 2.13 175
    """,
    "Scales": """
        ring 0 0 -90, bar 2.98 -0.28 -8, bar -2.98 0.28 172, triangle 4.96 1.61 0, triangle -4.96 2.73 0,
        peg 0 -2 90, peg 0 2 -90, peg 0 4 -90, arch 0 5.6 0
    """,
    "Helicopter": """
        triangle 0 0 -90, arch 1.96 -0.87 11, arch 1.96 0.87 -11 ~, ring 1 0 -90, bar -4.16 -0.17 -175,
        peg 2.27 -2.44 -90, ring 2.27 -4.44 -90, bar -0.73 -4.44 180, bar 5.27 -4.44 0
    """,
    "Dinosaur": """
        arch 0 0 0, ring -2 1 0, ring 2 1 90, peg -2.09 3 95, peg 2.09 3 -95, bar 3.75 -0.85 -68,
        triangle 5.73 -2.49 -170, arch -4.97 0.65 10 ~, peg 0 -1.6 -90
    """,
    "Key": """
        triangle 0 0 90, arch -1.96 -0.87 169 ~, arch -1.96 0.87 -169, bar 4.17 0 0, ring 7.17 0 -90,
        peg 7.17 2 -90, ring 9.17 0 0, peg 9.17 2 90, peg 11.17 0 180
    """,
    "Lamp": """
        triangle 0 0 0, bar -0.85 -3.98 -115, ring -1.43 -6.76 -165, bar 0.56 -8.73 -30,
        triangle 3.54 -7.95 -35, ring 4.11 -7.13 -35, peg -2.25 0.09 175, arch -5.24 0.17 -180,
        peg 2.25 0 0
    """,
}
