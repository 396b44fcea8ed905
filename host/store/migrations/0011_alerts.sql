-- What a check of a watched site has shown that is new. `id` is that of the check's order, and `news` is JSON.
CREATE TABLE alerts (
    id TEXT PRIMARY KEY,
    account TEXT NOT NULL,
    site TEXT NOT NULL,
    domain TEXT NOT NULL,
    checked_at BIGINT NOT NULL,
    news TEXT NOT NULL,
    is_read BIGINT NOT NULL DEFAULT 0,
    UNIQUE (account, site, checked_at)
);
CREATE INDEX alerts_by_time ON alerts (account, checked_at);
CREATE INDEX alerts_unread ON alerts (account) WHERE is_read = 0;

-- How an alert has fared on one channel. `reason` says why its last try failed.
CREATE TABLE deliveries (
    alert TEXT NOT NULL,
    channel TEXT NOT NULL,
    domain TEXT NOT NULL,
    state TEXT NOT NULL,
    reason TEXT,
    PRIMARY KEY (alert, channel)
);

ALTER TABLE reports ADD COLUMN was_watched BIGINT NOT NULL DEFAULT 0;
UPDATE reports SET was_watched = 1 WHERE EXISTS (
    SELECT 1 FROM clients
    WHERE clients.domain = reports.domain AND clients.account = reports.account AND alerted_at = reports.checked_at);
ALTER TABLE clients DROP COLUMN alerted_at;
-- Whether something that broke under watch is still broken.
ALTER TABLE clients ADD COLUMN is_broken BIGINT NOT NULL DEFAULT 0;

-- A link keeps the note and the hidden checks that its report had when the link was made.
ALTER TABLE reports ADD COLUMN linked_at BIGINT;
ALTER TABLE reports ADD COLUMN link_note TEXT;
ALTER TABLE reports ADD COLUMN link_hidden TEXT;
UPDATE reports SET
    link_note = (SELECT note FROM clients
        WHERE clients.account = reports.account AND reports.site IN (clients.site, 'www.' || clients.site)),
    link_hidden = (SELECT hidden FROM clients
        WHERE clients.account = reports.account AND reports.site IN (clients.site, 'www.' || clients.site))
WHERE link IS NOT NULL;

-- Where the account's user last reached the app, for the links in alerts.
ALTER TABLE accounts ADD COLUMN origin TEXT;
