-- Format 2 adds the operator's settings, and the person's part in turns.

-- A setting that has no row has its default.
CREATE TABLE settings (
    name            TEXT    PRIMARY KEY,
    value           INTEGER NOT NULL
);

-- The person has had the desktop in or since the latest turn, as in any pause.
ALTER TABLE turn ADD COLUMN disturbed INTEGER NOT NULL DEFAULT 0;

-- The part of waitedMs that was spent waiting for the person.
ALTER TABLE journal ADD COLUMN personMs INTEGER;
