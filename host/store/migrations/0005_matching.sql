-- Which visit and which title reader the shop's offers were last taken from.
ALTER TABLE shops ADD COLUMN matched TEXT;

-- One row: the lease on changing offers and clusters, and the counter that numbers them.
CREATE TABLE match_lease (
    holder TEXT,
    lease_until BIGINT NOT NULL,
    next_id BIGINT NOT NULL
);
INSERT INTO match_lease (lease_until, next_id) VALUES (0, 1);

-- A product as matching sees it. `facts` is what its title says.
CREATE TABLE offers (
    offer BIGINT PRIMARY KEY,
    shop TEXT NOT NULL,
    product TEXT NOT NULL,
    facts TEXT NOT NULL,
    price TEXT,
    former_cluster BIGINT
);
CREATE INDEX offers_by_product ON offers (shop, product);

-- Keys gather here, and then enter `blocks` in order, which is many times faster than one by one.
CREATE TABLE new_block_keys (
    block BIGINT NOT NULL,
    offer BIGINT NOT NULL
);

CREATE TABLE blocks (
    block BIGINT NOT NULL,
    offer BIGINT NOT NULL,
    PRIMARY KEY (block, offer)
);

-- A block whose offers from `first_new` on have not been compared with the others.
CREATE TABLE pending_blocks (
    block BIGINT PRIMARY KEY,
    first_new BIGINT NOT NULL,
    size BIGINT NOT NULL,
    claimed_until BIGINT NOT NULL DEFAULT 0
);

-- Pairs that wait to be tried, the surest first.
CREATE TABLE candidates (
    rank BIGINT NOT NULL,
    block BIGINT NOT NULL,
    offer BIGINT NOT NULL,
    other_offer BIGINT NOT NULL,
    PRIMARY KEY (rank, block, offer, other_offer)
);

-- Members with one `signature` conflict with the same offers. `price_check` is null while it is due.
CREATE TABLE members (
    offer BIGINT PRIMARY KEY,
    cluster BIGINT NOT NULL,
    signature BIGINT NOT NULL,
    price_check TEXT
);
CREATE INDEX members_by_cluster ON members (cluster);
CREATE INDEX members_to_check ON members (cluster) WHERE price_check IS NULL;

CREATE TABLE links (
    link BIGINT PRIMARY KEY,
    offer BIGINT NOT NULL,
    other_offer BIGINT NOT NULL,
    thousandths BIGINT NOT NULL,
    has_joined BIGINT NOT NULL,
    evidence TEXT NOT NULL
);

-- A pair on a review sheet and, once it is read back, the answer. It names products, and so outlasts a changed title.
CREATE TABLE reviews (
    pair TEXT PRIMARY KEY,
    shop_a TEXT NOT NULL,
    product_a TEXT NOT NULL,
    shop_b TEXT NOT NULL,
    product_b TEXT NOT NULL,
    selected TEXT NOT NULL,
    is_match BIGINT
);
