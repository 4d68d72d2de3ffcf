"""Practice's tables: ratings, attempts, and the boards that they were made on.

`game` names one round of one room, and `step` is the length of its log then. The first script also creates
the tables of `webapp.players`, because it was released that way.
"""

MIGRATIONS = (
    """
    CREATE TABLE profiles (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL, art TEXT NOT NULL,
        key TEXT NOT NULL);
    CREATE TABLE profile_devices (
        device TEXT NOT NULL, profile INTEGER NOT NULL REFERENCES profiles ON DELETE CASCADE,
        UNIQUE (device, profile)
    );
    CREATE TABLE profile_ratings (
        profile INTEGER REFERENCES profiles ON DELETE CASCADE, skill TEXT, points INTEGER NOT NULL,
        count INTEGER NOT NULL, PRIMARY KEY (profile, skill)
    ) WITHOUT ROWID;
    CREATE TABLE card_ratings (
        board TEXT, card INTEGER, points INTEGER NOT NULL, count INTEGER NOT NULL, PRIMARY KEY (board, card)
    ) WITHOUT ROWID;
    CREATE TABLE attempts (
        id INTEGER PRIMARY KEY, profile INTEGER NOT NULL REFERENCES profiles ON DELETE CASCADE,
        time TEXT NOT NULL, day TEXT NOT NULL, game TEXT NOT NULL, step INTEGER NOT NULL, mode TEXT NOT NULL,
        board TEXT NOT NULL, card INTEGER NOT NULL, name TEXT, colour TEXT NOT NULL, zone INTEGER NOT NULL,
        found INTEGER NOT NULL, ms INTEGER NOT NULL, limit_ms INTEGER NOT NULL, misses INTEGER NOT NULL,
        hints INTEGER NOT NULL, skill TEXT NOT NULL, gain INTEGER NOT NULL,
        card_gain INTEGER NOT NULL, schedule TEXT
    );
    CREATE INDEX attempts_by_day ON attempts (profile, skill, day, colour, found, hints, ms);
    CREATE INDEX attempts_by_board ON attempts (profile, board, skill);
    CREATE INDEX attempts_by_card ON attempts (profile, board, card);
    CREATE INDEX attempts_by_game ON attempts (game);
    CREATE INDEX attempts_scheduled ON attempts (profile, board, card) WHERE schedule IS NOT NULL;
    CREATE TABLE results (
        id INTEGER PRIMARY KEY, profile INTEGER NOT NULL REFERENCES profiles ON DELETE CASCADE,
        time TEXT NOT NULL, game TEXT, step INTEGER, section TEXT NOT NULL, kind TEXT NOT NULL, value REAL
    );
    CREATE INDEX results_by_kind ON results (profile, section, kind, id, value);
    CREATE INDEX results_by_game ON results (game);
    CREATE TABLE daily_boards (day TEXT PRIMARY KEY, board TEXT NOT NULL)
    """,
    """
    CREATE TABLE cards_turned (
        profile INTEGER REFERENCES profiles ON DELETE CASCADE, board TEXT, card INTEGER,
        first_game TEXT NOT NULL, PRIMARY KEY (profile, board, card)
    ) WITHOUT ROWID;
    CREATE TABLE board_names (board TEXT PRIMARY KEY, name TEXT NOT NULL) WITHOUT ROWID;
    INSERT INTO board_names
        SELECT board, 'Daily board ' || min(day) FROM attempts WHERE mode = 'daily' GROUP BY board
    """,
    """
    CREATE TABLE board_facts (
        board TEXT PRIMARY KEY, density TEXT, grid TEXT NOT NULL, difficulties TEXT NOT NULL,
        repeated TEXT NOT NULL, is_spare INTEGER NOT NULL
    );
    INSERT INTO board_facts
        SELECT DISTINCT board, 'normal',
            '[6,4,[1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24]]', '{}', '[]', 0
        FROM attempts WHERE mode = 'daily';
    CREATE INDEX attempts_by_mode ON attempts (profile, mode)
    """,
)
