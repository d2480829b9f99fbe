-- +goose Up
CREATE TABLE links (
    id         bytea PRIMARY KEY,
    owner_hash bytea NOT NULL,
    created_at bigint NOT NULL,
    expires_at bigint NOT NULL,
    format     integer NOT NULL,
    size       bigint NOT NULL,
    sealed     bytea NOT NULL
);
CREATE INDEX links_by_expiry ON links (expires_at, size);

-- One row, with the sum of links.size.
CREATE TABLE storage (id boolean PRIMARY KEY DEFAULT true CHECK (id), used bigint NOT NULL);
INSERT INTO storage (used) VALUES (0);
