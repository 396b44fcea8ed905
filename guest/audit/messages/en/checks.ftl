## Reaching the site

site-unreachable = The site did not open during the check
    .why = If it does not open for others either, you lose every visitor, including those from ads. The cause may also be our network, or a block on some countries.
    .fix = Open the site on a phone over mobile data. If it does not work, check that the domain and hosting are paid for, and write to your hosting provider.
    .evidence = { $value ->
        [dns] No server was found for the domain name
        [connect] Could not connect to the server
        [timeout] The server did not answer in time
        [tls] Could not set up a secure connection
        [network] The connection broke off
       *[other] No answer came from the server
    }
    .pitch = Your site did not open when we tried it, and if it is the same for your customers, they are going to your rivals.
    .passed = The site opens

site-down = The site is down: its server answers with an error
    .why = This code means that the hosting took the request, and the site behind it did not answer. Visitors most likely see the same error on every page.
    .fix = Open the site yourself: the failure may have been brief. If it is still there, give the code to your hosting provider or developer today.
    .evidence = Answers with code { $value }
    .pitch = Your site answered only with a server error when we tried it, so customers who come for you leave at once.
    .passed = The site's server answers

site-home-error = Visitors get an error instead of the home page
    .why = Visitors who see an error leave, and in time search engines drop the page from their results.
    .fix = Open the home page yourself. If the error is still there, give its code to your developer or hosting provider.
    .fix-tilda = Check that your plan is paid for, and that a home page is chosen in the site settings and published.
    .evidence = Answers with code { $value }
    .pitch = Your site shows an error in place of its home page, so whoever comes for you leaves at once.
    .passed = The home page opens normally

site-challenge = The site's protection did not let our crawler in
    .why = The site refused access or asked for proof of a human visitor, so the check is incomplete. Such protection is usually aimed at bots alone and does not trouble visitors.
    .fix = Make sure in Yandex Webmaster and Google Search Console that search engines can open the site. For a full check, ask your administrator to let our crawler in.
    .passed = The site lets our crawler in

site-parked = A placeholder page seems to open instead of the site
    .why = The home page has the kind of text that a hosting provider or domain registrar shows. It tells visitors nothing about your business.
    .fix = Check that the domain and hosting are paid for and that the domain is connected to the site. If they are, write to your hosting provider.
    .fix-tilda = Check that your plan is paid for and the domain is entered under Site Settings → Domain, then publish the pages.
    .evidence = The page says “{ $value }”
    .pitch = Your address seems to show a hoster's stub in place of your site, so customers learn nothing about you there.
    .passed = The domain opens your own site

site-blank = The home page opens completely blank
    .why = The server answers, but the page has no text, picture or link. This often follows a failed update, and visitors see a white screen.
    .fix = Open the site yourself. If it is blank for you too, ask your developer or hosting provider to look at the server's error log.
    .pitch = Your site opens as a white screen, so customers who come for you learn nothing and leave.
    .passed = The home page is not blank

site-js-shell = Search engines may see the home page almost empty
    .why = Its content seems to appear only after scripts run, so search engines may see it late or in part. Our crawler runs no scripts, so most checks could not be made.
    .fix = Ask your developer to have the server send pages with their text and links already in place. This is called server-side rendering or prerendering.
    .evidence = Characters of text without scripts: { $value }; at least { $limit } expected
    .passed = The home page can be read without scripts

site-moved = The site's address takes visitors to another domain
    .why = Visitors and search engines end up at another address, which we did not check. If that is intended, it is no fault.
    .fix = If the site has moved, check it at its new address. If the address leads to a social profile, consider a page of your own with services and contacts: it is easier to promote in search.
    .evidence = { $target ->
        [profile] Leads to a profile on another service: { $value }
       *[site] Leads to another site: { $value }
    }
    .pitch = Your address sends visitors on to another domain, so let us check that this is what you meant.
    .passed = The site opens at its own address

site-platform-domain = The site's address belongs to its platform, not to you
    .why = Such an address is harder to remember and to trust. If you change platforms, you lose it, and old links to your site stop working.
    .fix = Register your own domain, for example in .kz, and connect it to the site. If this is a draft, you can leave it as it is.
    .fix-tilda = Connect the domain under Site Settings → Domain.
    .evidence = The platform's domain is { $value }
    .passed = The site has its own domain

site-soft-404 = Search engines may take addresses that do not exist for real pages
    .why = We asked for a made-up address and did not get a “page not found” answer. Useless pages may end up in search, and broken links are harder to notice.
    .fix = Ask your developer to make unknown addresses answer with code 404. Keep the menu and contacts on the error page.
    .fix-bitrix = Check the 404.php file in the site's root, and turn on setting the 404 status in the settings of composite components.
    .evidence = { $value ->
        [redirect] A made-up address redirects to the home page
       *[other] A made-up address answers with code { $value } instead of 404
    }
    .passed = Search engines can tell real pages from mistyped addresses

## Certificates

tls-expired = Browsers warn visitors away because the security certificate has expired
    .why = At the https address, browsers show a security warning instead of the site. Few people go past it.
    .fix = Renew the SSL certificate in your hosting panel or through its support, and turn on automatic renewal.
    .fix-tilda = Check the HTTPS settings under Site Settings → SEO. If the certificate does not renew, write to Tilda's support.
    .evidence = Was valid until { $value }
    .pitch = Your site's certificate has expired, so browsers warn customers off before they see a page.
    .passed = The security certificate is in date

tls-invalid = Browsers may warn visitors away because of a fault in the security certificate
    .why = At the https address, browsers may show a security warning instead of the site, even if it opens as usual for you.
    .fix = Ask your hosting provider to install a certificate from a widely trusted authority for your domain, with and without www, along with its intermediate certificates. A free one from Let’s Encrypt will do.
    .fix-tilda = Check that the domain is connected, and turn on HTTPS under Site Settings → SEO.
    .evidence = { $value ->
        [not-yet-valid] The certificate is not valid yet
        [wrong-name] The certificate was issued for another domain
        [self-signed] The certificate is self-signed: no authority has confirmed it
        [incomplete-chain] An intermediate certificate is missing; most browsers find it themselves
        [untrusted] The certificate's issuer is not on our list of trusted authorities
       *[other] The certificate could not be verified
    }
    .passed = The security certificate passes verification

tls-expiring = The security certificate expires soon
    .why = Unless it is renewed in time, browsers will show a security warning instead of the site.
    .fix = { $fault ->
        [issuer] What expires is an intermediate certificate, and not the site's own. Ask your hosting provider to install the authority's current chain, or to issue the certificate anew.
       *[other] Renew the SSL certificate now, or ask your hosting provider whether automatic renewal is working.
    }
    .evidence = { $value ->
        [0] Less than a day left
        [one] One day left
       *[other] { $value } days left
    }
    .passed = The security certificate has enough time left

tls-absent = Browsers mark the site as not secure
    .why = The site opened over http, but not over https. The warning puts visitors off, and what they type into forms travels unencrypted.
    .fix = Turn on an SSL certificate in your hosting panel; it is often free. Then redirect http to https.
    .fix-tilda = Turn on HTTPS under Site Settings → SEO.
    .fix-wordpress = Once the certificate is installed, change http to https in both addresses under Settings → General.
    .pitch = Browsers mark your site as not secure, and that makes customers wary of leaving their number.
    .passed = The site opens over a secure connection

tls-outdated = Outdated encryption may keep the site from opening in some browsers
    .why = Browsers are dropping old kinds of encryption one by one. A browser that has dropped yours shows an error in place of the site.
    .fix = Ask your hosting provider to turn on TLS 1.2 and 1.3 with modern ciphers. The certificate need not be replaced.
    .evidence = { $value ->
        [old-ciphers] The server has only old ciphers; browsers still accept them
        [retired-version] The server has only TLS 1.1 or earlier, which current browsers refuse
       *[other] The server has only ciphers that most current browsers refuse
    }
    .passed = The server uses modern encryption

## robots.txt

robots-blocks-yandex = The site is closed to Yandex
    .why = The robots.txt file forbids Yandex to visit the home page, and possibly the whole site. Closed pages drop out of Yandex search.
    .fix = Remove the blanket ban from robots.txt, usually the line “Disallow: /”. Look in the “User-agent: Yandex” or “User-agent: YandexBot” group or, if there is neither, in “User-agent: *”.
    .fix-tilda = Lift the ban on indexing under Site Settings → SEO and in the home page's settings, then publish the pages again.
    .fix-wordpress = Check robots.txt in the site's root or in your SEO plugin. Also make sure that search engines are not discouraged under Settings → Reading.
    .fix-bitrix = Edit the file in the robots.txt settings, in the search optimisation part of the Marketing section.
    .pitch = Your site is closed to Yandex, so customers who search there find your rivals.
    .passed = The site is open to Yandex

robots-blocks-google = The site is closed to Google
    .why = The robots.txt file forbids Google to visit the home page, and possibly the whole site. Closed pages drop out of search or appear with no description.
    .fix = Remove the blanket ban from robots.txt, usually the line “Disallow: /”. Look in the “User-agent: Googlebot” group or, if there is none, in “User-agent: *”.
    .fix-tilda = Lift the ban on indexing under Site Settings → SEO and in the home page's settings, then publish the pages again.
    .fix-wordpress = Check robots.txt in the site's root or in your SEO plugin. Also make sure that search engines are not discouraged under Settings → Reading.
    .fix-bitrix = Edit the file in the robots.txt settings, in the search optimisation part of the Marketing section.
    .pitch = Your site is closed to Google, so customers who search there find your rivals.
    .passed = The site is open to Google

robots-blocks-us = The robots.txt file does not allow our crawler to read the site
    .why = We respect that, so we did not check the pages. It is no fault: the home page is open to Yandex and Google.
    .fix = For a full check, allow our crawler in robots.txt and run the check again.
    .passed = The robots.txt file lets our crawler read the site

robots-unavailable = The site's server fails: not even robots.txt opens
    .why = Crawlers ask for this file first, and go no further while it fails. So the whole site may be down; and if only this file fails, search engines still stop reading your pages.
    .fix = Open the site and its /robots.txt yourself: the failure may have been brief, or have affected only our crawler. If it is still there, contact your developer or hosting provider.
    .evidence = { $value ->
        [timeout] The server did not answer in time
        [network] The connection broke off
        [redirect-loop] The redirects go in a circle
        [too-many-redirects] Too many redirects
       *[other] Answers with code { $value }
    }
    .passed = The server answers requests for robots.txt normally

robots-blocks-key-page = { $count ->
        [one] Search engines are not allowed to read one page linked from the home page
       *[other] Search engines are not allowed to read { $count } pages linked from the home page
    }
    .why = A search engine cannot read a page that is closed in robots.txt, so customers are unlikely to find it through search.
    .fix = If the page should be in search, remove or narrow the Disallow rule that closes it. Leave pages that are closed on purpose as they are.
    .fix-tilda = Lift the ban on indexing in the page's SEO settings and publish it again.
    .fix-bitrix = Edit the file in the robots.txt settings, in the search optimisation part of the Marketing section.
    .evidence = { $value ->
        [Yandex] Closed to Yandex
        [Google] Closed to Google
       *[other] Closed to search engines: { $value }
    }
    .passed = Pages linked from the home page are open to search engines

robots-blocks-ai-search = The site is closed to the search of AI assistants
    .why = People ask ChatGPT, Perplexity and Claude where to buy or whom to call. The robots.txt file forbids one or more of their search bots to read the site, so it may be left out of their answers.
    .fix = Lift the ban on these bots in robots.txt. Bots that only gather text for training, such as GPTBot and ClaudeBot, may stay closed.
    .evidence = Closed to: { $value }
    .passed = The site is open to the search of AI assistants

robots-blocks-scripts = { $count ->
        [one] Part of the site may be invisible to Google because one script is closed to it
       *[other] Part of the site may be invisible to Google because { $count } scripts are closed to it
    }
    .why = Without its scripts, Google may see a page differently from a visitor and miss some of its content.
    .fix = Add Allow rules to robots.txt for the scripts that are needed to show the pages.
    .fix-wordpress = Remove the bans on /wp-includes/ and /wp-content/ from robots.txt, or allow the .js and .css files in them.
    .fix-bitrix = If /bitrix/ is closed, add Allow rules for /bitrix/js/, /bitrix/templates/ and /bitrix/cache/.
    .passed = The site's scripts are open to Google

robots-is-html = Search engines get a web page instead of the rules in robots.txt
    .why = Finding no rules, they treat the whole site as open, so service pages such as the basket or login may show up in search.
    .fix = Put a plain text file named robots.txt in the site's root, with your rules and the sitemap's address.
    .passed = Search engines get no stray page in place of robots.txt

robots-missing = The site has no robots.txt file
    .why = This does no harm: without the file, the whole site is open to search engines. You need one only to close service pages to them or to point to a sitemap.
    .fix = When convenient, add robots.txt to the site's root, with the line “User-agent: *” and the sitemap's address on a Sitemap line.
    .fix-bitrix = Create the file in the robots.txt settings, in the search optimisation part of the Marketing section.
    .evidence = Answers with code { $value }
    .passed = The site has a robots.txt file

robots-syntax = { $count ->
        [one] Search engines may miss some of your rules because of a flaw in robots.txt
       *[other] Search engines may miss some of your rules because of { $count } flaws in robots.txt
    }
    .why = They skip lines that they do not understand, and may not read all of a file that is too large. Pages that you meant to close may stay open, or the other way round.
    .fix = Correct any typos, put Allow and Disallow rules after a User-agent line, and shorten the file if it is too large. You can test the result in Yandex Webmaster.
    .evidence = { $has_limit ->
        [yes] The file is { $value } KB; the limit is { $limit } KB
       *[no] { $fault ->
            [ungrouped] Line { $value }: a rule comes before any User-agent line
            [unknown-key] Line { $value }: unknown directive
           *[other] Line { $value }: written incorrectly
        }
    }
    .passed = The robots.txt file is written correctly

robots-raw-cyrillic = { $count ->
        [one] Search engines may skip a line of robots.txt written in Cyrillic
       *[other] Search engines may skip { $count } lines of robots.txt written in Cyrillic
    }
    .why = Not every search crawler understands an address in Cyrillic, so it may visit a page that you closed or miss your sitemap.
    .fix = Write the addresses in encoded form: paths with codes such as %D0%B0, and a Cyrillic domain in the form that begins with xn--.
    .evidence = Line { $value }
    .passed = Addresses in robots.txt are written as search engines expect

robots-obsolete = { $count ->
        [one] The robots.txt file has an outdated directive
       *[other] The robots.txt file has { $count } outdated directives
    }
    .why = This does no harm: Yandex and Google simply ignore Host and Crawl-delay.
    .fix = You need not change anything. A site's main address is now set by a redirect, and Yandex's crawl rate in Yandex Webmaster.
    .fix-tilda = Tilda writes robots.txt itself; there is nothing to correct.
    .evidence = The { $value } directive
    .passed = The directives in robots.txt are up to date

robots-no-clean-param = { $where ->
        [home] Tracking tags in links on the home page may put copies of your pages into search
       *[other] { $count ->
            [one] Tracking tags in links on one page may put copies of your pages into search
           *[other] Tracking tags in links on { $count } pages may put copies of your pages into search
        }
    }
    .why = Session and referral tags give one page several addresses, which a search engine may take for copies.
    .fix = Remove the tags from internal links, or state each page's main address (canonical). For Yandex, you can also list these parameters in a Clean-param directive in robots.txt.
    .evidence = Parameter in a link: { $value }
    .passed = Links within the site create no copies of pages

## Indexing

index-home-noindex = The home page is barred from search results
    .why = Customers may not find the home page even by your business's name: a search engine that is told not to show it drops it. Such a ban is often left over from development.
    .fix = Remove noindex or none from the robots, yandex and googlebot meta tags and from the X-Robots-Tag header. Then ask for a new visit in Yandex Webmaster and Google Search Console.
    .fix-tilda = Lift the ban on indexing under Site Settings → SEO and in the home page's settings, then publish it again.
    .fix-wordpress = Under Settings → Reading, clear the box that discourages search engines from indexing the site. Check your SEO plugin's settings too.
    .fix-bitrix = Check the robots property of the home page and of the root section.
    .evidence = Marked { $value }
    .pitch = Your home page asks search engines not to show it, so customers who search for you find your rivals.
    .passed = The home page may be shown in search

index-page-noindex = { $count ->
        [one] The site asks search engines not to show one page
       *[other] The site asks search engines not to show { $count } pages
    }
    .why = A link from the home page or an entry in the sitemap suggests that the page matters, but the ban may keep customers from finding it through search.
    .fix = If the page should be in search, remove noindex or none from its meta tags and X-Robots-Tag header. If it is hidden on purpose, take it out of the sitemap.
    .fix-tilda = Lift the ban on indexing in the page's SEO settings and publish it again.
    .fix-wordpress = Allow the page in search results in your SEO plugin's panel in the page editor.
    .fix-bitrix = Check the robots property of the page and of its section.
    .evidence = Marked { $value }
    .passed = The pages that matter may be shown in search

index-page-nofollow = { $where ->
        [home] Search engines are told not to follow links on the home page
       *[other] { $count ->
            [one] Search engines are told not to follow links on one page
           *[other] Search engines are told not to follow links on { $count } pages
        }
    }
    .why = Search engines find your other pages by following links. With the ban in place, they may reach those pages late or never.
    .fix = Unless the ban is intended, remove nofollow from the robots meta tag and the X-Robots-Tag header.
    .fix-tilda = Lift the ban on following links in the page's SEO settings and publish it again.
    .passed = Search engines may follow the site's links

index-nosnippet = { $where ->
        [home] Search engines are told to show the home page with no description
       *[other] { $count ->
            [one] Search engines are told to show one page with no description
           *[other] Search engines are told to show { $count } pages with no description
        }
    }
    .why = The search result may be a title with no text under it, and fewer people click on those.
    .fix = Unless the ban is intended, remove nosnippet or max-snippet:0 from the robots meta tag and the X-Robots-Tag header.
    .evidence = Marked { $value }
    .passed = Search engines may show descriptions of pages

## Signs of a break-in or of neglect

site-hidden-spam = The site holds hidden links to other sites, and may have been hacked
    .why = Visitors cannot see these links, but search engines do, and may lower the site or warn people about it. Such links usually come from a break-in or from a pirated theme.
    .fix = Ask a developer to find and remove the foreign code, update the platform with its themes and plugins, and change all passwords. Deleting only what shows is not enough, because it comes back.
    .evidence = Hidden links: { $value }. The first says “{ $text }”; search the page's source for { $domain }
    .pitch = Links to other people's sites are hidden in your pages, which is a common sign of a break-in, and search engines punish it.
    .passed = We saw no hidden advertising links

site-spam-title = A page's title advertises someone else's business, so the site may have been hacked
    .why = Search results show this title under your name. If you did not publish it, someone else can change your site.
    .fix = Ask a developer to find and remove the foreign code, update the platform with its themes and plugins, and change all passwords. Deleting only what shows is not enough, because it comes back.
    .evidence = Title: “{ $value }”
    .pitch = A page of your site advertises someone else's business in search, which often means that the site was hacked.
    .passed = We saw no foreign advertising in titles

page-dangerous-script = The site loads a script from a domain that has spread malware
    .why = In 2023 and 2024 the owner of this domain used it to send visitors of other sites to fraudulent pages. This does not mean that your site was hacked, but whoever controls the domain can run any code on it.
    .fix = Ask your developer to remove the script, or to load the same library from the site's own server or from cdnjs.cloudflare.com.
    .evidence = The script comes from { $value }
    .passed = We saw no scripts from domains known for malware

content-demo = { $fault ->
        [post] The site still has its platform's sample post
       *[other] The site still shows its template's demo content
    }
    .why = Samples make a site look unfinished, and search engines find the same ones on thousands of other sites.
    .fix = Delete the sample products, posts and pages, or replace them with your own. Check the site's name and the links in menus and banners too.
    .evidence = { $fault ->
        [goods] Sample products, such as “{ $value }”
        [links] Links lead to the template's demo site, { $value }
        [title] The stock title “{ $value }”
       *[post] The sample “{ $value }”
    }
    .passed = We saw none of a template's demo content

stack-outdated = The site runs on a version that no longer gets security fixes
    .why = The platform's makers no longer mend flaws in this version, and programs search the web for such sites to break into.
    .fix = Ask your developer to make a backup and move the site to a supported version, together with its theme and plugins.
    .evidence = The page's code shows { $value }
    .passed = The platform's version still gets security fixes

## Getting in touch

lead-no-contact = We saw no way to contact you on the pages checked
    .why = We came across no phone, e-mail, messenger or enquiry form. A visitor who cannot reach you will go to a competitor.
    .fix = Put a phone number and a WhatsApp button in the header and footer of every page, and add a short enquiry form. If your contacts are in a picture, replace it with text and links.
    .evidence = { $value ->
        [one] Not seen on the one page checked
       *[other] Not seen on the { $value } pages checked
    }
    .pitch = We saw no phone, messenger or form on your site, so even a customer who is ready to order cannot reach you.
    .passed = The site gives a way to contact you

lead-call-link-broken = { $where ->
        [home] Customers who tap the phone number on the home page may not reach you
       *[other] { $count ->
            [one] Customers who tap the phone number on one page may not reach you
           *[other] Customers who tap the phone number on { $count } pages may not reach you
        }
    }
    .why = The call link has a mistake in it, so the call may not start or may go to a stranger. You will never know that someone tried to ring.
    .fix = { $fault ->
        [short] Add the missing digits: the link should read tel:+7XXXXXXXXXX, with ten digits after +7. Then try it on a phone.
        [long] Remove the extra digits: the link should read tel:+7XXXXXXXXXX, with ten digits after +7. Give each number its own link, and try it on a phone.
        [prefix] Start the number in the link with +7, as in tel:+7XXXXXXXXXX. Then try it on a phone.
        [code] Compare the link with your real number, above all the operator or city code after +7. Correct it, and try it on a phone.
       *[other] Write the link as tel:+7XXXXXXXXXX, with one plus, a 7 and ten more digits. Then try it on a phone.
    }
    .evidence = { $fault ->
        [short] The number has digits missing (faulty call links: { $value } of { $limit })
        [long] The number has too many digits (faulty call links: { $value } of { $limit })
        [prefix] The number has 8 in place of the country code 7 (faulty call links: { $value } of { $limit })
        [code] There is no such operator or city code (faulty call links: { $value } of { $limit })
        [spelling] The link itself is mistyped (faulty call links: { $value } of { $limit })
       *[other] Faulty call links: { $value } of { $limit }
    }
    .passed = Call links are written correctly

lead-whatsapp-broken = { $where ->
        [home] The WhatsApp link on the home page may not open a chat with you
       *[other] { $count ->
            [one] The WhatsApp link on one page may not open a chat with you
           *[other] The WhatsApp link on { $count } pages may not open a chat with you
        }
    }
    .why = The link has a mistake in it. A visitor who wants to write gets no chat, and you will never know that they tried.
    .fix = { $fault ->
        [dials] Change the link's address from tel: to https://wa.me/7XXXXXXXXXX, with a 7 and ten more digits. Then try it on a phone.
        [short] Add the missing digits: the link should read https://wa.me/7XXXXXXXXXX, with a 7 and ten more digits. Then try it on a phone.
        [long] Remove the extra digits: the link should read https://wa.me/7XXXXXXXXXX, with a 7 and ten more digits. Then try it on a phone.
        [prefix] Change the 8 at the start of the number to 7, as in https://wa.me/7XXXXXXXXXX. Then try the link on a phone.
        [code] Compare the link with your real WhatsApp number, above all the operator code after the first 7. Correct it, and try it on a phone.
       *[other] Write the link in full, as https://wa.me/7XXXXXXXXXX: the number starts with 7, not 8, and has no spaces or brackets. Then try it on a phone.
    }
    .evidence = { $fault ->
        [dials] The link says WhatsApp, but starts a call (faulty WhatsApp links: { $value } of { $limit })
        [short] The number has digits missing (faulty WhatsApp links: { $value } of { $limit })
        [long] The number has too many digits (faulty WhatsApp links: { $value } of { $limit })
        [prefix] The number has 8 in place of the country code 7 (faulty WhatsApp links: { $value } of { $limit })
        [code] There is no such operator or city code (faulty WhatsApp links: { $value } of { $limit })
        [spelling] The link itself is mistyped (faulty WhatsApp links: { $value } of { $limit })
       *[other] Faulty WhatsApp links: { $value } of { $limit }
    }
    .passed = WhatsApp links are written correctly

lead-contact-mismatch = { $fault ->
        [phone] { $where ->
            [home] On the home page, a call link dials a different number from the one it shows
           *[other] { $count ->
                [one] On one page, a call link dials a different number from the one it shows
               *[other] On { $count } pages, a call link dials a different number from the one it shows
            }
        }
        [whatsapp] { $where ->
            [home] On the home page, a WhatsApp link opens a chat with a different number from the one it shows
           *[other] { $count ->
                [one] On one page, a WhatsApp link opens a chat with a different number from the one it shows
               *[other] On { $count } pages, a WhatsApp link opens a chat with a different number from the one it shows
            }
        }
        [email] { $where ->
            [home] On the home page, an e-mail link writes to a different mailbox from the one it shows
           *[other] { $count ->
                [one] On one page, an e-mail link writes to a different mailbox from the one it shows
               *[other] On { $count } pages, an e-mail link writes to a different mailbox from the one it shows
            }
        }
       *[other] { $where ->
            [home] On the home page, a contact link goes to a different number or mailbox from the one it shows
           *[other] { $count ->
                [one] On one page, a contact link goes to a different number or mailbox from the one it shows
               *[other] On { $count } pages, a contact link goes to a different number or mailbox from the one it shows
            }
        }
    }
    .why = Customers see one contact and, on tapping it, reach another. If that one is old or someone else's, their calls and messages never get to you.
    .fix = Open the link in the site's editor, and put the right contact both in its text and in its address. Often only the text gets changed. Then try the link on a phone.
    .evidence = { $fault ->
        [phone] Call links that show one number and dial another: { $value }
        [whatsapp] WhatsApp links that show one number and open another: { $value }
        [email] E-mail links that show one mailbox and write to another: { $value }
       *[other] Links that show one contact and go to another: { $value }
    }
    .passed = Contact links go to the number or mailbox that they show

lead-contact-placeholder = { $fault ->
        [phone] { $where ->
            [home] On the home page, customers are given a sample phone number instead of yours
           *[other] { $count ->
                [one] On one page, customers are given a sample phone number instead of yours
               *[other] On { $count } pages, customers are given a sample phone number instead of yours
            }
        }
        [email] { $where ->
            [home] On the home page, customers are given a sample e-mail address instead of yours
           *[other] { $count ->
                [one] On one page, customers are given a sample e-mail address instead of yours
               *[other] On { $count } pages, customers are given a sample e-mail address instead of yours
            }
        }
       *[other] { $where ->
            [home] On the home page, customers are given a sample contact instead of yours
           *[other] { $count ->
                [one] On one page, customers are given a sample contact instead of yours
               *[other] On { $count } pages, customers are given a sample contact instead of yours
            }
        }
    }
    .why = It looks like an example left over from a template. Anyone who uses it will not reach you, and anyone who notices it may doubt that the business is real.
    .fix = Replace the sample with your own contact, both in the text and in the link, or remove it. Check the header, the footer and the mobile menu.
    .evidence = { $fault ->
        [phone] The phone number looks like a sample, such as all zeros or digits in order
        [email] The e-mail address looks like a template's sample
       *[other] The contact looks like a template's sample
    }
    .passed = The site's contacts are free of template samples

lead-dead-button = { $fault ->
        [contact] { $where ->
            [home] On the home page, a contact button leads nowhere
           *[other] { $count ->
                [one] On one page, a contact button leads nowhere
               *[other] On { $count } pages, a contact button leads nowhere
            }
        }
        [language] { $where ->
            [home] On the home page, the language switch leads nowhere
           *[other] { $count ->
                [one] On one page, the language switch leads nowhere
               *[other] On { $count } pages, the language switch leads nowhere
            }
        }
       *[other] { $where ->
            [home] On the home page, a contact button or language switch leads nowhere
           *[other] { $count ->
                [one] On one page, a contact button or language switch leads nowhere
               *[other] On { $count } pages, a contact button or language switch leads nowhere
            }
        }
    }
    .why = { $fault ->
        [contact] A visitor who is ready to get in touch taps the button, and nothing opens. Not everyone will look for another way to reach you.
        [language] A visitor picks their language, and the page stays as it was. The site looks unfinished, and they may leave for one that speaks their language.
       *[other] A visitor taps to contact you or to change the language, and nothing opens. The site looks broken, and they may leave.
    }
    .fix = { $fault ->
        [contact] In the button's link, replace # with your number, chat or profile, or remove the button. Then try it on a phone.
        [language] In the switch's link, replace # with the address of the translated page. If there is no translation yet, remove the switch.
       *[other] In each such link, replace # with a real address: your number, chat, profile or translated page. Remove buttons that you do not need.
    }
    .evidence = { $has_text ->
        [yes] The button “{ $text }” has # in place of an address
       *[no] { $has_value ->
            [yes] Icons with # in place of an address: { $value }
           *[no] An icon with no label has # in place of an address
        }
    }
    .passed = Contact buttons and language switches have working links

lead-phone-not-clickable = { $where ->
        [home] On the home page, the phone number is plain text that cannot be tapped to call
       *[other] { $count ->
            [one] On one page, the phone number is plain text that cannot be tapped to call
           *[other] On { $count } pages, the phone number is plain text that cannot be tapped to call
        }
    }
    .why = Not every smartphone recognises a number by itself. People then have to copy or remember it, and some never call.
    .fix = Make the number a link of the form tel:+7XXXXXXXXXX, above all in the header and on the contacts page.
    .fix-tilda = Select the number in the block's text, add a tel: link with your number, and publish the page.
    .evidence = { $value ->
        [one] One number in the text with no link
       *[other] { $value } numbers in the text with no link
    }
    .pitch = The phone number on your site cannot be tapped, so a customer has to type it in, and some will not bother.
    .passed = The phone number can be called in one tap

lead-no-call-link = We saw no way to call you in one tap on the pages checked
    .why = For a visitor on a smartphone, the easiest way to call is a single tap. One who has to hunt for the number may think again.
    .fix = Add your number to the site's header, with a link of the form tel:+7XXXXXXXXXX.
    .evidence = { $value ->
        [one] Not seen on the one page checked
       *[other] Not seen on the { $value } pages checked
    }
    .passed = The site has a call link

lead-no-messenger = We saw no WhatsApp or Telegram link on the pages checked
    .why = Many customers would rather write than call, especially outside working hours.
    .fix = Put a button in a prominent place, linking to https://wa.me/7XXXXXXXXXX with your number or to your Telegram.
    .fix-tilda = The block library has ready-made messenger buttons. Add such a block to the shared header or footer.
    .evidence = { $value ->
        [one] Not seen on the one page checked
       *[other] Not seen on the { $value } pages checked
    }
    .pitch = We saw no WhatsApp link on your site, and many customers would rather write than call.
    .passed = Customers can write to you on WhatsApp or Telegram

lead-form-insecure = { $where ->
        [home] What customers type into the form on the home page can be intercepted
       *[other] { $count ->
            [one] What customers type into the form on one page can be intercepted
           *[other] What customers type into the form on { $count } pages can be intercepted
        }
    }
    .why = The form's page, or the address it sends to, is not encrypted. The browser may warn customers about this, and some will not send the enquiry.
    .fix = Ask your developer to move both the page and the form's destination to https. Then send a test enquiry.
    .evidence = The data is sent to { $value }
    .passed = Enquiries are sent over a secure connection

lead-form-no-consent = The site collects customers' contacts, but we saw no request for their consent
    .why = A form asks for a phone number or e-mail, and the pages checked do not mention consent or a privacy policy. Kazakhstan's law “On personal data and their protection” requires consent, and advertising platforms may reject ads for a site with no policy.
    .fix = Add a checkbox to each form for consent to the collection and processing of personal data. Publish a privacy policy, and link to it from the form and the footer.
    .fix-tilda = Publish the policy as a separate page. In the form block's content, add a required checkbox field, and link to the policy in the text under the form.
    .fix-wordpress = Create the policy page under Settings → Privacy, and add a consent field in your form plugin. In Contact Form 7 it is called acceptance.
    .fix-bitrix = Create the consent text under Settings → System Settings → Agreements, and ask your developer to add it to the forms.
    .passed = The site mentions consent to data processing or a privacy policy

lead-no-form = We saw no enquiry or booking form on the pages checked
    .why = A form serves those who cannot call or chat right now. If a script adds your form, we may have missed it.
    .fix = Add a short form with a name, a phone number and consent to data processing. Check that enquiries reach you.
    .fix-tilda = Add a form block, connect a service to receive enquiries under Site Settings → Forms, and tick that service in the block.
    .fix-wordpress = You can add a form with a plugin such as Contact Form 7 or WPForms.
    .evidence = { $value ->
        [one] Not seen on the one page checked
       *[other] Not seen on the { $value } pages checked
    }
    .passed = The site has an enquiry or booking form

lead-policy-missing = A form cites a privacy policy, but we found no way to read it
    .why = Customers are asked to accept a document that they cannot open. A careful one will not leave their number.
    .fix = Publish the policy as a page, and link to it from the words under the form and from the footer.
    .passed = The privacy policy can be opened

lead-social-placeholder = A link to a social network or a map does not open your profile
    .why = Such a link is usually left over from a template. Visitors who want to see your work and reviews do not find them.
    .fix = Put your profile's address in the link, or remove that network's icon.
    .evidence = The link leads to { $value }
    .passed = Social network links lead to profiles

lead-page-no-contact = { $where ->
        [home] We saw no contacts or enquiry form on the home page
       *[other] { $count ->
            [one] We saw no contacts or enquiry form on one page
           *[other] We saw no contacts or enquiry form on { $count } pages
        }
    }
    .why = Visitors from search may land straight on such a page, and then have to look for a way to reach you.
    .fix = Put a phone number or a messenger button in the site's shared header or footer.
    .fix-tilda = Make a shared header and footer with your contacts, and assign them under Site Settings → Header and Footer.
    .passed = Every page checked has a way to contact you

lead-no-2gis = We saw no link to your listing in 2GIS
    .why = Many people in Kazakhstan plan their way and read reviews in 2GIS. The site names a street, and shows only another map.
    .fix = Find your business in 2GIS, or add it there, and put a link to the listing beside your address.
    .evidence = { $value ->
        [one] Not seen on the one page checked
       *[other] Not seen on the { $value } pages checked
    }
    .passed = The site links to 2GIS

lead-no-map = We saw no map or link to one on the pages checked
    .why = This matters only if customers come to you in person: a map helps them plan the way. If you work online or go to your customers, you do not need one.
    .fix = Add a map to your contacts, or a link to your listing in 2GIS, Yandex Maps or Google Maps.
    .evidence = { $value ->
        [one] Not seen on the one page checked
       *[other] Not seen on the { $value } pages checked
    }
    .passed = The site has a map or a link to one

## What a visitor sees

page-mojibake = { $where ->
        [home] The text on the home page looks garbled
       *[other] { $count ->
            [one] The text on one page looks garbled
           *[other] The text on { $count } pages looks garbled
        }
    }
    .why = This happens when the character encoding is wrong. Neither visitors nor search engines can read such text.
    .fix = Open the page and look at its text and the tab's name. If they are garbled, ask your developer to use one encoding, preferably UTF-8, in the files, the database and the server's settings.
    .passed = The text is shown in readable characters

page-no-charset = { $where ->
        [home] The text on the home page may turn into unreadable characters
       *[other] { $count ->
            [one] The text on one page may turn into unreadable characters
           *[other] The text on { $count } pages may turn into unreadable characters
        }
    }
    .why = The character encoding is not stated, so browsers and search engines have to guess it. They mostly guess right, but after a wrong guess no one can read the page.
    .fix = Ask your developer to name the encoding in the Content-Type header, or in a charset meta tag at the top of the page.
    .passed = Pages state their character encoding

mobile-no-viewport = { $where ->
        [home] On a phone, the home page may be too small to read
       *[other] { $count ->
            [one] On a phone, one page may be too small to read
           *[other] On a phone, { $count } pages may be too small to read
        }
    }
    .why = With no setting to fit the screen, a phone usually shows a shrunken desktop page with tiny text and buttons. Visitors have to zoom in, and some leave instead.
    .fix = Ask your developer to add a viewport meta tag with “width=device-width, initial-scale=1” and to check the layout on a phone.
    .fix-wordpress = Update the theme, or choose a responsive one under Appearance → Themes.
    .passed = Pages are set to fit a phone's screen

page-error-text = { $fault ->
        [filler] { $where ->
            [home] On the home page, visitors see a template's sample text
           *[other] { $count ->
                [one] On one page, visitors see a template's sample text
               *[other] On { $count } pages, visitors see a template's sample text
            }
        }
        [error] { $where ->
            [home] On the home page, visitors see a program's error message
           *[other] { $count ->
                [one] On one page, visitors see a program's error message
               *[other] On { $count } pages, visitors see a program's error message
            }
        }
       *[other] { $where ->
            [home] On the home page, visitors see an error message or a template's sample text
           *[other] { $count ->
                [one] On one page, visitors see an error message or a template's sample text
               *[other] On { $count } pages, visitors see an error message or a template's sample text
            }
        }
    }
    .why = { $fault ->
        [filler] Sample text makes a site look unfinished, and customers may doubt that the business is open.
        [error] An error message makes a site look broken, and customers may not risk leaving an enquiry.
       *[other] Technical messages and template text make a site look broken or unfinished.
    }
    .fix = { $fault ->
        [filler] Replace the sample text with your own, or remove its block. Look through the whole page, including sliders and pop-ups.
        [error] Show the message to your developer, who should fix the cause and stop errors from being shown to visitors.
       *[other] Replace sample text with your own. Show any error message to your developer, who should fix the cause and stop errors from being shown to visitors.
    }
    .fix-wordpress = { $fault ->
        [filler] Change the text in the page editor. If it is not there, look in the widgets and the theme's settings.
       *[other] To hide errors from visitors, turn off WP_DEBUG in wp-config.php. Look for the cause in the theme and plugins.
    }
    .evidence = The text contains “{ $value }”
    .passed = Pages are free of sample text and error messages

page-mixed-active = { $where ->
        [home] On the home page, a form, map or other part may not work because browsers block it
       *[other] { $count ->
            [one] On one page, a form, map or other part may not work because browsers block it
           *[other] On { $count } pages, a form, map or other part may not work because browsers block it
        }
    }
    .why = The page is secure, but loads a script or an embedded block from an insecure http address. Browsers refuse to load it, so visitors go without it.
    .fix = Change http to https in the address. If the service does not support https, replace it or remove it.
    .evidence = Loaded from { $value }
    .passed = Scripts and embedded blocks load securely

page-soft-404 = { $where ->
        [home] Search engines may show the home page although it says “not found”
       *[other] { $count ->
            [one] Search engines may show one page although it says “not found”
           *[other] Search engines may show { $count } pages although they say “not found”
        }
    }
    .why = Judging by the title, visitors will not find what they came for. Yet the server reports no error, so an empty page may get into search.
    .fix = Restore the page or redirect it to a suitable one. If it is no longer needed, make it answer 404 and remove the links to it.
    .evidence = Title: “{ $value }”
    .passed = No “not found” page poses as a normal one

## Links and redirects

link-broken = { $where ->
        [home] { $count ->
            [one] A link on the home page leads to a page that does not exist
           *[other] Links on the home page lead to { $count } pages that do not exist
        }
       *[other] { $count ->
            [one] A link leads to a page that does not exist
           *[other] Links lead to { $count } pages that do not exist
        }
    }
    .why = A visitor who follows the link sees an error and may leave the site.
    .fix = Correct the link's address or remove the link. If the page has moved, set up a permanent (301) redirect from the old address to the new one.
    .fix-tilda = Check that the page is published and that its address has not changed. Redirects are set under Site Settings → SEO.
    .fix-wordpress = You can set up a redirect with a plugin such as Redirection.
    .evidence = { $has_text ->
        [yes] { $sources ->
            [1] The link “{ $text }” leads to { $value }
           *[other] The link “{ $text }” leads to { $value } ({ $sources } pages link there)
        }
       *[no] { $sources ->
            [1] A link leads to { $value }
           *[other] A link leads to { $value } ({ $sources } pages link there)
        }
    }
    .passed = The links that we tried lead to existing pages

link-malformed = A link is mistyped and does not open
    .why = A visitor who taps it gets an error instead of the page or profile.
    .fix = Open the right page, copy its whole address from the browser, and paste it in place of the link's address.
    .evidence = { $has_text ->
        [yes] The address of the link “{ $text }”
       *[no] A link's address
    } { $fault ->
        [twice] has https:// twice
        [scheme] has a slip in https://
        [no-scheme] lacks https:// at its start
       *[empty] has nothing after https://
    }
    .passed = Links' addresses are typed correctly

link-anchor-missing = { $where ->
        [home] On the home page, a menu item or button leads to a section that is not there
       *[other] { $count ->
            [one] On one page, a menu item or button leads to a section that is not there
           *[other] On { $count } pages, a menu item or button leads to a section that is not there
        }
    }
    .why = A visitor taps it to see, say, your prices or contacts, and the page does not move. They may decide that the site is broken and leave.
    .fix = Point the link to a section that exists, or give the right section the name (id) that follows # in the link. If the section is gone, remove the link.
    .fix-tilda = Put an anchor link block above the section, give it the name that follows # in the link, and publish the page.
    .evidence = { $has_text ->
        [yes] { $value ->
            [1] The link “{ $text }” leads to a missing section
           *[other] The link “{ $text }” leads to a missing section (such links on the page: { $value })
        }
       *[no] Links to missing sections: { $value }
    }
    .passed = Menu items and buttons lead to sections that exist

page-server-error = { $where ->
        [home] The server gave an error instead of the home page
       *[other] { $count ->
            [one] The server gave an error instead of one page
           *[other] The server gave an error instead of { $count } pages
        }
    }
    .why = Visitors see an error instead of the page. If it keeps happening, search engines drop the page from their results.
    .fix = Open the page yourself: the failure may have been brief. If it is still there, ask your developer or hosting provider to find the cause in the error log.
    .evidence = Answers with code { $value }
    .passed = Pages open without server errors

redirect-loop = { $where ->
        [home] Endless redirects may keep the home page from opening
       *[other] { $count ->
            [one] Endless redirects may keep one page from opening
           *[other] Endless redirects may keep { $count } pages from opening
        }
    }
    .why = Our crawler never reached the page, and the same may happen to search engines. If this is how the site sets a cookie, the page may open normally in a browser.
    .fix = Open the address in a private browser window. Ask your developer to remove conflicting redirects and to check that the page opens without cookies.
    .fix-wordpress = Check that the addresses under Settings → General agree with the redirects in your hosting and plugins.
    .passed = Redirects end at a page

link-dev-host = { $where ->
        [home] On the home page, a link seems to lead to a test copy of the site
       *[other] { $count ->
            [one] On one page, a link seems to lead to a test copy of the site
           *[other] On { $count } pages, a link seems to lead to a test copy of the site
        }
    }
    .why = Such addresses are usually left over from development. They take a visitor or search engine to a draft copy of the site, or nowhere at all.
    .fix = Replace the test address with the real one in links and in the canonical and og:url tags.
    .fix-wordpress = Check the addresses under Settings → General, and replace the old address in the database after making a backup.
    .evidence = Points to { $value }
    .passed = Links lead to the live site

redirect-meta-refresh = The home page is empty, and only forwards visitors by a tag
    .why = Visitors wait for an extra page, and search engines and link previews may take the empty one for your site.
    .fix = Ask your developer to replace the meta refresh tag with a permanent (301) redirect on the server.
    .passed = The home page opens without a forwarding tag

redirect-chain = { $where ->
        [home] A long chain of redirects slows down the home page
       *[other] { $count ->
            [one] A long chain of redirects slows down one page
           *[other] A long chain of redirects slows down { $count } pages
        }
    }
    .why = Each redirect delays loading a little, especially on a mobile network.
    .fix = Redirect straight to the final address, and use that address in your links.
    .evidence = { $value ->
        [one] One redirect; no more than { $limit } is advisable
       *[other] { $value } redirects in a row; no more than { $limit } is advisable
    }
    .passed = Pages open without needless redirects

link-insecure-internal = { $where ->
        [home] Links on the home page lead to the site's insecure address
       *[other] { $count ->
            [one] Links on one page lead to the site's insecure address
           *[other] Links on { $count } pages lead to the site's insecure address
        }
    }
    .why = Such a link sends visitors through a needless redirect, or to the insecure version of the site.
    .fix = Change http to https in links to your own pages.
    .evidence = For example, { $value }
    .passed = Links within the site use its secure address

link-internal-nofollow = { $count ->
        [one] Search engines are told not to follow links to one of your pages
       *[other] Search engines are told not to follow links to { $count } of your pages
    }
    .why = Every such link that we saw is marked nofollow. That makes it harder for search engines to find the page and see that it matters.
    .fix = Remove rel="nofollow" from links to your own pages that should be in search.
    .evidence = A nofollow link leads to { $value }
    .passed = Search engines may follow links to your pages

## Appearance in search and messengers

title-missing = { $where ->
        [home] There is no title to show in search for the home page
       *[other] { $count ->
            [one] There is no title to show in search for one page
           *[other] There is no title to show in search for { $count } pages
        }
    }
    .why = The title is the first line of a search result and the name of the browser tab. Without one, a search engine picks its own text, and not always well.
    .fix = Give each page its own title: what you offer, in which city, and your business's name.
    .fix-tilda = Set the title in the page's settings, then publish the page again.
    .fix-wordpress = An SEO plugin such as Yoast SEO or Rank Math is a convenient place to set the title.
    .fix-bitrix = Fill in the browser window title in the page's properties or, for products and sections, on the SEO tab.
    .passed = Pages have titles for search

title-generic = { $where ->
        [home] The title of the home page does not say what you offer
       *[other] { $count ->
            [one] The title of one page does not say what you offer
           *[other] The titles of { $count } pages do not say what you offer
        }
    }
    .why = A title such as “Home” or “Services” tells neither search engines nor customers what you do.
    .fix = Name the service, the city and the business in the title, for example “Laptop repair in Almaty — your business's name”.
    .fix-tilda = Set the title in the page's settings, then publish the page again.
    .fix-wordpress = An SEO plugin such as Yoast SEO or Rank Math is a convenient place to set the title.
    .fix-bitrix = Fill in the browser window title in the page's properties or, for products and sections, on the SEO tab.
    .evidence = Title: “{ $value }”
    .passed = Page titles say something about the business

title-no-city = The home page's title does not tell customers which city you are in
    .why = People often search for a service together with their city. With no city in the title, it is harder for them and for search engines to see that you are nearby.
    .fix = Add the city to the home page's title, next to your main service: what you do, where, and your business's name.
    .fix-tilda = Set the title in the page's settings, then publish the page again.
    .fix-wordpress = An SEO plugin such as Yoast SEO or Rank Math is a convenient place to set the title.
    .fix-bitrix = Fill in the browser window title in the home page's properties.
    .evidence = The site's text names { $city_en }, but the title is “{ $value }”
    .passed = The home page's title names your city

title-duplicate = { $where ->
        [home] Repeated titles make the home page hard to tell from others in search
       *[other] { $count ->
            [one] Repeated titles make one page hard to tell from others in search
           *[other] Repeated titles make { $count } pages hard to tell from others in search
        }
    }
    .why = It is harder for a search engine to choose the right page for a query, and for a customer to tell the results apart.
    .fix = Give each page its own title, about the service or product on that page.
    .fix-tilda = A copied page may keep the original's title. Change it in the page's settings and publish the page again.
    .fix-wordpress = Check the title templates in your SEO plugin: they should include the page's name.
    .fix-bitrix = For products and sections, set a title template that includes their name, on the SEO tab of the information block's settings.
    .evidence = Title: “{ $value }”
    .passed = Each page has its own title

description-missing = { $where ->
        [home] There is no description to show in search for the home page
       *[other] { $count ->
            [one] There is no description to show in search for one page
           *[other] There is no description to show in search for { $count } pages
        }
    }
    .why = The description is often shown under the title in search results. Without one, a search engine picks a passage from the page, and it may not be the most persuasive.
    .fix = Write a sentence or two for each page: what you offer, and why people should come to you.
    .fix-tilda = Set the description in the page's settings, then publish the page again.
    .fix-wordpress = An SEO plugin such as Yoast SEO or Rank Math adds a field for the description.
    .fix-bitrix = Fill in the description in the page's properties or, for products and sections, on the SEO tab.
    .passed = Pages have descriptions for search

og-missing = A link to your site may look bare in messengers
    .why = The home page lacks a picture or a caption for sharing. When someone passes your link on in WhatsApp or Telegram, it is easy to overlook.
    .fix = Add the og:title and og:image meta tags to the home page. A picture of about 1200 × 630 pixels works well.
    .fix-tilda = Upload a picture for social networks (the badge) in the page's settings, and publish the page again.
    .fix-wordpress = Set the picture and caption for social networks in your SEO plugin.
    .evidence = Not found: { $value }
    .passed = The home page has a picture and a caption for messengers

title-length = { $fault ->
        [short] { $where ->
            [home] The title of the home page is too short to tell customers much
           *[other] { $count ->
                [one] The title of one page is too short to tell customers much
               *[other] The titles of { $count } pages are too short to tell customers much
            }
        }
        [long] { $where ->
            [home] The title of the home page is too long and may be cut off in search
           *[other] { $count ->
                [one] The title of one page is too long and may be cut off in search
               *[other] The titles of { $count } pages are too long and may be cut off in search
            }
        }
       *[other] { $where ->
            [home] The title of the home page is too short or too long for search results
           *[other] { $count ->
                [one] The title of one page is too short or too long for search results
               *[other] The titles of { $count } pages are too short or too long for search results
            }
        }
    }
    .why = { $fault ->
        [short] From a word or two in the search results, a customer cannot tell whether you have what they need.
        [long] Search results show only the start of a long title, so customers may never see the city or name at its end.
       *[other] A short title says little about the page, and a long one is cut off in search results.
    }
    .fix = { $fault ->
        [short] Add to the title what you offer and in which city.
        [long] Shorten the title to the recommended length, and put the main thing first.
       *[other] Keep the title within the recommended length, and put the main thing first.
    }
    .evidence = { $fault ->
        [short] Too short: { $limit } characters recommended, and it has { $value }
        [long] Too long: { $limit } characters recommended, and it has { $value }
       *[other] { $limit } characters recommended, and it has { $value }
    }
    .passed = Titles are a good length for search results

description-duplicate = { $where ->
        [home] The description of the home page tells customers nothing new in search
       *[other] { $count ->
            [one] The description of one page tells customers nothing new in search
           *[other] The descriptions of { $count } pages tell customers nothing new in search
        }
    }
    .why = A description that repeats the title or another page's description does not help a customer choose. A search engine may replace it with a passage of its own choice.
    .fix = Give each page its own description that adds to the title.
    .evidence = Description: “{ $value }”
    .passed = Each description is the page's own and adds to its title

description-length = { $fault ->
        [short] { $where ->
            [home] The description of the home page is too short to interest customers
           *[other] { $count ->
                [one] The description of one page is too short to interest customers
               *[other] The descriptions of { $count } pages are too short to interest customers
            }
        }
        [long] { $where ->
            [home] The description of the home page is too long and may be cut off in search
           *[other] { $count ->
                [one] The description of one page is too long and may be cut off in search
               *[other] The descriptions of { $count } pages are too long and may be cut off in search
            }
        }
       *[other] { $where ->
            [home] The description of the home page is too short or too long for search results
           *[other] { $count ->
                [one] The description of one page is too short or too long for search results
               *[other] The descriptions of { $count } pages are too short or too long for search results
            }
        }
    }
    .why = { $fault ->
        [short] A few words under the title in search results give a customer little reason to choose you.
        [long] Search results show only the start of a long description, so customers may miss what matters most.
       *[other] A short description tells customers little, and a long one is cut off in search results.
    }
    .fix = { $fault ->
        [short] Expand the description to a sentence or two: what you offer, and why people should come to you.
        [long] Cut the description to a sentence or two, and start with the main thing.
       *[other] Keep the description to a sentence or two, and start with the main thing.
    }
    .evidence = { $fault ->
        [short] Too short: { $limit } characters recommended, and it has { $value }
        [long] Too long: { $limit } characters recommended, and it has { $value }
       *[other] { $limit } characters recommended, and it has { $value }
    }
    .passed = Descriptions are a good length for search results

og-image-url = { $where ->
        [home] Messengers may show a link to the home page with no picture
       *[other] { $count ->
            [one] Messengers may show a link to one page with no picture
           *[other] Messengers may show links to { $count } pages with no picture
        }
    }
    .why = The picture's address is incomplete or insecure, so a messenger may fail to load it. A link with no picture is easy to overlook in a chat.
    .fix = Give the picture's full address in the og:image meta tag, starting with https:// and including the domain.
    .evidence = The picture's address is { $value }
    .passed = Pictures for messengers have full, secure addresses

icon-missing = The site may appear in search and browser tabs with no icon
    .why = This is a matter of looks: an icon (favicon) helps people recognise your site in search and among their tabs. If the site has a /favicon.ico file, which we did not check, the icon is shown anyway.
    .fix = If your icon is not on the browser tab, upload a square logo and set it as the favicon.
    .fix-tilda = Upload the favicon in the site settings, then publish all pages again.
    .fix-wordpress = Upload a site icon under Settings → General or in the theme's settings.
    .passed = The site has an icon

## Main addresses of pages

canonical-foreign = { $where ->
        [home] The site asks search engines to show another site in place of the home page
       *[other] { $count ->
            [one] The site asks search engines to show another site in place of one page
           *[other] The site asks search engines to show another site in place of { $count } pages
        }
    }
    .why = Customers who search for you may be sent to that site, while your own page drops out of the results. The cause is the canonical tag, often left over from a template or an old domain.
    .fix = Put the page's own address in the canonical tag. If the other domain is also yours and is meant to be the main one, nothing needs to change.
    .fix-tilda = Check the canonical link in the page's SEO settings and publish the page again.
    .fix-wordpress = Check the site's address under Settings → General, and the canonical address in your SEO plugin.
    .evidence = The main address is given as { $value }
    .passed = Pages point search engines to your own site

canonical-all-home = { $count ->
        [one] The site asks search engines to show the home page in place of another page
       *[other] The site asks search engines to show the home page in place of { $count } other pages
    }
    .why = Customers who search for a particular service or product may not find its page: the canonical tag presents it as a copy of the home page.
    .fix = Ask your developer to correct the template: each page's canonical tag should hold that page's own address.
    .fix-tilda = Check the canonical link in the SEO settings of each such page, and publish them again.
    .evidence = The main address is given as { $value }
    .passed = Inner pages present themselves to search engines as separate pages

canonical-shared = Different pages call themselves copies of one page, and may drop out of search
    .why = Their canonical tags all name the same address, which asks search engines to show only that page.
    .fix = Ask your developer to put each page's own address in its canonical tag. The mistake is usually in the template.
    .evidence = Names { $value } as its original
    .passed = Different pages do not share one canonical address

canonical-other-language = { $where ->
        [home] The site asks search engines to show another language version in place of the home page
       *[other] { $count ->
            [one] The site asks search engines to show another language version in place of one page
           *[other] The site asks search engines to show another language version in place of { $count } pages
        }
    }
    .why = The canonical tag presents this language version as a copy of another, so it may drop out of search. Customers who search in its language may not find you.
    .fix = In the canonical tag of each language version, put that version's own address. Link the translations to each other with hreflang tags.
    .fix-tilda = Check the canonical link in the translated page's SEO settings and publish the page again.
    .fix-wordpress = Clear the canonical address in your SEO plugin's panel for the translated page, so that the plugin fills in the page's own.
    .evidence = Asks to show { $value } instead
    .passed = Each language version presents itself to search engines as a separate page

canonical-bad-target = { $where ->
        [home] The site sends search engines from the home page to an address that they cannot show
       *[other] { $count ->
            [one] The site sends search engines from one page to an address that they cannot show
           *[other] The site sends search engines from { $count } pages to an address that they cannot show
        }
    }
    .why = The address in the canonical tag is broken, closed or redirected. Customers may find neither it nor the page itself in search.
    .fix = In the canonical tag, give an address that opens directly and may be indexed. Usually that is the page's own address.
    .evidence = { $fault ->
        [closed] The main address { $value } is closed in robots.txt
        [error] The main address { $value } answers with an error
        [redirect] The main address { $value } redirects elsewhere
        [noindex] The main address { $value } is barred from search results
       *[other] The main address is given as { $value }
    }
    .passed = Pages point search engines to working addresses

canonical-wrong-origin = { $where ->
        [home] Search engines may show the home page under the wrong form of your address
       *[other] { $count ->
            [one] Search engines may show one page under the wrong form of your address
           *[other] Search engines may show { $count } pages under the wrong form of your address
        }
    }
    .why = The site opens at one address, while the canonical tag names another that differs in https or www. Customers from search may land on an insecure or broken version.
    .fix = Write the address in the canonical tag just as it opens in a browser: with the same https, and with or without www.
    .fix-tilda = Check the HTTPS and WWW redirects under Site Settings → SEO, and publish all pages again.
    .fix-wordpress = Check both addresses under Settings → General.
    .evidence = The main address is given as { $value }
    .passed = Pages give search engines the same address that visitors use

canonical-conflict = { $where ->
        [home] Search engines get conflicting addresses for the home page
       *[other] { $count ->
            [one] Search engines get conflicting addresses for one page
           *[other] Search engines get conflicting addresses for { $count } pages
        }
    }
    .why = When canonical tags contradict each other, a search engine may ignore them all and show an address that you did not intend.
    .fix = Keep just one canonical tag on the page.
    .fix-wordpress = The second tag often comes from the theme or from another SEO plugin. Keep one source.
    .evidence = Different addresses in canonical tags: { $value }
    .passed = No page names more than one main address

canonical-missing = { $where ->
        [home] Search engines are left to choose the address for the home page
       *[other] { $count ->
            [one] Search engines are left to choose the address for one page
           *[other] Search engines are left to choose the address for { $count } pages
        }
    }
    .why = On a small site this usually does no harm. It matters when one page opens at several addresses, say with advertising tags: with no canonical tag, a search engine may show a copy.
    .fix = Add a canonical tag to the site's template, holding each page's own address.
    .fix-wordpress = An SEO plugin such as Yoast SEO or Rank Math adds this tag automatically.
    .passed = Pages tell search engines their main address

## Forms of the site's address

host-http-no-redirect = Visitors can land on a version of the site marked “Not secure”
    .why = The site has a certificate, but its http address does not redirect to https. Anyone who follows an old link sees the warning, and search engines see two identical sites.
    .fix = In your hosting panel, turn on a permanent (301) redirect from http to https for all pages.
    .fix-tilda = Turn on the redirect from HTTP to HTTPS under Site Settings → SEO.
    .fix-wordpress = Also make sure that both addresses under Settings → General start with https.
    .passed = The http address leads to the secure site

host-www-duplicate = Search engines may see two competing sites, with and without www
    .why = The same pages open separately at both addresses. A search engine may show either one, and links to your site are split between them.
    .fix = Choose one address as the main one, and set up a permanent (301) redirect to it from the other.
    .fix-tilda = Choose the WWW redirect under Site Settings → SEO.
    .passed = The site has one main address, with or without www

host-www-broken = One form of the address, with or without www, did not open
    .why = Visitors who type the address that way see an error and may think that the site is down.
    .fix = Ask your hosting provider to connect both forms of the address, cover both with the certificate, and redirect the second to the main one.
    .evidence = { $value ->
        [dns] No server was found for this name
        [tls] Could not set up a secure connection
        [connect] Could not connect to the server
       *[other] Answers with code { $value }
    }
    .passed = The site opens both with and without www

host-temp-redirect = Search engines may keep showing an old form of the site's address
    .why = The redirect to the main address is set as temporary, so search engines are in no hurry to switch to it. Visitors notice no difference.
    .fix = Change the temporary redirect (302 or 307) to a permanent one (301 or 308).
    .evidence = Redirects with code { $value }
    .passed = Redirects to the main address are permanent

## Speed

speed-slow = The home page does not load fast enough on a phone
    .why = The longer a page takes, the more visitors give up waiting. This is one measurement by Google PageSpeed Insights; another run may score differently.
    .fix = Compress large pictures, and take needless widgets and video off the first screen. You can get detailed advice for your page at pagespeed.web.dev.
    .fix-tilda = Use fewer heavy blocks, animations and fonts, and check that lazy loading of images is not turned off.
    .fix-wordpress = Turn off plugins that you do not need, and set up caching and image compression.
    .fix-bitrix = Turn on automatic caching and, in the main module's settings, the merging and compression of CSS and JS files.
    .evidence = Scored { $value } out of 100; { $limit } or more is good
    .passed = The home page loads quickly on a phone

## Analytics

analytics-none = We saw no visitor counter to tell you where customers come from
    .why = Without one, it is hard to tell which advertising brings enquiries and which wastes money. We may not have recognised a less common analytics system.
    .fix = Install Yandex Metrica or Google Analytics 4 on every page; both are free. Set up goals for calls, messages and enquiries.
    .fix-tilda = Tilda's built-in statistics do not replace a counter. Create one in Yandex Metrica, enter its number under Site Settings → Analytics, and publish all pages again.
    .fix-wordpress = You can connect a counter with the Yandex Metrica plugin or Site Kit by Google.
    .fix-bitrix = Add the counter's code to the site's template so that it is on every page.
    .evidence = { $value ->
        [one] Not seen on the one page checked
       *[other] Not seen on the { $value } pages checked
    }
    .passed = The site has a visitor counter

analytics-dead-ua = { $where ->
        [home] The old Google Analytics counter on the home page no longer counts visitors
       *[other] { $count ->
            [one] The old Google Analytics counter on one page no longer counts visitors
           *[other] The old Google Analytics counter on { $count } pages no longer counts visitors
        }
    }
    .why = Universal Analytics stopped collecting data in 2023, and we did not see the new version's code on the pages checked.
    .fix = Check whether data is reaching Google Analytics 4. Replace the old code with the new, or remove it if another counter is enough for you.
    .fix-tilda = Replace the counter's ID under Site Settings → Analytics, and publish all pages again.
    .passed = The site does not rely on the retired Google Analytics counter

analytics-partial = { $where ->
        [home] Visits to the home page may be missing from your statistics
       *[other] { $count ->
            [one] Visits to one page may be missing from your statistics
           *[other] Visits to { $count } pages may be missing from your statistics
        }
    }
    .why = We saw no counter there, though other pages have one. Your reports may show fewer visitors and enquiries than you really get.
    .fix = Put the counter's code in the shared template so that it is on every page.
    .fix-tilda = Connect the counter under Site Settings → Analytics, and publish all pages again.
    .passed = The counter is on every page checked

stack-detected = Platform and services seen on the site
    .why = This is for information and is no fault. It lists what we recognised on the pages checked, and may be incomplete.
    .fix = Nothing needs fixing. If you no longer use one of these services, you can remove its code.
    .evidence = Seen: { $value }
    .passed = The site runs without any platform or service that we know

## Sitemap

sitemap-missing = No sitemap for search engines was found
    .why = A site of a few pages does not need one: search engines find everything by links. On a larger site, new pages may take longer to reach search without it. We looked in robots.txt and at the usual address.
    .fix = Create sitemap.xml and give its address in robots.txt. If you already have a sitemap elsewhere, just give that address.
    .fix-wordpress = WordPress makes a sitemap at /wp-sitemap.xml, and SEO plugins make their own. Check that it is not turned off.
    .fix-bitrix = Create it in the sitemap.xml settings, in the search optimisation part of the Marketing section.
    .passed = The site has a sitemap for search engines

sitemap-broken = { $count ->
        [one] Search engines may learn of new pages late because a sitemap file cannot be read
       *[other] Search engines may learn of new pages late because { $count } sitemap files cannot be read
    }
    .why = A sitemap is the list of your pages for search engines. While it cannot be read, they have to find new services and products by links alone.
    .fix = Create the sitemap again, or correct the link to it in robots.txt or the sitemap index. Test the result in Yandex Webmaster or Google Search Console.
    .fix-wordpress = Check that the sitemap is turned on in your SEO plugin, and save Settings → Permalinks again.
    .fix-bitrix = Create it again in the sitemap.xml settings, in the search optimisation part of the Marketing section.
    .evidence = { $value ->
        [unreadable] The content could not be read as a sitemap
        [redirect-loop] The redirects go in a circle
        [too-many-redirects] Too many redirects
        [repeat] Redirects to an address that was already checked
       *[other] Answers with code { $value }
    }
    .passed = The sitemap opens and can be read

sitemap-empty = The sitemap tells search engines of no pages at all
    .why = An empty sitemap is of no help: search engines are left to find pages by links.
    .fix = Create the sitemap again, and check that it lists every page that should be in search.
    .fix-bitrix = In the sitemap.xml settings of the Marketing section, tick the sections and information blocks that you need, and run the generation.
    .passed = The sitemap lists the site's pages

sitemap-wrong-origin = The sitemap gives search engines the wrong addresses for your pages
    .why = The sitemap has addresses that are on another domain, differ in www or https, or are incomplete. Search engines may skip them.
    .fix = Create the sitemap again so that every address starts the same way as the home page's does in a browser.
    .fix-tilda = Check the HTTPS and WWW redirects under Site Settings → SEO, and publish all pages again.
    .fix-wordpress = Check both addresses under Settings → General.
    .fix-bitrix = Check the protocol and domain in the sitemap's settings, and create it again.
    .evidence = Such addresses: { $wrong } of { $total }; for example, { $value }
    .passed = Addresses in the sitemap match the site's address

sitemap-bad-urls = { $count ->
        [one] The sitemap sends search engines to an address that they cannot show
       *[other] The sitemap sends search engines to { $count } addresses that they cannot show
    }
    .why = Search engines spend their time on deleted, moved and closed pages instead of the ones that matter. We opened only a sample, so there may be more.
    .fix = Keep only the main addresses of working pages that are open to search, and have the sitemap update automatically.
    .evidence = { $fault ->
        [error] Page not found (sitemap addresses checked: { $limit })
        [redirect] Redirects to another address (sitemap addresses checked: { $limit })
        [noindex] Barred from search results (sitemap addresses checked: { $limit })
        [non-canonical] Names another address as its main one (sitemap addresses checked: { $limit })
       *[other] Unfit for search (sitemap addresses checked: { $limit })
    }
    .passed = The sitemap addresses that we tried are fit for search

sitemap-blocked-urls = { $where ->
        [home] Search engines are not allowed to read the home page, though the sitemap lists it
       *[other] { $count ->
            [one] Search engines are not allowed to read one page listed in the sitemap
           *[other] Search engines are not allowed to read { $count } pages listed in the sitemap
        }
    }
    .why = The sitemap invites a search engine to a page, and robots.txt keeps it out. If customers need the page, they are unlikely to find it through search.
    .fix = Open the pages that matter in robots.txt, and take the rest out of the sitemap.
    .evidence = { $value ->
        [Yandex] Closed to Yandex
        [Google] Closed to Google
       *[other] Closed to search engines: { $value }
    }
    .passed = Pages in the sitemap are open to search engines

sitemap-omits-pages = { $where ->
        [home] The sitemap does not tell search engines about the home page
       *[other] { $count ->
            [one] The sitemap does not tell search engines about one page
           *[other] The sitemap does not tell search engines about { $count } pages
        }
    }
    .why = Search engines can also find a page by links, but a sitemap tells them sooner about the page and its changes.
    .fix = Update the sitemap, and set it to add new pages automatically.
    .fix-bitrix = Create it again in the sitemap.xml settings, in the search optimisation part of the Marketing section.
    .passed = The sitemap lists every page checked

sitemap-not-in-robots = Search engines may overlook the sitemap
    .why = The sitemap exists, but robots.txt does not point to it. A search engine that misses it may learn of new pages later.
    .fix = Add a “Sitemap:” line with the sitemap's full address to robots.txt.
    .passed = The robots.txt file points to the sitemap

sitemap-stale = { $fault ->
        [future] The sitemap has a date in the future
       *[old] The dates in the sitemap are over two years old
    }
    .why = Search engines use these dates to decide which pages to read again. If the dates are wrong, your new prices and services may reach search late.
    .fix = Create the sitemap again with the dates on which pages really changed. If the site truly has not changed for that long, the sitemap needs no correction.
    .evidence = The latest date in the sitemap is { $value }
    .passed = The dates in the sitemap are current

## Content

h1-missing = { $where ->
        [home] Search engines find no main heading on the home page to tell them the subject
       *[other] { $count ->
            [one] Search engines find no main heading on one page to tell them the subject
           *[other] Search engines find no main heading on { $count } pages to tell them the subject
        }
    }
    .why = Without a main heading (H1), it is harder for a search engine to match the page to what customers ask for. Text that is merely large does not count as one.
    .fix = Give the page one heading that names the service or product, and mark it as H1.
    .fix-tilda = In the settings of the block with the heading, choose the H1 tag for it, and publish the page.
    .fix-wordpress = A theme usually shows the page's name as H1. If that is hidden, add a Heading block of level H1.
    .passed = Pages have a main heading

content-duplicate = { $where ->
        [home] Search engines may leave out the home page as a copy of another
       *[other] { $count ->
            [one] Search engines may leave out one page as a copy of another
           *[other] Search engines may leave out { $count } pages as copies of others
        }
    }
    .why = The text is exactly the same as on another page. Of identical pages, a search engine usually shows one, and not necessarily the one you want.
    .fix = Redirect spare copies to the main page, or name it in their canonical tag. If you need all the pages, give each its own text.
    .passed = Each page has its own text

content-stale-year = An old year in the footer makes the site look neglected
    .why = Visitors who see a date from years ago may doubt that your prices still hold, or that anyone will answer.
    .fix = Put the current year next to the © sign, or remove the year. Better still, have it update automatically.
    .evidence = The year in the footer is { $value }
    .passed = The footer shows no outdated year

content-old-city-name = The address still says Nur-Sultan
    .why = The city has been Astana again since 2022, and customers search by that name. The old one suggests that the details are out of date.
    .fix = Write Astana in the address, and check the header, the footer and page titles too.
    .passed = The address has the city's present name

schema-no-business = { $fault ->
        [broken] The markup for search engines has an error
       *[absent] We saw no markup with your business's details
    }
    .why = Schema.org markup helps search engines get your business's name, address and opening hours right. It is useful, but not required.
    .fix = Add Organization or LocalBusiness markup or, if there is markup already, correct its errors. You can test it at validator.schema.org.
    .fix-tilda = You can paste JSON-LD markup into the HTML code for the head section, in the site's or the page's settings.
    .fix-wordpress = Fill in your organisation's details in your SEO plugin, and it will add the markup itself.
    .evidence = { $has_value ->
        [yes] { $value ->
            [one] Not seen on the one page checked
           *[other] Not seen on the { $value } pages checked
        }
       *[no] The JSON-LD markup has a syntax error and could not be read
    }
    .passed = Search engines can read your business's details in the markup

content-thin = { $where ->
        [home] There may be too little text on the home page to answer a customer's questions
       *[other] { $count ->
            [one] There may be too little text on one page to answer a customer's questions
           *[other] There may be too little text on { $count } pages to answer a customer's questions
        }
    }
    .why = With little text, it is harder for a search engine to match a page to queries, and customers may not learn enough. We did not count text in pictures or text added by scripts.
    .fix = If the page is meant to bring customers, describe prices, timing and terms, and answer common questions. There is no need to write for length alone.
    .evidence = { $value ->
        [one] One word; the guideline is { $limit } or more
       *[other] { $value } words; the guideline is { $limit } or more
    }
    .passed = Pages have enough text

img-alt-missing = { $where ->
        [home] Pictures on the home page have no description for image search or blind visitors
       *[other] { $count ->
            [one] Pictures on one page have no description for image search or blind visitors
           *[other] Pictures on { $count } pages have no description for image search or blind visitors
        }
    }
    .why = A description (alt text) helps a picture appear in image search, and tells blind visitors what it shows.
    .fix = Briefly describe photos of your products and work in the alt attribute. Leave the attribute empty on decorative pictures.
    .fix-tilda = Set the alt text in the block's content, next to the uploaded picture.
    .fix-wordpress = Fill in the alternative text in the Media Library or in the image block's settings.
    .evidence = Pictures with no description: { $value } of { $limit }
    .passed = Pictures have descriptions

## Languages

lang-kz = { $where ->
        [home] On the home page, Kazakh is marked with a code that search engines do not know
       *[other] { $count ->
            [one] On one page, Kazakh is marked with a code that search engines do not know
           *[other] On { $count } pages, Kazakh is marked with a code that search engines do not know
        }
    }
    .why = The code kz stands for the country; the language is kk. A customer who searches in Kazakh may be shown the version in another language.
    .fix = Change kz to kk or kk-KZ in the lang and hreflang attributes. Page addresses with /kz/ can stay as they are.
    .evidence = The code given is { $value }
    .passed = Language codes use kk for Kazakh

hreflang-missing = Search engines may show customers the Russian version instead of the Kazakh, or the reverse
    .why = We came across pages in both languages, but saw no hreflang tags linking them. A customer who lands on the wrong language may leave rather than look for the switch.
    .fix = On each translated page, add hreflang tags with the codes ru and kk and the addresses of both versions.
    .fix-tilda = You can paste hreflang tags into the HTML code for the head section, in each page's settings.
    .fix-wordpress = Multilingual plugins such as Polylang or WPML add these tags once a page's translations are linked.
    .passed = The Russian and Kazakh versions are linked for search engines

hreflang-no-return = { $where ->
        [home] Search engines may not connect the home page with its translation
       *[other] { $count ->
            [one] Search engines may not connect a page with its translation
           *[other] In { $count } cases, search engines may not connect a page with its translation
        }
    }
    .why = One language version points to another in its hreflang tags, but gets no link back. A search engine may ignore that and show customers the wrong language.
    .fix = Give every language version of a page the same set of hreflang tags: one for itself and one for each translation.
    .evidence = No hreflang link back to { $value }
    .passed = Language versions point to each other

lang-no-kazakh = We saw no Kazakh version of the site
    .why = Customers who search in Kazakh will hardly find the site, and may choose a business that speaks their language.
    .fix = Translate at least the home page, the main services and the contacts. Give them addresses of their own, such as /kk/, and add a language switch.
    .evidence = { $value ->
        [one] Not seen on the one page checked
       *[other] Not seen on the { $value } pages checked
    }
    .passed = The site has a Kazakh version

lang-missing = { $where ->
        [home] Browsers have to guess the language of the home page
       *[other] { $count ->
            [one] Browsers have to guess the language of one page
           *[other] Browsers have to guess the language of { $count } pages
        }
    }
    .why = This rarely matters for search: search engines work out the language themselves. It matters to visitors who use automatic translation or have pages read aloud.
    .fix = State the language in the html tag's lang attribute: ru for Russian, kk for Kazakh.
    .passed = Pages state their language

lang-mismatch = { $where ->
        [home] Browsers may mistake the language of the home page
       *[other] { $count ->
            [one] Browsers may mistake the language of one page
           *[other] Browsers may mistake the language of { $count } pages
        }
    }
    .why = The stated language does not seem to match the text. A browser may offer a needless translation, and programs that read aloud may mangle the words. We judged the language by its letters, so we may be wrong.
    .fix = Give the main text's language in the html tag's lang attribute: ru for Russian, kk for Kazakh, en for English.
    .fix-wordpress = Check the site's language under Settings → General or, on a multilingual site, the page's own language.
    .evidence = { $written ->
        [ru] The stated language is { $value }, but the text looks Russian
        [kk] The stated language is { $value }, but the text looks Kazakh
        [latin] The stated language is { $value }, but the text is in Latin letters
       *[other] The stated language is { $value }, but the text looks like another language
    }
    .passed = The stated language matches the text
