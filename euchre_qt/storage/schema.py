"""The database's tables, as the statements that each format added."""

_FORMAT_1_COUNTS = (
    *("hands", "points_won", "points_lost"),
    *("calls_0", "calls_1", "calls_2", "calls_3", "euchred_0", "euchred_1", "euchred_2", "euchred_3"),
    *("loners", "loners_swept", "loners_euchred", "luck_hands"),
    *("bowers_dealt", "bowers_expected", "bowers_variance"),
    *("trumps_dealt", "trumps_expected", "trumps_variance"),
    *("aces_dealt", "aces_expected", "aces_variance"),
)

# `tables` holds each table hosted here, with its hidden cards, and is read only to resume.
# `games` and `records` are the record book, and hold scored hands alone. The records are separate so
# that history and statistics scan only short rows. AUTOINCREMENT prevents the reuse of a deleted id.
_FORMAT_1 = (
    """CREATE TABLE tables (
        id TEXT PRIMARY KEY,
        solo INTEGER NOT NULL,
        saved REAL NOT NULL,
        summary TEXT NOT NULL,
        state TEXT NOT NULL
    )""",
    f"""CREATE TABLE games (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        game_id TEXT NOT NULL,
        seat INTEGER,
        started REAL NOT NULL,
        name_0 TEXT NOT NULL,
        name_1 TEXT NOT NULL,
        name_2 TEXT NOT NULL,
        name_3 TEXT NOT NULL,
        bots INTEGER NOT NULL, -- a bit for each seat
        score_0 INTEGER NOT NULL,
        score_1 INTEGER NOT NULL,
        winner INTEGER,
        hinted INTEGER NOT NULL,
        undone INTEGER NOT NULL,
        {", ".join(f"{name} NUMERIC NOT NULL" for name in _FORMAT_1_COUNTS)},
        UNIQUE (game_id, seat)
    )""",
    """CREATE TABLE records (
        game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
        record TEXT NOT NULL
    )""",
)
# `known_pcs` need no PIN at a table hosted here. `results` are the finished games of each evening.
# `scoresheets` are their sums for each of the `people`, so that the family table need not read them all.
_FORMAT_2 = (
    "ALTER TABLE tables ADD COLUMN game_id TEXT NOT NULL DEFAULT ''",
    "CREATE TABLE known_pcs (key TEXT PRIMARY KEY)",
    """CREATE TABLE results (
        id TEXT PRIMARY KEY,
        evening_id TEXT NOT NULL,
        table_name TEXT NOT NULL,
        finished REAL NOT NULL,
        result TEXT NOT NULL
    )""",
    "CREATE INDEX results_by_evening ON results (evening_id, finished, table_name)",
    """CREATE TABLE people (
        key TEXT PRIMARY KEY,
        name TEXT NOT NULL,
        portrait INTEGER,
        merged_into TEXT REFERENCES people
    )""",
    """CREATE TABLE scoresheets (
        evening_id TEXT NOT NULL,
        key TEXT NOT NULL REFERENCES people,
        games INTEGER NOT NULL,
        wins INTEGER NOT NULL,
        points INTEGER NOT NULL,
        loners INTEGER NOT NULL,
        euchres INTEGER NOT NULL,
        PRIMARY KEY (evening_id, key)
    )""",
    *(
        f"ALTER TABLE games ADD COLUMN {name} NUMERIC NOT NULL DEFAULT 0"
        for name in ("defences", "euchres_inflicted", "loners_faced", "loners_stopped")
    ),
    *(f"ALTER TABLE games ADD COLUMN level_{seat} TEXT NOT NULL DEFAULT ''" for seat in range(4)),
    # Format 1 said only whether a whole game had a hint or an Undo, and not which moves did.
    "ALTER TABLE games ADD COLUMN has_marks INTEGER NOT NULL DEFAULT 1",
    "UPDATE games SET has_marks = 0",
    """CREATE TABLE ratings (
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        with_bots INTEGER NOT NULL,
        hands_scored INTEGER NOT NULL, -- when it was rated
        hands REAL NOT NULL,
        squares REAL NOT NULL,
        calling REAL NOT NULL,
        going_alone REAL NOT NULL,
        discarding REAL NOT NULL,
        leading REAL NOT NULL,
        following REAL NOT NULL,
        PRIMARY KEY (game, with_bots)
    ) WITHOUT ROWID""",
    """CREATE TABLE drills (
        id INTEGER PRIMARY KEY,
        stock TEXT UNIQUE,
        game INTEGER REFERENCES games ON DELETE CASCADE,
        deal_index INTEGER,
        action_index INTEGER,
        skill TEXT NOT NULL,
        is_examined INTEGER NOT NULL DEFAULT 0,
        solved INTEGER NOT NULL DEFAULT 0, -- consecutive correct answers
        tried TEXT, -- the date of the last attempt
        due TEXT,
        UNIQUE (game, deal_index, action_index)
    )""",
    """CREATE TABLE daily (
        day TEXT PRIMARY KEY,
        begun TEXT NOT NULL,
        played INTEGER NOT NULL,
        lead INTEGER,
        deals TEXT NOT NULL,
        par_lines TEXT NOT NULL
    )""",
)
_FORMAT_3_COUNTS = (*_FORMAT_1_COUNTS, "defences", "euchres_inflicted", "loners_faced", "loners_stopped")
_SEAT_COLUMNS = tuple(f"{prefix}_{seat}" for prefix in ("name", "level") for seat in range(4))
_COPIED_GAME_COLUMNS = ", ".join(
    (
        *("id", "seat", "started", "bots", "score_0", "score_1", "winner", "hinted", "undone", "has_marks"),
        *_SEAT_COLUMNS,
        *_FORMAT_3_COUNTS,
    )
)
# A row of `tables` is a room with all its tables. A row of `games` is one branch of a game, as one of this
# PC's `profiles` played it in one seat. Its counts cover only that person's hands, and are zero if another
# branch counts for them. `game_players` lists everyone who played a hand. `deleted_games` and
# `deleted_results` are tombstones: rooms and seat files still hold what was deleted. `tables` and `games` are
# rebuilt, because SQLite cannot drop a constraint.
_FORMAT_3 = (
    """CREATE TABLE new_tables (
        id TEXT PRIMARY KEY,
        solo INTEGER NOT NULL,
        save_order INTEGER NOT NULL, -- rises with each save, whatever the clock says
        summary TEXT NOT NULL, -- a RoomSummary
        state TEXT NOT NULL, -- a RoomState
        closed_evening_id TEXT -- set while the room is kept only for that scoresheet
    )""",
    "INSERT INTO new_tables SELECT id, solo, rowid, '{}', state, NULL FROM tables",
    "DROP TABLE tables",
    "ALTER TABLE new_tables RENAME TO tables",
    f"""CREATE TABLE new_games (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        game_id TEXT NOT NULL,
        person_id TEXT,
        seat INTEGER, -- NULL if this PC only hosted the game
        started REAL NOT NULL,
        {", ".join(f"{name} TEXT NOT NULL" for name in _SEAT_COLUMNS)},
        bots INTEGER NOT NULL, -- a bit for each seat
        score_0 INTEGER NOT NULL,
        score_1 INTEGER NOT NULL,
        winner INTEGER,
        hinted INTEGER NOT NULL,
        undone INTEGER NOT NULL,
        has_marks INTEGER NOT NULL DEFAULT 1,
        hands_scored INTEGER NOT NULL,
        {", ".join(f"{name} NUMERIC NOT NULL" for name in _FORMAT_3_COUNTS)}
    )""",
    "INSERT INTO sqlite_sequence SELECT 'new_games', seq FROM sqlite_sequence WHERE name = 'games'",
    # Format 2 stored the later branches of a forked game as `ID/1`, `ID/2` and so on.
    f"INSERT INTO new_games (game_id, hands_scored, {_COPIED_GAME_COLUMNS}) "
    f"SELECT substr(game_id, 1, instr(game_id || '/', '/') - 1), hands, {_COPIED_GAME_COLUMNS} FROM games",
    "DROP TABLE games",
    "ALTER TABLE new_games RENAME TO games",
    "CREATE INDEX games_by_game_id ON games (game_id)",
    """CREATE TABLE game_players (
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        person_id TEXT NOT NULL,
        seat INTEGER NOT NULL,
        hands INTEGER NOT NULL,
        is_credited INTEGER NOT NULL, -- with the finished game, and its win or loss
        PRIMARY KEY (game, seat, person_id)
    ) WITHOUT ROWID""",
    "CREATE TABLE profiles (name TEXT PRIMARY KEY, person_id TEXT NOT NULL, token TEXT)",
    "ALTER TABLE people RENAME COLUMN key TO id",
    "ALTER TABLE people ADD COLUMN seen_order INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE scoresheets RENAME COLUMN key TO person_id",
    "ALTER TABLE results ADD COLUMN game_id TEXT NOT NULL DEFAULT ''",
    "DROP INDEX results_by_evening",
    "CREATE INDEX results_by_evening ON results (evening_id, finished, table_name, game_id)",
    "ALTER TABLE ratings ADD COLUMN person_id TEXT",
    "ALTER TABLE drills ADD COLUMN person_id TEXT",  # NULL for a stock puzzle
    "CREATE TABLE deleted_games (game_id TEXT PRIMARY KEY)",
    "CREATE TABLE deleted_results (id TEXT PRIMARY KEY)",
)
STEPS = (_FORMAT_1, _FORMAT_2, _FORMAT_3)
