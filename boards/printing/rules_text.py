"""The rules of Zoom-in! for a table with no screen."""

from boards.printing.rule_sheet import Section

RULES: tuple[Section, ...] = (
    (
        "The idea",
        [
            "Every card shows something that hides on the board. Find it before your time is up, and the "
            "card is yours. The first player with 15 points wins.",
            "Green cards are worth 1 point, blue 2 and purple 3. Yellow cards have rules of their own.",
        ],
    ),
    (
        "Get ready",
        [
            "Lay out the board and shuffle the cards. Set a timer to 15 seconds. Young children may have "
            "longer, up to 60.",
            "The youngest player turns a card and everyone searches. The finder starts, and that card goes "
            "under the deck.",
        ],
    ),
    (
        "Your turn",
        [
            "1. Turn a card and start the timer. Only you may answer.",
            "2. Point at it in time and keep it. Turn the next card and go on: the timer keeps running.",
            "3. When time is up, the card that you were looking for stays face up in the not-found series, "
            "and the player on your left goes next.",
            "On your turn you may also answer any card of the series. It holds 4 cards: while it is full, "
            "turn no new card until you have won one of them.",
        ],
    ),
    (
        "Stuck?",
        ["The number at a card's top left is its zone. Look it up on the cheat grid, if the table allows."],
    ),
    (
        "Yellow cards",
        [
            "While a yellow card is face up, no other card can be answered. It never joins the series: "
            "unless someone keeps it, it goes under the deck. Miss it and your turn ends.",
            "+2: you get 15 more seconds. Find it and keep it, for 2 points.",
            "+3: everyone searches for 15 seconds. The first finder keeps it, for 3 points. Your turn ends "
            "either way.",
            "-1: stop your timer, and search for the 30 or 45 seconds that the card shows. Find it and your "
            "turn goes on. Miss it and put one of your green cards under the deck; if you have none, keep "
            "the yellow, which counts -1.",
        ],
    ),
    (
        "Teams",
        ["Two teams take turns. The whole team searches at once, and the series holds 6 cards."],
    ),
    (
        "Speed Race",
        [
            "Leave out the yellow cards. Take turns to turn one card; everyone races, and the finder keeps "
            "it. The first with 10 points wins."
        ],
    ),
    (
        "Out of cards",
        ["If the deck and the series are both empty, the highest total wins, and ties share the win."],
    ),
)
