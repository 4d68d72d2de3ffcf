"""The tables of profiles, their results and their classes.

`game` names one round of one room, and `step` is the length of its log then. Practice's first migration was
released with the same tables and fails if they exist, so these scripts run after the games' own.
"""

MIGRATIONS = (
    """
    CREATE TABLE IF NOT EXISTS profiles (
        id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL, art TEXT NOT NULL, key TEXT NOT NULL
    );
    CREATE TABLE IF NOT EXISTS profile_devices (
        device TEXT NOT NULL, profile INTEGER NOT NULL REFERENCES profiles ON DELETE CASCADE,
        UNIQUE (device, profile)
    );
    CREATE TABLE IF NOT EXISTS results (
        id INTEGER PRIMARY KEY, profile INTEGER NOT NULL REFERENCES profiles ON DELETE CASCADE,
        time TEXT NOT NULL, game TEXT, step INTEGER, section TEXT NOT NULL, kind TEXT NOT NULL, value REAL
    );
    CREATE INDEX IF NOT EXISTS results_by_kind ON results (profile, section, kind, id, value);
    CREATE INDEX IF NOT EXISTS results_by_game ON results (game)
    """,
    # Binds the seats of rounds that began without `private.profiles`. A seat gets its device's profile of
    # the same name. A device's only seat otherwise gets the room's own profile, or the device's current one.
    """
    CREATE TEMP TABLE unbound AS
        SELECT code, seat.key AS number, json_extract(seat.value, '$.name') AS seat_name,
            json_extract(seat.value, '$.device') AS device, json_extract(setup, '$.private.profile') AS last
        FROM (SELECT code, iif(json_valid(setup), setup, '{}') AS setup FROM rooms WHERE record NOT NULL),
            json_each(setup, '$.seats') AS seat
        WHERE json_extract(setup, '$.private.profiles') IS NULL;
    CREATE TEMP TABLE candidates AS
        SELECT code, number, profile, row_number() OVER (
            PARTITION BY code, number
            ORDER BY name = seat_name COLLATE NOCASE DESC, profile IS last DESC, profile_devices.rowid DESC
        ) AS choice
        FROM unbound AS seat JOIN profile_devices USING (device) JOIN profiles ON id = profile
        WHERE name = seat_name COLLATE NOCASE
            OR (SELECT count(*) FROM unbound WHERE code = seat.code AND device = seat.device) = 1;
    UPDATE rooms SET setup = json_set(setup, '$.private.profiles', json((
        SELECT json_group_array(profile) FROM (
            SELECT profile FROM unbound
            LEFT JOIN (SELECT * FROM candidates WHERE choice = 1) USING (code, number)
            WHERE code = rooms.code ORDER BY number
        )
    ))) WHERE code IN (SELECT code FROM unbound);
    DROP TABLE unbound;
    DROP TABLE candidates
    """,
    """
    CREATE TABLE classes (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL);
    CREATE TABLE pupils (
        profile INTEGER PRIMARY KEY REFERENCES profiles ON DELETE CASCADE,
        class INTEGER NOT NULL REFERENCES classes, seconds INTEGER
    );
    CREATE INDEX pupils_by_class ON pupils (class)
    """,
)
