-- Version 2. Time during which no server was up counts against no player.

-- One row: when a server was last known to be up.
CREATE TABLE heartbeat (
    beat_at BIGINT NOT NULL
);
INSERT INTO heartbeat (beat_at)
SELECT COALESCE(MAX(instant), 0)
FROM (SELECT changed_at AS instant FROM matches UNION ALL SELECT started_at FROM runs) AS signs_of_life;

-- The milliseconds of outage that have been added to a run's life.
ALTER TABLE runs ADD COLUMN outage BIGINT NOT NULL DEFAULT 0;
