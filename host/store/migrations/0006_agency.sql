-- The account's branding and where its alerts go, as JSON.
ALTER TABLE accounts ADD COLUMN settings TEXT;

-- An order waits until its account's limits admit it, and until `not_before`. A reused result counts against no limit.
ALTER TABLE reports ADD COLUMN admitted_at BIGINT;
ALTER TABLE reports ADD COLUMN not_before BIGINT NOT NULL DEFAULT 0;
ALTER TABLE reports ADD COLUMN is_started BIGINT NOT NULL DEFAULT 0;
ALTER TABLE reports ADD COLUMN is_reused BIGINT NOT NULL DEFAULT 0;
-- The secret part of its read-only link.
ALTER TABLE reports ADD COLUMN link TEXT;
UPDATE reports SET admitted_at = ordered_at;
CREATE UNIQUE INDEX reports_by_link ON reports (link) WHERE link IS NOT NULL;
CREATE INDEX reports_open ON reports (account, ordered_at) WHERE outcome IS NULL;

-- A site in an account's list. `site` is its name without www; `hidden` and `columns` are JSON.
CREATE TABLE clients (
    account TEXT NOT NULL,
    site TEXT NOT NULL,
    address TEXT NOT NULL,
    domain TEXT NOT NULL,
    ordered_at BIGINT NOT NULL,
    watch TEXT,
    due_at BIGINT,
    alerted_at BIGINT NOT NULL DEFAULT 0,
    hidden TEXT NOT NULL DEFAULT '[]',
    note TEXT,
    columns TEXT NOT NULL DEFAULT '[]',
    PRIMARY KEY (account, site)
);
CREATE INDEX clients_by_due_time ON clients (due_at) WHERE due_at IS NOT NULL;
INSERT INTO clients (account, site, address, domain, ordered_at)
SELECT account, CASE WHEN site LIKE 'www.%.%' THEN SUBSTR(site, 5) ELSE site END, MIN(address), MIN(domain), MAX(ordered_at)
FROM reports WHERE account <> '' GROUP BY 1, 2;

-- `address` and `domain` are the rival's.
CREATE TABLE rivals (
    account TEXT NOT NULL,
    client TEXT NOT NULL,
    address TEXT NOT NULL,
    domain TEXT NOT NULL,
    PRIMARY KEY (account, client, address)
);
