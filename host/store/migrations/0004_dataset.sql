-- When a feed's product last had its own page read, for what the feed leaves out.
ALTER TABLE products ADD COLUMN page_read_at BIGINT;
-- What the shop's last finished crawl gave, as JSON. Its next crawl fills this in for an earlier shop.
ALTER TABLE shops ADD COLUMN summary TEXT;
