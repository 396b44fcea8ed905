-- Matching reads the whole catalog into memory, so it stores only its results.
DROP TABLE new_block_keys;
DROP TABLE blocks;
DROP TABLE pending_blocks;
DROP TABLE candidates;
ALTER TABLE offers DROP COLUMN facts;
ALTER TABLE offers DROP COLUMN price;
DROP INDEX members_to_check;
ALTER TABLE members DROP COLUMN signature;
DELETE FROM links WHERE has_joined = 0;
ALTER TABLE links DROP COLUMN has_joined;

-- A digest of the title and the fields that the offer was last matched by.
ALTER TABLE offers ADD COLUMN title_key BIGINT NOT NULL DEFAULT 0;
-- A digest of everything that the stored clusters were made from. It is null while a run is writing them.
ALTER TABLE match_lease ADD COLUMN inputs BIGINT;
ALTER TABLE match_lease ADD COLUMN threshold_thousandths BIGINT;
-- `matched` now holds only the `visited_at` of the last visit that matching has seen.
UPDATE shops SET matched = NULL;

INSERT INTO upgrades (turn, step) SELECT 10, 'matches' WHERE EXISTS (SELECT 1 FROM offers);
