-- The address that the lease's holder is using, by which processes share a server's limits.
ALTER TABLE sites ADD COLUMN server TEXT;
CREATE INDEX sites_by_server ON sites (server, process, lease_until) WHERE server IS NOT NULL;
-- Since when every look-up of the name has failed.
ALTER TABLE sites ADD COLUMN dns_failing_since BIGINT;

-- A few of the addresses that a shop's newest crawl could not read, masked.
CREATE TABLE failures (
    shop TEXT NOT NULL,
    page BIGINT NOT NULL,
    failed_at BIGINT NOT NULL,
    url TEXT NOT NULL,
    reason TEXT NOT NULL,
    PRIMARY KEY (shop, page)
);
