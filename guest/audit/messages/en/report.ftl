## The owner's page

report-title = Site check: { $site }
report-kicker = Express site check
pages-read = { $count ->
        [one] one page checked
       *[other] { $count } pages checked
    }
score-overall = Overall score
score-found = Ready for search
score-customers = Bringing customers
score-speed = Speed on a phone
out-of-100 = / 100
no-score = No score
verdict-critical = Start with this critical problem: { $problem }.
verdict-high = The main problem: { $problem }.
verdict-medium = We found nothing serious. Most worth fixing: { $problem }.
verdict-low = The site is in good shape. One of the small things left: { $problem }.
verdict-sound = We found no problems on the pages checked.
verdict-unscored = We saw too little of the site to give it a score.
first-fixes = What to fix first
first-obstacles = What we found
how-to-fix = What to do
where = Where
for-example = For example
further-in-appendix = { $count ->
        [one] One more finding is in the appendix for your developer
       *[other] { $count } more findings are in the appendix for your developer
    }
further-in-report = { $count ->
        [one] One more finding is in the full report.
       *[other] { $count } more findings are in the full report.
    }
full-report = The full report: { $link }
findings-count = { $count ->
        [one] One finding
       *[other] { $count } findings
    }
and-more = …and { $count } more

## Severities

severity-critical = Critical
severity-high = Important
severity-medium = Moderate
severity-low = Minor
severity-info = Note

## How the check ended

outcome-complete = The check is complete
outcome-truncated = The check covers part of the site
outcome-empty = There were no pages to check at this address
outcome-deferred = The check is put off until later
outcome-blocked-by-robots = The robots.txt file does not let our crawler in
outcome-robots-unavailable = We could not read robots.txt, so we opened no pages
outcome-challenged = The site's protection stopped the check
outcome-excluded = This site is excluded from checks
outcome-forgotten = The owner has asked us not to check this site
outcome-refused = The address is not public, so we did not open it
outcome-unreachable = The site did not answer
outcome-failed = The check could not be finished

## Previews

preview-search = Your home page in search
preview-search-page = This page in search
preview-chat = Your link in a messenger
preview-no-title = No title: the search engine will choose its own
preview-no-description = No description: the search engine will pick a passage from the page
preview-picture = Your picture
preview-no-picture = No picture set
preview-note = An approximation: search engines and messengers may show other text.
hidden-phone = [phone]
hidden-email = [email]

## What already works

strengths = What already works
strength-search = Open to Yandex and Google
strength-https = A secure connection
strength-mobile = Set up for phone screens
strength-call = A call in one tap
strength-whatsapp = A WhatsApp link
strength-counter = A visitor counter

## Changes

changes = Since the last check ({ $date })
changes-score = The overall score was { $before } and is now { $now }.
changes-fixed = Fixed
changes-new = New
changes-none = We saw nothing fixed and nothing new.

## Speed

speed-wait = The home page's main content appears after { $time }.
speed-source = One measurement by Google PageSpeed Insights.
metric-first-contentful-paint = First content appears (FCP)
metric-largest-contentful-paint = Main content appears (LCP)
metric-speed-index = The screen fills (Speed Index)
metric-total-blocking-time = The page does not respond (TBT)
metric-cumulative-layout-shift = The layout shifts (CLS)
metric-field-largest-contentful-paint-ms = For real visitors: main content (LCP)
metric-field-interaction-to-next-paint = For real visitors: response to a tap (INP)
metric-field-cumulative-layout-shift-score = For real visitors: layout shifts (CLS)
column-metric = Measure
column-value = Result
column-good = Good

## The appendix

appendix = Appendix for your developer
appendix-method = Our crawler reads a limited number of pages, runs no scripts and submits no forms. Phone numbers and e-mail addresses in quoted text are hidden.
region-header = in the header
region-footer = in the footer
region-body = in the body of the page
region-dialog = in a pop-up window
look-icon = an icon with no label
look-contact = a link that shows the contact
look-words = a button with a label
look-phone-form = a form that asks for a phone number
look-message-form = a form for a message
look-mail-form = a form that asks for an e-mail address
look-form = an enquiry form
also-whatsapp = the WhatsApp link has the same wrong number
home-page = Home page
links-tried = Links to the site's own pages that we tried: { $tried } of { $found }.
on-all-pages = On every page checked ({ $count })
on-same-pages = On the same pages ({ $count }) as “{ $title }”
platform-tilda = In Tilda
platform-wordpress = In WordPress
platform-bitrix = In 1C-Bitrix
pages = Pages checked
column-page = Address and title
column-status = Code
redirected-from = Redirected from { $address }
checks = All checks
state-pass = Passed
state-fail = With findings
state-not-applicable = Not applicable
state-unknown = Unknown
checks-unknown = We saw too little to confirm these, and they do not lower the score:

## Why a page was not read

failure-dns = No server was found for the name
failure-connect = Could not connect
failure-tls = Could not set up a secure connection
failure-timeout = No answer in time
failure-network = The connection broke off
failure-too-large = Too large to read
failure-redirect-loop = The redirects go in a circle
failure-too-many-redirects = Too many redirects
failure-bad-redirect = Redirects to something other than a web address
failure-other-site = Another site; not opened
failure-repeat = Already read
failure-closed = Closed to our crawler in robots.txt
failure-robots-unavailable = Not opened, as robots.txt could not be read
failure-not-a-page = A file, not a page
failure-off-limits = A service page; not opened
failure-not-public = Not a public address; not opened
failure-excluded = Excluded from checks
failure-budget = Not opened: the limit of pages was reached
failure-extractor = We could not read this page

## A sentence for a salesperson

pitch-found = We checked your site: { $problem }, so people who search for what you sell may not find you.
pitch-customers = We checked your site: { $problem }, so visitors may leave without getting in touch.
pitch-both = We checked your site: { $problem }, and that can cost you visitors and customers.
pitch-minor = We found nothing serious on your site, but there is room to improve: { $problem }.
pitch-sound = We found no problems on your site, and we can watch that it stays that way.

## A site beside its rivals

comparison = { $site } beside its rivals
rivals-ahead = Where rivals are ahead
rivals-behind = Where your site is ahead
rivals-with = Rivals without this problem: { $sites }
rivals-without = Rivals that lack this: { $sites }
rival-left-out = { $site } is not compared.
feature-whatsapp = WhatsApp
feature-form = A form or booking
feature-prices = Prices
feature-kazakh = A Kazakh version
feature-map = A map
feature-reviews = Reviews
feature-yes = Yes
feature-no = No
feature-unknown = ?
features-note = “No” means that we did not see it on the pages checked, and “?” that we saw too little to tell.
standing = Verdict
standing-ahead = Your site leads: it scores { $own }, and the best rival, { $site }, scores { $best }.
standing-level = Your site is level with the best rival: it scores { $own }, and { $site } scores { $best }.
standing-behind = Your site is behind: it scores { $own }, and { $site } scores { $best }.
standing-unscored = We could not score your site, while { $site } works and scores { $best }.
standing-alone = We could score none of the rivals' sites, so there is nothing to compare with.
standing-lacks = Rivals have what we did not see on your site: { $features }.
standing-has-alone = Only your site has: { $features }.
standing-first-fix = Start with this: { $problem }.
no-difference = We saw nothing of the kind.

## Dates and numbers

date = { $day } { $month ->
        [1] January
        [2] February
        [3] March
        [4] April
        [5] May
        [6] June
        [7] July
        [8] August
        [9] September
        [10] October
        [11] November
       *[12] December
    } { $year }
decimal-separator = .
seconds = { $count } s
milliseconds = { $count } ms

## The developer's page

developer = Fixes that are ready to paste
developer-note = They are filled in from the pages that we read. Replace the words in capitals with your own details, and try each change on a copy of the site.
paste-robots-file = The robots.txt file has no rule but the ban. Replace it with these lines:
paste-robots-new = Serve a plain text file at /robots.txt. These lines are enough:
paste-robots-pages = Add these lines to each group of robots.txt that closes the pages:
paste-robots-scripts = Add these lines to Googlebot's group in robots.txt or, if it has none, to “User-agent: *”:
paste-robots-groups = In robots.txt, take these bots out of the groups that close the site, and add this group. Copy into it the rules that close private sections:
paste-robots-sitemap = Add this line at the end of robots.txt:
paste-viewport = Put this in the head of every page. The layout must then fit a narrow screen:
paste-canonical = Each page needs one such tag in its head, with its own address. Here are examples for up to five pages:
paste-hreflang = Put all three lines in the head of both pages, and do the same for each pair of translations:
paste-open-graph = Put these in the head of the home page, in place of any that it has:
paste-business = Put this in the head of the home page, in place of any markup of the business that has an error:
blank-name = NAME OF THE BUSINESS
blank-description = WHAT YOU DO, IN A SENTENCE
blank-phone = PHONE NUMBER
blank-street = STREET AND HOUSE
blank-city = CITY
blank-address = ADDRESS OF THE SITE
blank-picture = FULL ADDRESS OF A PICTURE
blank-russian = ADDRESS OF THE SAME PAGE IN RUSSIAN
