-- A review now says what it is for. The earlier ones were chosen by another matcher, so they can teach this
-- one but not measure it.
ALTER TABLE reviews RENAME COLUMN selected TO purpose;
UPDATE reviews SET purpose = 'training';

-- `label_source` is null until the pair is answered. An answer without `is_match` means "unsure".
ALTER TABLE reviews ADD COLUMN label_source TEXT;
ALTER TABLE reviews ADD COLUMN answered_by TEXT;
-- `answered_at` is set only for an answer on the review page, which can be undone. Undoing restores the model's answer that
-- it has replaced.
ALTER TABLE reviews ADD COLUMN answered_at BIGINT;
ALTER TABLE reviews ADD COLUMN replaced_model TEXT;
ALTER TABLE reviews ADD COLUMN replaced_match BIGINT;
UPDATE reviews SET label_source = 'person', answered_by = 'unnamed' WHERE is_match IS NOT NULL;

-- The two offers as they were when the pair was chosen, so that later crawls do not change the test.
ALTER TABLE reviews ADD COLUMN offer_a BIGINT;
ALTER TABLE reviews ADD COLUMN offer_b BIGINT;
ALTER TABLE reviews ADD COLUMN facts_a TEXT;
ALTER TABLE reviews ADD COLUMN facts_b TEXT;

-- The pair's place in the random sample. `newest_offer` is 0 for a pair that is not in it.
ALTER TABLE reviews ADD COLUMN newest_offer BIGINT NOT NULL DEFAULT 0;
ALTER TABLE reviews ADD COLUMN propensity DOUBLE PRECISION NOT NULL DEFAULT 0;
ALTER TABLE reviews ADD COLUMN next_key DOUBLE PRECISION NOT NULL DEFAULT 0;
-- What the matcher last made of the pair, when no answer overruled it.
ALTER TABLE reviews ADD COLUMN is_joined BIGINT NOT NULL DEFAULT 0;
ALTER TABLE reviews ADD COLUMN thousandths BIGINT NOT NULL DEFAULT 0;

ALTER TABLE match_lease ADD COLUMN has_new_answers BIGINT NOT NULL DEFAULT 0;
-- Whether the stored clusters were made from the scores of the user's own model.
ALTER TABLE match_lease ADD COLUMN is_from_scores BIGINT NOT NULL DEFAULT 0;

-- Each different test that has been exported, by the SHA-256 of its content.
CREATE TABLE test_versions (
    task TEXT NOT NULL,
    version BIGINT NOT NULL,
    digest TEXT NOT NULL,
    PRIMARY KEY (task, version),
    UNIQUE (task, digest)
);

-- The test set of the brand and category tasks. `reset` clears the tables that have a `shop` column, so this one is
-- called `shop_name`, and survives. `forget` still deletes by `domain`.
CREATE TABLE test_titles (
    task TEXT NOT NULL,
    shop_name TEXT NOT NULL,
    product TEXT NOT NULL,
    domain TEXT NOT NULL,
    title TEXT NOT NULL,
    label TEXT NOT NULL,
    category TEXT NOT NULL,
    PRIMARY KEY (task, shop_name, product)
);
