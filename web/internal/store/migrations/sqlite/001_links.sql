-- +goose Up
-- The sealed report comes last, so that reading the other columns never pages through it.
CREATE TABLE links (
    id         BLOB PRIMARY KEY,
    owner_hash BLOB NOT NULL,
    created_at INTEGER NOT NULL,
    expires_at INTEGER NOT NULL,
    format     INTEGER NOT NULL,
    size       INTEGER NOT NULL,
    sealed     BLOB NOT NULL
) STRICT;
CREATE INDEX links_by_expiry ON links (expires_at, size);

-- One row, with the sum of links.size.
CREATE TABLE storage (used INTEGER NOT NULL) STRICT;
INSERT INTO storage (used) VALUES (0);
