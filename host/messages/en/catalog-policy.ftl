title = { $token }: what it does in your shop
text-purpose = This bot collects public product data, to train and score models that match products across shops. It names itself so:
code-agent = User-Agent: { $agent }
heading-reading = What it reads
point-sources = It reads robots.txt, the home page and sitemaps. It takes products from the WooCommerce Store API, from Shopify's /products.json, or from product pages, which it may find by following your links.
point-feed =
    { $feed_pages ->
        [none] Where a feed gives your products, it reads none of their pages.
        [sample] Where a feed gives your products, it also reads up to five of their pages, to check the prices.
       *[other] Where a feed gives your products, it also reads up to five of their pages, to check the prices. If these show a barcode or a part number that the feed lacks, it reads each product's page once.
    }
point-closed = It reads nothing behind a login, no account, cart or checkout page, and no image, video, font, style or script file.
point-directory = From { $directory } it reads only the sitemap and public shop pages, to find each shop's own site.
point-excluded = It never visits these sites or their subdomains: { $excluded }.
heading-visit = How it behaves
point-robots = It obeys robots.txt as RFC 9309 says, and reads it again after { $robots_hours } h at most. If the file answers with a server error or 429, or not at all, it reads no page that time.
point-pace = It sends one request at a time, and waits { $pause } s after each answer. It obeys a longer Crawl-delay, up to { $longest_delay } s.
point-refusals = It slows down on 429 and 503, and waits out Retry-After in full.
point-challenges = It gets round no CAPTCHA, bot challenge or rate limit. After a challenge it reads nothing more from your site.
heading-data = What it keeps
point-products = Of a product: name, id, SKU, barcode, part number, brand, variant, category and its path, page address, and price and stock over time. Of a shop: platform, home page title and eNamad link.
point-specs =
    { $specs ->
        [on] It also keeps a product's short specifications, each a name and a value.
       *[off] It keeps no specifications.
    }
point-private = It keeps no product description, and no person's name, phone, e-mail or address.
point-samples = To find its own faults, it keeps the markup of 1 page in { $sample_every } for up to { $sample_days } days, without descriptions, reviews, addresses and contacts.
heading-stop = How to stop it
text-stop = Put this in your robots.txt, and the bot reads nothing but that file:
code-stop =
    User-agent: { $token }
    Disallow: /
text-forget =
    { $contact ->
        [none] Ask us, and we delete your shop's data and leave the site alone.
       *[other] Write to { $contact }, and we delete your shop's data and leave the site alone.
    }
