-- When a visit first failed to see the product. It counts only while it is later than `last_seen`.
ALTER TABLE products ADD COLUMN missed_since BIGINT;
-- When a feed last listed the product.
ALTER TABLE products ADD COLUMN feed_seen_at BIGINT;
-- The first schema did not store where a row came from, but its feeds put these words in `source`. 16383 is every field.
UPDATE products SET from_feed = CASE
    WHEN facts LIKE '%"source":"woocommerce-api"%' OR facts LIKE '%"source":"shopify-feed"%' THEN 16383 ELSE 0 END
WHERE from_feed IS NULL;
UPDATE products SET feed_seen_at = last_seen WHERE from_feed <> 0;

-- A variant's `parent_id`, by which its siblings are found.
ALTER TABLE products ADD COLUMN parent TEXT;
CREATE INDEX products_by_parent ON products (shop, parent) WHERE parent IS NOT NULL;

-- A product that is gone may come back under a new id, so these find gone rows too.
DROP INDEX products_by_name;
DROP INDEX products_by_code;
CREATE INDEX products_by_name ON products (shop, name_key) WHERE name_key IS NOT NULL;
CREATE INDEX products_by_code ON products (shop, code_key) WHERE code_key IS NOT NULL;
CREATE INDEX products_by_page_age ON products (shop, page_read_at, page) WHERE page_read_at IS NOT NULL;

-- The shop that the home page redirects to. A name that had products is its alias only once it proves to have moved.
ALTER TABLE shops ADD COLUMN redirects_to TEXT;
UPDATE shops SET redirects_to = alias_of WHERE alias_of IS NOT NULL;
UPDATE shops SET alias_of = NULL WHERE EXISTS (SELECT 1 FROM products WHERE products.shop = shops.shop);
CREATE INDEX shops_by_redirect ON shops (redirects_to) WHERE redirects_to IS NOT NULL;

-- After `reset`, the `name_key` that each product had. The answer holds again only for a product of that name.
ALTER TABLE reviews ADD COLUMN name_key_a BIGINT;
ALTER TABLE reviews ADD COLUMN name_key_b BIGINT;
-- `forget` used to miss the reviews of a shop that had been reset.
DELETE FROM reviews WHERE EXISTS (
    SELECT 1 FROM sites WHERE block = 'forgotten' AND (
        SUBSTR(shop_a || ':', 1, LENGTH(domain) + 1) = domain || ':' OR
        SUBSTR(shop_b || ':', 1, LENGTH(domain) + 1) = domain || ':'));

-- The steps of an upgrade that SQL alone cannot do, each with the key of the last row that it has done.
CREATE TABLE upgrades (
    turn BIGINT PRIMARY KEY,
    step TEXT NOT NULL,
    first_key TEXT NOT NULL DEFAULT '',
    second_key TEXT NOT NULL DEFAULT '0'
);
INSERT INTO upgrades (turn, step)
SELECT column1, column2 FROM (
    VALUES (1, 'products'), (2, 'shops'), (3, 'samples'), (4, 'failures'), (5, 'pages'), (6, 'audits'), (7, 'reports'),
        (8, 'aliases'), (9, 'leftovers')) AS steps
WHERE EXISTS (SELECT 1 FROM sites) OR EXISTS (SELECT 1 FROM reports);
