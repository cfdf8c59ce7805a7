-- Version 1. It uses only what SQLite and PostgreSQL share. Instants are milliseconds since 1970.
-- A released migration is never edited: the database holds its checksum.

CREATE TABLE secrets (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
);

CREATE TABLE players (
    id BIGINT PRIMARY KEY,
    name TEXT NOT NULL,
    token_hash TEXT NOT NULL UNIQUE,
    -- When they last started a run or a match.
    active_at BIGINT NOT NULL
);

CREATE TABLE courses (
    day TEXT PRIMARY KEY,
    -- JSON, as the routes give it.
    course TEXT NOT NULL,
    -- A WalkLog in base64 that completes it.
    proof TEXT NOT NULL
);

-- The last four columns are null until a run is finished.
CREATE TABLE runs (
    id BIGINT PRIMARY KEY,
    player BIGINT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    day TEXT NOT NULL,
    started_at BIGINT NOT NULL,
    ticks BIGINT,
    path_hash TEXT UNIQUE,
    inputs TEXT,
    ghost TEXT
);
CREATE INDEX runs_of_player ON runs (player, day);
CREATE INDEX runs_by_age ON runs (started_at);

-- Each player's best of each day, which outlives its run.
CREATE TABLE bests (
    day TEXT NOT NULL,
    player BIGINT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    ticks BIGINT NOT NULL,
    set_at BIGINT NOT NULL,
    PRIMARY KEY (day, player)
);
CREATE INDEX bests_in_order ON bests (day, ticks, set_at);

CREATE TABLE matches (
    id BIGINT PRIMARY KEY,
    maker BIGINT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    turn BIGINT NOT NULL,
    -- The hidden spot in centimetres, while there is one.
    spot_x BIGINT,
    spot_y BIGINT,
    -- Null once the match is over.
    deadline BIGINT,
    changed_at BIGINT NOT NULL
);
CREATE INDEX matches_of_maker ON matches (maker);
CREATE INDEX matches_by_deadline ON matches (deadline);
CREATE INDEX matches_by_age ON matches (changed_at);

-- The public state at every turn, as JSON, so that a watcher on any server is sent each one.
CREATE TABLE states (
    match_id BIGINT NOT NULL REFERENCES matches (id) ON DELETE CASCADE,
    turn BIGINT NOT NULL,
    state TEXT NOT NULL,
    PRIMARY KEY (match_id, turn)
);
