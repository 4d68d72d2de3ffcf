"""The printed rule sheet."""

RULES = [
    (
        "The aim",
        [
            "Collect the pieces that your secret card lists, reach FINISH, and be first to build your "
            "creation.",
        ],
    ),
    (
        "Setting up",
        [
            "For 2 to 4 players, with one die. Use the board for your number of players, and put the 37 "
            "pieces in a box beside it. Each player takes a pawn and stands it on the START of its "
            "colour; two players take opposite corners. Deal one card each, and keep it secret. The "
            "pieces that you hold lie open.",
        ],
    ),
    (
        "A turn",
        [
            "Roll, and move exactly that many spaces along any path. You may not enter a space twice in a "
            "turn, nor the one that you started on. Pawns pass each other and share spaces. Then do what "
            "the space says, or just end your turn.",
        ],
    ),
    (
        "The spaces",
        [
            "A piece: take one like it from the box, needed or not. If none is left, you get nothing.",
            "FREE: take any one piece from the box.",
            "TAKE: take any one piece from any opponent.",
            "SWAP: give an opponent one of your pieces and take one of theirs. You choose both.",
            "Another player's START: take any one piece from that player. Your own, or one that nobody "
            "plays, does nothing.",
            "ZOOB and FINISH: while you stand here, nobody may take from you or swap with you.",
        ],
    ),
    (
        "FINISH",
        [
            "With all your card's pieces in hand, you need no exact roll to stop at FINISH. Put your "
            "spare pieces back in the box and build, while the others play on. You take no more turns, "
            "and nobody may take your pieces.",
            "Without all your pieces, you may pass through FINISH or land on it, and you move on next turn.",
        ],
    ),
    (
        "Building",
        [
            "A ball goes into a socket, and a notch across a notch. With paper pieces, lay the one on the "
            "other. Join your pieces as the card does. The build may be turned, mirrored or bent at its "
            "joints.",
            "A Wild card's creation is your own: join all its pieces into one, and give it a name.",
            'Say "done" and show your card. If another player agrees that the build is right, you win. If '
            "not, mend it and say so again.",
        ],
    ),
    (
        "Challenge mode",
        [
            "Draw a card and build it against the clock. Score up to 60 for the share of its joints that "
            "you made, up to 30 for speed (par is 10 seconds, and 7 more for each joint), 4 for a name, "
            "and 2 for each of up to three spare pieces added to the finished shape. Then draw another "
            "and beat it.",
        ],
    ),
]
