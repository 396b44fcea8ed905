-- One schema for SQLite and PostgreSQL. Times are milliseconds since 1970.

-- Who may talk to a domain, and when.
CREATE TABLE sites (
    domain TEXT PRIMARY KEY,
    holder TEXT,
    process TEXT,
    lease_until BIGINT NOT NULL DEFAULT 0,
    last_response BIGINT NOT NULL DEFAULT 0,
    pause BIGINT NOT NULL DEFAULT 0,
    not_before BIGINT NOT NULL DEFAULT 0,
    block TEXT,
    block_reason TEXT
);
CREATE INDEX sites_by_process ON sites (process) WHERE process IS NOT NULL;

-- The newest record of each site's check. `alias` is its other name, with or without www.
CREATE TABLE audits (
    site TEXT PRIMARY KEY,
    alias TEXT,
    domain TEXT NOT NULL,
    checked_at BIGINT NOT NULL,
    record TEXT NOT NULL
);
CREATE INDEX audits_by_domain ON audits (domain);
CREATE INDEX audits_by_age ON audits (checked_at);

-- An order, and once `body` is set, its report. The operator's account is ''.
CREATE TABLE reports (
    id TEXT PRIMARY KEY,
    account TEXT NOT NULL,
    site TEXT NOT NULL,
    address TEXT NOT NULL,
    domain TEXT NOT NULL,
    ordered_at BIGINT NOT NULL,
    pages_read BIGINT NOT NULL DEFAULT 0,
    checked_at BIGINT,
    outcome TEXT,
    score BIGINT,
    body TEXT
);
CREATE INDEX reports_by_account ON reports (account, ordered_at);
CREATE INDEX reports_by_domain ON reports (domain);

CREATE TABLE accounts (
    name TEXT PRIMARY KEY,
    token_hash TEXT UNIQUE,
    created_at BIGINT NOT NULL
);

CREATE TABLE sign_ins (
    cookie_hash TEXT PRIMARY KEY,
    account TEXT NOT NULL,
    expires_at BIGINT NOT NULL
);

-- `crawl` is when the newest crawl began; `resumable` is 1 until it has ended.
CREATE TABLE shops (
    shop TEXT PRIMARY KEY,
    domain TEXT NOT NULL,
    address TEXT NOT NULL,
    alias_of TEXT,
    facts TEXT NOT NULL,
    crawl BIGINT NOT NULL,
    progress TEXT NOT NULL,
    resumable BIGINT NOT NULL,
    outcome TEXT,
    reason TEXT,
    visited_at BIGINT NOT NULL
);
CREATE INDEX shops_by_domain ON shops (domain);

-- `offer` holds price and stock, which have stood since `offer_since`. `page` is the hash of the page's address.
CREATE TABLE products (
    shop TEXT NOT NULL,
    product TEXT NOT NULL,
    page BIGINT NOT NULL,
    crawl BIGINT NOT NULL,
    facts TEXT NOT NULL,
    gtin TEXT,
    module TEXT NOT NULL,
    offer TEXT NOT NULL,
    offer_since BIGINT NOT NULL,
    first_seen BIGINT NOT NULL,
    last_seen BIGINT NOT NULL,
    gone_at BIGINT,
    PRIMARY KEY (shop, product)
);
CREATE INDEX products_by_page ON products (shop, page);
CREATE INDEX products_by_gtin ON products (gtin, shop, product) WHERE gtin IS NOT NULL;

CREATE TABLE past_offers (
    shop TEXT NOT NULL,
    product TEXT NOT NULL,
    first_seen BIGINT NOT NULL,
    last_seen BIGINT NOT NULL,
    offer TEXT NOT NULL,
    PRIMARY KEY (shop, product, first_seen)
);

-- A page waits while it has a `turn`, and keeps its `url` only so long, and only if nothing in it needs hiding.
CREATE TABLE pages (
    shop TEXT NOT NULL,
    page BIGINT NOT NULL,
    crawl BIGINT NOT NULL,
    turn BIGINT,
    url TEXT,
    kind TEXT NOT NULL,
    depth BIGINT NOT NULL,
    tries BIGINT NOT NULL DEFAULT 0,
    lastmod BIGINT,
    last_read TEXT,
    PRIMARY KEY (shop, page)
);
CREATE INDEX pages_by_turn ON pages (shop, turn) WHERE turn IS NOT NULL;

CREATE TABLE samples (
    shop TEXT NOT NULL,
    page BIGINT NOT NULL,
    url TEXT NOT NULL,
    kept_at BIGINT NOT NULL,
    html TEXT NOT NULL,
    PRIMARY KEY (shop, page)
);
CREATE INDEX samples_by_age ON samples (kept_at);

-- The directory pages that `discover` has read, and the site that each names.
CREATE TABLE listings (
    page BIGINT PRIMARY KEY,
    directory TEXT NOT NULL,
    site TEXT,
    domain TEXT,
    read_at BIGINT NOT NULL
);

CREATE TABLE workers (
    name TEXT PRIMARY KEY,
    started_at BIGINT NOT NULL,
    seen_at BIGINT NOT NULL,
    sites BIGINT NOT NULL,
    requests BIGINT NOT NULL
);

-- A run of `catalog` that has not ended. `list` is the hash of its sites.
CREATE TABLE runs (
    list BIGINT PRIMARY KEY,
    started_at BIGINT NOT NULL
);
