"""The tables. A released migration never changes: add another.

Times are milliseconds since 1970, and truth values 0 or 1. `/*keyed*/` marks the tables that
SQLite stores in the order of their key.
"""

from typing import NamedTuple


class Migration(NamedTuple):
    sql: str
    safe_beside_older_nodes: bool = False
    """Whether a node of any earlier format can go on reading and writing after it."""


_FIRST_TABLES = """
    CREATE TABLE players (
        id TEXT PRIMARY KEY,
        token_hash TEXT NOT NULL UNIQUE,
        name TEXT NOT NULL,
        address TEXT NOT NULL,
        seen BIGINT NOT NULL
    ) /*keyed*/;
    CREATE INDEX players_by_age ON players (seen);

    -- A closed room has no setup. Its row keeps its code taken for as long as it has matches.
    CREATE TABLE rooms (
        code TEXT PRIMARY KEY,
        revision BIGINT NOT NULL,
        seq BIGINT NOT NULL,
        touched BIGINT NOT NULL,
        status TEXT NOT NULL,
        never_pauses INTEGER NOT NULL,
        match_id TEXT,
        setup TEXT
    ) /*keyed*/;
    CREATE INDEX rooms_that_never_pause ON rooms (code) WHERE never_pauses = 1;

    -- A host without a seat has a row too.
    CREATE TABLE room_players (
        room TEXT NOT NULL,
        player TEXT NOT NULL,
        seated INTEGER NOT NULL,
        PRIMARY KEY (room, player)
    ) /*keyed*/;
    CREATE INDEX rooms_by_player ON room_players (player);

    -- `rating` is 0 for an unrated match, 1 for one to count, and 2 once it has been.
    CREATE TABLE matches (
        id TEXT PRIMARY KEY,
        room TEXT NOT NULL,
        number BIGINT NOT NULL,
        game TEXT NOT NULL,
        rules INTEGER NOT NULL,
        options TEXT NOT NULL,
        seed TEXT NOT NULL,
        first_seq BIGINT NOT NULL,
        last_seq BIGINT,
        result TEXT,
        ended BIGINT,
        rating INTEGER NOT NULL,
        UNIQUE (room, number)
    );
    CREATE INDEX matches_by_age ON matches (ended);
    CREATE INDEX matches_to_rate ON matches (ended) WHERE rating = 1;

    CREATE TABLE match_seats (
        match_id TEXT NOT NULL,
        seat INTEGER NOT NULL,
        player TEXT NOT NULL,
        name TEXT NOT NULL,
        side TEXT,
        stood_in INTEGER NOT NULL,
        rating_change DOUBLE PRECISION,
        PRIMARY KEY (match_id, seat)
    ) /*keyed*/;
    CREATE INDEX matches_by_player ON match_seats (player);

    -- `seq` is the position that the move answered.
    CREATE TABLE moves (
        room TEXT NOT NULL,
        seq BIGINT NOT NULL,
        seat INTEGER NOT NULL,
        player TEXT NOT NULL,
        mover TEXT NOT NULL,
        action TEXT NOT NULL,
        PRIMARY KEY (room, seq)
    ) /*keyed*/;

    CREATE TABLE reviews (match_id TEXT PRIMARY KEY, notes TEXT NOT NULL);

    CREATE TABLE ratings (
        player TEXT NOT NULL,
        game TEXT NOT NULL,
        rating DOUBLE PRECISION NOT NULL,
        matches BIGINT NOT NULL,
        PRIMARY KEY (player, game)
    ) /*keyed*/;
    CREATE INDEX leaderboards ON ratings (game, rating);

    CREATE TABLE sides (
        game TEXT NOT NULL,
        side TEXT NOT NULL,
        rating DOUBLE PRECISION NOT NULL,
        matches BIGINT NOT NULL,
        PRIMARY KEY (game, side)
    ) /*keyed*/;

    CREATE TABLE tickets (
        player TEXT PRIMARY KEY,
        name TEXT NOT NULL,
        game TEXT NOT NULL,
        since BIGINT NOT NULL,
        expires BIGINT NOT NULL,
        room TEXT
    ) /*keyed*/;

    -- `target` is a player's id or an address.
    CREATE TABLE bans (target TEXT PRIMARY KEY, reason TEXT NOT NULL, since BIGINT NOT NULL);

    CREATE TABLE reports (
        id TEXT PRIMARY KEY,
        made BIGINT NOT NULL,
        room TEXT NOT NULL,
        reporter TEXT NOT NULL,
        player TEXT NOT NULL,
        name TEXT NOT NULL,
        reason TEXT,
        chat TEXT NOT NULL
    );
    CREATE INDEX reports_by_age ON reports (made);

    CREATE TABLE probe (writes BIGINT NOT NULL);
    INSERT INTO probe VALUES (0);
    """

_EXPIRY_SCHEDULE = """
    -- One row. It starts from the latest date in the data, so that a gap before an upgrade is seen.
    CREATE TABLE expiry (checked BIGINT, suspended BIGINT NOT NULL);
    INSERT INTO expiry SELECT max(used), 0 FROM (
        SELECT max(touched) AS used FROM rooms UNION ALL SELECT max(seen) FROM players
    ) AS latest;
    """

_MORE_OF_A_ROOM = """
    -- Nodes of format 1 refuse a setup with fields that they don't know, so later ones go here.
    ALTER TABLE rooms ADD COLUMN extra TEXT;
    -- The seat to move.
    ALTER TABLE rooms ADD COLUMN turn INTEGER;
    """

_LATEST_FIRST = """
    -- Copies of two dates, so that an index finds a player's latest among any number.
    ALTER TABLE match_seats ADD COLUMN finished BIGINT;
    DROP INDEX matches_by_player;
    UPDATE match_seats SET finished = (SELECT ended FROM matches WHERE id = match_seats.match_id);
    CREATE INDEX matches_by_player ON match_seats (player, finished);

    -- When the room's people or status last changed. An older node's row counts as the latest.
    ALTER TABLE room_players ADD COLUMN changed BIGINT NOT NULL DEFAULT 9000000000000000;
    DROP INDEX rooms_by_player;
    UPDATE room_players SET changed = coalesce((SELECT touched FROM rooms WHERE code = room), 0);
    CREATE INDEX rooms_by_player ON room_players (player, changed);

    CREATE INDEX matches_by_seq ON matches (room, first_seq);

    -- Deleted players whose name is still in their older matches.
    CREATE TABLE erasures (player TEXT PRIMARY KEY);

    -- What marks the database as this run's, and what makes a probe's write a large one.
    ALTER TABLE probe ADD COLUMN mark TEXT;
    ALTER TABLE probe ADD COLUMN padding TEXT;
    """

_TOURNAMENTS = """
    -- Rooms whose cards nobody may see before this date.
    CREATE TABLE held_back (room TEXT PRIMARY KEY, until BIGINT NOT NULL) /*keyed*/;

    -- `due` is when its stage closes or starts by itself. It is `running` while it needs no request
    -- to move on.
    CREATE TABLE tournaments (
        code TEXT PRIMARY KEY,
        revision BIGINT NOT NULL,
        touched BIGINT NOT NULL,
        running INTEGER NOT NULL,
        status TEXT NOT NULL,
        due BIGINT,
        game TEXT NOT NULL,
        organiser TEXT NOT NULL,
        title TEXT,
        plan TEXT NOT NULL
    ) /*keyed*/;
    CREATE INDEX running_tournaments ON tournaments (code) WHERE running = 1;
    CREATE INDEX tournaments_by_organiser ON tournaments (organiser);

    -- An organiser who does not play has a row too, with no state. `place` and `places` are
    -- written at the end.
    CREATE TABLE entrants (
        tournament TEXT NOT NULL,
        player TEXT NOT NULL,
        since BIGINT NOT NULL,
        state TEXT,
        place INTEGER,
        places INTEGER,
        PRIMARY KEY (tournament, player)
    ) /*keyed*/;
    CREATE INDEX tournaments_by_player ON entrants (player, since);

    -- Its tables and their results, which name players by id alone.
    CREATE TABLE stages (
        tournament TEXT NOT NULL,
        number INTEGER NOT NULL,
        stage TEXT NOT NULL,
        PRIMARY KEY (tournament, number)
    );

    -- `id` is the day and the game. `bots` has the results of the built-in bots that have played.
    CREATE TABLE daily_sets (
        id TEXT PRIMARY KEY,
        ends BIGINT NOT NULL,
        secret TEXT NOT NULL,
        plan TEXT NOT NULL,
        bots TEXT NOT NULL
    ) /*keyed*/;

    -- The last three are null until the set is finished, and stay so if that was too late.
    CREATE TABLE daily_attempts (
        room TEXT PRIMARY KEY,
        player TEXT NOT NULL,
        daily_set TEXT NOT NULL,
        wins INTEGER,
        margin BIGINT,
        streak INTEGER,
        UNIQUE (player, daily_set)
    );
    CREATE INDEX daily_standings ON daily_attempts (daily_set, wins, margin);
    """

_MODERATION = """
    -- `until` is null for good. `note` is shown to the player, and `reason` is not.
    ALTER TABLE bans ADD COLUMN until BIGINT;
    ALTER TABLE bans ADD COLUMN note TEXT;
    CREATE INDEX bans_by_end ON bans (until);

    CREATE TABLE mutes (
        target TEXT PRIMARY KEY,
        reason TEXT NOT NULL,
        since BIGINT NOT NULL,
        until BIGINT,
        note TEXT
    );

    -- When the operator acted on its player.
    ALTER TABLE reports ADD COLUMN closed BIGINT;
    CREATE INDEX open_reports ON reports (player) WHERE closed IS NULL;

    -- What names and chat may not contain, or what a whole name may not be. A `key` is a text as
    -- it is compared.
    CREATE TABLE blocked (
        key TEXT NOT NULL,
        whole_name INTEGER NOT NULL,
        text TEXT NOT NULL,
        PRIMARY KEY (key, whole_name)
    );

    -- Names that the operator has replaced, and that nobody may take for now.
    CREATE TABLE held_names (
        id TEXT PRIMARY KEY,
        key TEXT NOT NULL,
        text TEXT NOT NULL,
        player TEXT NOT NULL,
        until BIGINT NOT NULL
    ) /*keyed*/;
    CREATE INDEX held_names_by_key ON held_names (key);
    CREATE INDEX held_names_by_owner ON held_names (player);

    -- Names that the operator has given, until they are in all their players' rooms and matches.
    CREATE TABLE renamings (player TEXT PRIMARY KEY, name TEXT NOT NULL);

    -- At most one `announcement` and one `maintenance`.
    CREATE TABLE notices (topic TEXT PRIMARY KEY, text TEXT, since BIGINT NOT NULL, until BIGINT);

    CREATE TABLE operator_log (
        id TEXT PRIMARY KEY,
        made BIGINT NOT NULL,
        address TEXT NOT NULL,
        action TEXT NOT NULL,
        target TEXT NOT NULL,
        details TEXT NOT NULL
    );
    CREATE INDEX operator_log_by_age ON operator_log (made);

    -- `opponents` counts those met in rated matches. Whoever had a rating before they were
    -- counted is `exempt`, and keeps their place on the leaderboard.
    ALTER TABLE ratings ADD COLUMN opponents BIGINT NOT NULL DEFAULT 0;
    ALTER TABLE ratings ADD COLUMN exempt INTEGER NOT NULL DEFAULT 0;
    UPDATE ratings SET exempt = 1;

    -- Two players who have met in rated matches have a row each. `credit` is as of `met`. A deleted
    -- `opponent` has an id that is nobody's.
    CREATE TABLE rivals (
        player TEXT NOT NULL,
        game TEXT NOT NULL,
        opponent TEXT NOT NULL,
        matches BIGINT NOT NULL,
        wins BIGINT NOT NULL,
        losses BIGINT NOT NULL,
        gain DOUBLE PRECISION NOT NULL,
        credit DOUBLE PRECISION NOT NULL,
        met BIGINT NOT NULL,
        PRIMARY KEY (player, game, opponent)
    ) /*keyed*/;
    CREATE INDEX rivals_by_opponent ON rivals (opponent);
    """

MIGRATIONS: tuple[Migration, ...] = (
    Migration(_FIRST_TABLES),
    Migration(_EXPIRY_SCHEDULE, safe_beside_older_nodes=True),
    Migration(_MORE_OF_A_ROOM, safe_beside_older_nodes=True),
    Migration(_LATEST_FIRST, safe_beside_older_nodes=True),
    Migration(_TOURNAMENTS, safe_beside_older_nodes=True),
    Migration(_MODERATION, safe_beside_older_nodes=True),
)

VERSION = len(MIGRATIONS)
