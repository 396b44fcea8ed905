-- How often the site's pause has been doubled after refusals, and how many good answers it has given since.
ALTER TABLE sites ADD COLUMN doublings BIGINT NOT NULL DEFAULT 0;
ALTER TABLE sites ADD COLUMN good_answers BIGINT NOT NULL DEFAULT 0;

-- `progress` now holds only the reported counts. `state` is where each source stands, in the catalog's own JSON.
ALTER TABLE shops ADD COLUMN state TEXT;
ALTER TABLE shops ADD COLUMN phase TEXT NOT NULL DEFAULT 'not-begun';
UPDATE shops SET state = progress WHERE crawl <> 0;
UPDATE shops SET phase = 'ended' WHERE outcome IN ('complete', 'truncated', 'empty', 'blocked-by-robots');
UPDATE shops SET phase = 'unfinished' WHERE resumable <> 0;
ALTER TABLE shops DROP COLUMN resumable;

-- What finds a product again under a new address. The shop's next crawl fills these in for earlier rows.
ALTER TABLE products ADD COLUMN found_as TEXT;
ALTER TABLE products ADD COLUMN name_key BIGINT;
ALTER TABLE products ADD COLUMN code_key BIGINT;
ALTER TABLE products ADD COLUMN from_feed BIGINT;
CREATE INDEX products_by_found_as ON products (shop, found_as) WHERE found_as IS NOT NULL;
CREATE INDEX products_by_name ON products (shop, name_key) WHERE name_key IS NOT NULL AND gone_at IS NULL;
CREATE INDEX products_by_code ON products (shop, code_key) WHERE code_key IS NOT NULL AND gone_at IS NULL;

-- An address that may not be stored is found again on its referrer.
ALTER TABLE pages ADD COLUMN referrer BIGINT;
ALTER TABLE pages ADD COLUMN failed_reader BIGINT;
-- Release 0.1.0 could queue pages before it wrote their shop, and `forget` then missed them.
DELETE FROM pages WHERE NOT EXISTS (SELECT 1 FROM shops WHERE shops.shop = pages.shop);

-- The job queue on SQLite. On PostgreSQL it stays empty, because graphile_worker keeps the queue there.
CREATE TABLE jobs (
    job TEXT PRIMARY KEY,
    task TEXT NOT NULL,
    payload TEXT NOT NULL,
    domain TEXT,
    priority BIGINT NOT NULL,
    run_at BIGINT NOT NULL,
    claimed_until BIGINT NOT NULL DEFAULT 0,
    attempts BIGINT NOT NULL DEFAULT 0
);
CREATE INDEX jobs_by_turn ON jobs (priority, run_at);
