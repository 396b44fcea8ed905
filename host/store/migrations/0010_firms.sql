-- A row of an account's list. `site` is the key of its row in `clients`, and is null for a firm without a site; only
-- such a firm has a `need` of its own. `cells` and `replaced` are JSON.
-- `search` and `sort_key` are derived from the texts.
CREATE TABLE firms (
    account TEXT NOT NULL,
    id BIGINT NOT NULL,
    site TEXT,
    domain TEXT,
    typed TEXT NOT NULL,
    cells TEXT NOT NULL,
    replaced TEXT NOT NULL DEFAULT '[]',
    stage TEXT NOT NULL,
    listed_at BIGINT NOT NULL,
    need BIGINT,
    search TEXT NOT NULL,
    sort_key TEXT NOT NULL,
    PRIMARY KEY (account, id)
);
CREATE INDEX firms_by_site ON firms (account, site);
INSERT INTO firms (account, id, site, domain, typed, cells, stage, listed_at, search, sort_key)
SELECT account, ROW_NUMBER() OVER (ORDER BY account, site), site, domain, '', columns,
    CASE WHEN watch IS NULL THEN 'new' ELSE 'client' END, ordered_at, '', ''
FROM clients;
INSERT INTO upgrades (turn, step) SELECT 11, 'firms' WHERE EXISTS (SELECT 1 FROM firms);
ALTER TABLE clients DROP COLUMN columns;
ALTER TABLE clients DROP COLUMN ordered_at;

-- What the list shows of a site's latest check, without the hidden and ignored checks. `revision` counts the reports
-- and settings that have changed it. `ranked_for` names the ignored checks, and is null while the rest is out of date.
ALTER TABLE clients ADD COLUMN revision BIGINT NOT NULL DEFAULT 0;
ALTER TABLE clients ADD COLUMN ranked_for TEXT;
ALTER TABLE clients ADD COLUMN latest TEXT;
ALTER TABLE clients ADD COLUMN score BIGINT;
ALTER TABLE clients ADD COLUMN change BIGINT;
ALTER TABLE clients ADD COLUMN need BIGINT;
ALTER TABLE clients ADD COLUMN has_critical BIGINT NOT NULL DEFAULT 0;
ALTER TABLE clients ADD COLUMN standing TEXT;
UPDATE clients SET revision = 1;
CREATE INDEX clients_by_domain ON clients (domain);
CREATE INDEX rivals_by_domain ON rivals (domain);

-- Waiting orders start by lane (0 for a watch, 1 for a typed site, 2 for a list), by time, and by their turn in a list.
ALTER TABLE reports ADD COLUMN lane BIGINT NOT NULL DEFAULT 2;
ALTER TABLE reports ADD COLUMN turn BIGINT NOT NULL DEFAULT 0;
CREATE INDEX reports_waiting ON reports (account, lane, ordered_at, turn) WHERE outcome IS NULL AND admitted_at IS NULL;
CREATE INDEX reports_under_way ON reports (ordered_at) WHERE outcome IS NULL AND admitted_at IS NOT NULL;
DROP INDEX reports_by_domain;
CREATE INDEX reports_by_domain ON reports (domain, account, ordered_at);
CREATE INDEX reports_by_admission ON reports (account, admitted_at) WHERE admitted_at IS NOT NULL;

-- What the next page is to tell this browser of the form that it has just sent, as JSON.
ALTER TABLE sign_ins ADD COLUMN notice TEXT;
