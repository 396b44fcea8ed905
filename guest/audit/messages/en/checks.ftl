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

site-home-error = The home page answers with an error
    .why = Visitors who see an error leave, and in time search engines drop the page from their results.
    .fix = Open the home page yourself. If the error is still there, give its code to your developer or hosting provider.
    .fix-tilda = Check that your plan is paid for, and that a home page is chosen in the site settings and published.
    .evidence = Answers with code { $value }

site-challenge = The site's protection did not let our crawler in
    .why = The site refused access or asked for proof of a human visitor, so the check is incomplete. Such protection is usually aimed at bots alone and does not trouble visitors.
    .fix = Make sure in Yandex Webmaster and Google Search Console that search engines can open the site. For a full check, ask your administrator to let our crawler in.

site-parked = A placeholder page seems to open instead of the site
    .why = The home page has the kind of text that a hosting provider or domain registrar shows. It tells visitors nothing about your business.
    .fix = Check that the domain and hosting are paid for and that the domain is connected to the site. If they are, write to your hosting provider.
    .fix-tilda = Check that your plan is paid for and the domain is entered under Site Settings → Domain, then publish the pages.
    .evidence = The page says “{ $value }”

site-js-shell = The home page is almost empty without scripts
    .why = Its content seems to appear only after scripts run, so search engines may see it late or in part. Our crawler runs no scripts, so most checks could not be made.
    .fix = Ask your developer to have the server send pages with their text and links already in place. This is called server-side rendering or prerendering.
    .evidence = Characters of text without scripts: { $value }; at least { $limit } expected

site-moved = The site's address redirects to another domain
    .why = Visitors and search engines end up at another address, which we did not check. If that is intended, it is no fault.
    .fix = If the site has moved, check it at its new address. If the address leads to a social profile, consider a page of your own with services and contacts: it is easier to promote in search.
    .evidence = { $target ->
        [profile] Leads to a profile on another service: { $value }
       *[site] Leads to another site: { $value }
    }

site-platform-domain = The site uses its platform's domain rather than its own
    .why = Such an address is harder to remember and to trust. If you change platforms, you lose both the address and the search positions it has earned.
    .fix = Register your own domain, for example in .kz, and connect it to the site. If this is a draft, you can leave it as it is.
    .fix-tilda = Connect the domain under Site Settings → Domain.
    .evidence = The platform's domain is { $value }

site-soft-404 = The site gives no error for an address that does not exist
    .why = We asked for a made-up address and did not get a “page not found” answer. Search engines may take such addresses for real pages, and broken links are harder to notice.
    .fix = Ask your developer to make unknown addresses answer with code 404. Keep the menu and contacts on the error page.
    .fix-bitrix = Check the 404.php file in the site's root, and turn on setting the 404 status in the settings of composite components.
    .evidence = { $value ->
        [redirect] A made-up address redirects to the home page
       *[other] A made-up address answers with code { $value } instead of 404
    }

## Certificates

tls-expired = The security certificate has expired
    .why = At the https address, browsers show a security warning instead of the site. Few people go past it.
    .fix = Renew the SSL certificate in your hosting panel or through its support, and turn on automatic renewal.
    .fix-tilda = Check the HTTPS settings under Site Settings → SEO. If the certificate does not renew, write to Tilda's support.
    .evidence = Was valid until { $value }

tls-invalid = The security certificate failed verification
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

tls-expiring = The security certificate expires soon
    .why = Unless it is renewed in time, browsers will show a security warning instead of the site.
    .fix = Renew the SSL certificate now, or ask your hosting provider whether automatic renewal is working.
    .evidence = { $value ->
        [0] Less than a day left
        [one] One day left
       *[other] { $value } days left
    }

tls-absent = The site opened only without a secure connection
    .why = We could not connect over https. Browsers mark http sites as not secure, and what people type into forms travels unencrypted.
    .fix = Turn on an SSL certificate in your hosting panel; it is often free. Then redirect http to https.
    .fix-tilda = Turn on HTTPS under Site Settings → SEO.
    .fix-wordpress = Once the certificate is installed, change http to https in both addresses under Settings → General.

tls-outdated = The server uses outdated encryption
    .why = Browsers are dropping old kinds of encryption one by one. A browser that has dropped yours shows an error in place of the site.
    .fix = Ask your hosting provider to turn on TLS 1.2 and 1.3 with modern ciphers. The certificate need not be replaced.
    .evidence = { $value ->
        [old-ciphers] The server has only old ciphers; browsers still accept them
        [retired-version] The server has only TLS 1.1 or earlier, which current browsers refuse
       *[other] The server has only ciphers that most current browsers refuse
    }

## robots.txt

robots-blocks-yandex = The site is closed to Yandex
    .why = The robots.txt file forbids Yandex to visit the home page, and possibly the whole site. Closed pages drop out of Yandex search.
    .fix = Remove the blanket ban from robots.txt, usually the line “Disallow: /”. Look in the “User-agent: Yandex” or “User-agent: YandexBot” group or, if there is neither, in “User-agent: *”.
    .fix-tilda = Lift the ban on indexing under Site Settings → SEO and in the home page's settings, then publish the pages again.
    .fix-wordpress = Check robots.txt in the site's root or in your SEO plugin. Also make sure that search engines are not discouraged under Settings → Reading.
    .fix-bitrix = Edit the file in the robots.txt settings, in the search optimisation part of the Marketing section.

robots-blocks-google = The site is closed to Google
    .why = The robots.txt file forbids Google to visit the home page, and possibly the whole site. Closed pages drop out of search or appear with no description.
    .fix = Remove the blanket ban from robots.txt, usually the line “Disallow: /”. Look in the “User-agent: Googlebot” group or, if there is none, in “User-agent: *”.
    .fix-tilda = Lift the ban on indexing under Site Settings → SEO and in the home page's settings, then publish the pages again.
    .fix-wordpress = Check robots.txt in the site's root or in your SEO plugin. Also make sure that search engines are not discouraged under Settings → Reading.
    .fix-bitrix = Edit the file in the robots.txt settings, in the search optimisation part of the Marketing section.

robots-blocks-us = The robots.txt file does not allow our crawler to read the site
    .why = We respect that, so we did not check the pages. It is no fault: the home page is open to Yandex and Google.
    .fix = For a full check, allow our crawler in robots.txt and run the check again.

robots-unavailable = The robots.txt file failed to open
    .why = This file tells search engines which pages they may read. While it answers with an error, they may stop visiting the whole site.
    .fix = Open /robots.txt on your site: the failure may have been brief, or have affected only our crawler. If it is still there, contact your developer or hosting provider.
    .evidence = { $value ->
        [timeout] The server did not answer in time
        [network] The connection broke off
        [redirect-loop] The redirects go in a circle
        [too-many-redirects] Too many redirects
       *[other] Answers with code { $value }
    }

robots-blocks-key-page = { $count ->
        [one] One page linked from the home page is closed in robots.txt
       *[other] { $count } pages linked from the home page are closed in robots.txt
    }
    .why = A search engine cannot read a closed page, so customers are unlikely to find it through search.
    .fix = If the page should be in search, remove or narrow the Disallow rule that closes it. Leave pages that are closed on purpose as they are.
    .fix-tilda = Lift the ban on indexing in the page's SEO settings and publish it again.
    .fix-bitrix = Edit the file in the robots.txt settings, in the search optimisation part of the Marketing section.
    .evidence = { $value ->
        [Yandex] Closed to Yandex
        [Google] Closed to Google
       *[other] Closed to search engines: { $value }
    }

robots-blocks-scripts = { $count ->
        [one] One of the site's scripts is closed to Google
       *[other] { $count } of the site's scripts are closed to Google
    }
    .why = Without its scripts, Google may see a page differently from a visitor and miss some of its content.
    .fix = Add Allow rules to robots.txt for the scripts that are needed to show the pages.
    .fix-wordpress = Remove the bans on /wp-includes/ and /wp-content/ from robots.txt, or allow the .js and .css files in them.
    .fix-bitrix = If /bitrix/ is closed, add Allow rules for /bitrix/js/, /bitrix/templates/ and /bitrix/cache/.

robots-is-html = A web page opens instead of the robots.txt file
    .why = Search engines find no rules there and treat the whole site as open, including its service pages.
    .fix = Put a plain text file named robots.txt in the site's root, with your rules and the sitemap's address.

robots-missing = The robots.txt file was not found
    .why = This does not keep the site out of search: without the file, all of it is open to search engines. The file is useful for closing service pages and pointing to the sitemap.
    .fix = When convenient, add robots.txt to the site's root, with the line “User-agent: *” and the sitemap's address on a Sitemap line.
    .fix-bitrix = Create the file in the robots.txt settings, in the search optimisation part of the Marketing section.
    .evidence = Answers with code { $value }

robots-syntax = { $count ->
        [one] The robots.txt file has one flaw
       *[other] The robots.txt file has { $count } flaws
    }
    .why = Search engines skip lines that they do not understand, and may not honour all of a file that is too large. Some rules may not work as intended.
    .fix = Correct any typos, put Allow and Disallow rules after a User-agent line, and shorten the file if it is too large. You can test the result in Yandex Webmaster.
    .evidence = { $has_limit ->
        [yes] The file is { $value } KB; the limit is { $limit } KB
       *[no] { $fault ->
            [ungrouped] Line { $value }: a rule comes before any User-agent line
            [unknown-key] Line { $value }: unknown directive
           *[other] Line { $value }: written incorrectly
        }
    }

robots-raw-cyrillic = { $count ->
        [one] One line of robots.txt has an address written in Cyrillic
       *[other] { $count } lines of robots.txt have an address written in Cyrillic
    }
    .why = Not every search crawler understands this spelling, so the line may have no effect.
    .fix = Write the addresses in encoded form: paths with codes such as %D0%B0, and a Cyrillic domain in the form that begins with xn--.
    .evidence = Line { $value }

robots-obsolete = { $count ->
        [one] The robots.txt file has an outdated directive
       *[other] The robots.txt file has { $count } outdated directives
    }
    .why = This does no harm: Yandex and Google simply ignore Host and Crawl-delay.
    .fix = You need not change anything. A site's main address is now set by a redirect, and Yandex's crawl rate in Yandex Webmaster.
    .fix-tilda = Tilda writes robots.txt itself; there is nothing to correct.
    .evidence = The { $value } directive

robots-no-clean-param = { $count ->
        [one] One page has links with tracking tags in their addresses
       *[other] { $count } pages have links with tracking tags in their addresses
    }
    .why = Session and referral tags give one page several addresses, which a search engine may take for copies.
    .fix = Remove the tags from internal links, or state each page's main address (canonical). For Yandex, you can also list these parameters in a Clean-param directive in robots.txt.
    .evidence = Parameter in a link: { $value }

## Indexing

index-home-noindex = The home page is barred from search results
    .why = It carries a ban on indexing, and any search engine that the ban addresses will drop it. Such a ban is often left over from development.
    .fix = Remove noindex or none from the robots, yandex and googlebot meta tags and from the X-Robots-Tag header. Then ask for a new visit in Yandex Webmaster and Google Search Console.
    .fix-tilda = Lift the ban on indexing under Site Settings → SEO and in the home page's settings, then publish it again.
    .fix-wordpress = Under Settings → Reading, clear the box that discourages search engines from indexing the site. Check your SEO plugin's settings too.
    .fix-bitrix = Check the robots property of the home page and of the root section.
    .evidence = Marked { $value }

index-page-noindex = { $count ->
        [one] One page is barred from search results
       *[other] { $count } pages are barred from search results
    }
    .why = A link from the home page or an entry in the sitemap suggests that the page matters, but the ban may keep customers from finding it through search.
    .fix = If the page should be in search, remove noindex or none from its meta tags and X-Robots-Tag header. If it is hidden on purpose, take it out of the sitemap.
    .fix-tilda = Lift the ban on indexing in the page's SEO settings and publish it again.
    .fix-wordpress = Allow the page in search results in your SEO plugin's panel in the page editor.
    .fix-bitrix = Check the robots property of the page and of its section.
    .evidence = Marked { $value }

index-page-nofollow = { $count ->
        [one] One page tells search engines not to follow its links
       *[other] { $count } pages tell search engines not to follow their links
    }
    .why = Search engines use links to find your other pages and to judge their importance. The ban gets in the way of that.
    .fix = Unless the ban is intended, remove nofollow from the robots meta tag and the X-Robots-Tag header.
    .fix-tilda = Lift the ban on following links in the page's SEO settings and publish it again.

index-nosnippet = { $count ->
        [one] One page forbids showing a description in search
       *[other] { $count } pages forbid showing a description in search
    }
    .why = The search result may be a title with no text under it, and fewer people click on those.
    .fix = Unless the ban is intended, remove nosnippet or max-snippet:0 from the robots meta tag and the X-Robots-Tag header.
    .evidence = Marked { $value }

## Getting in touch

lead-no-contact = We saw no way to contact you on the pages checked
    .why = We came across no phone, e-mail, messenger or enquiry form. A visitor who cannot reach you will go to a competitor.
    .fix = Put a phone number and a WhatsApp button in the header and footer of every page, and add a short enquiry form. If your contacts are in a picture, replace it with text and links.
    .evidence = { $value ->
        [one] Not seen on the one page checked
       *[other] Not seen on the { $value } pages checked
    }

lead-call-link-broken = { $count ->
        [one] One page has a mistyped call link
       *[other] { $count } pages have a mistyped call link
    }
    .why = A visitor taps the number, but the call may not start or may go to the wrong place.
    .fix = Write the link as tel:+7XXXXXXXXXX, with one plus, a 7 and ten more digits. Then try it on a phone.
    .evidence = Mistyped call links: { $value } of { $limit }

lead-whatsapp-broken = { $count ->
        [one] One page has a mistyped WhatsApp link
       *[other] { $count } pages have a mistyped WhatsApp link
    }
    .why = A visitor may get an error instead of a chat with you, and you will never know that they tried to write.
    .fix = Write the link in full, as https://wa.me/7XXXXXXXXXX: the number starts with 7, not 8, and has no spaces or brackets. Then try it on a phone.
    .evidence = Mistyped WhatsApp links: { $value } of { $limit }

lead-phone-not-clickable = { $count ->
        [one] One page shows a phone number as plain text, with no call link
       *[other] { $count } pages show a phone number as plain text, with no call link
    }
    .why = Not every smartphone recognises a number by itself. People then have to copy or remember it, and some never call.
    .fix = Make the number a link of the form tel:+7XXXXXXXXXX, above all in the header and on the contacts page.
    .fix-tilda = Select the number in the block's text, add a tel: link with your number, and publish the page.
    .evidence = { $value ->
        [one] One number in the text with no link
       *[other] { $value } numbers in the text with no link
    }

lead-no-call-link = We saw no call link on the pages checked
    .why = For a visitor on a smartphone, the easiest way to call is a single tap. One who has to hunt for the number may think again.
    .fix = Add your number to the site's header, with a link of the form tel:+7XXXXXXXXXX.
    .evidence = { $value ->
        [one] Not seen on the one page checked
       *[other] Not seen on the { $value } pages checked
    }

lead-no-messenger = We saw no WhatsApp or Telegram link on the pages checked
    .why = Many customers would rather write than call, especially outside working hours.
    .fix = Put a button in a prominent place, linking to https://wa.me/7XXXXXXXXXX with your number or to your Telegram.
    .fix-tilda = The block library has ready-made messenger buttons. Add such a block to the shared header or footer.
    .evidence = { $value ->
        [one] Not seen on the one page checked
       *[other] Not seen on the { $value } pages checked
    }

lead-form-insecure = { $count ->
        [one] One page has an enquiry form that is not protected by encryption
       *[other] { $count } pages have an enquiry form that is not protected by encryption
    }
    .why = The form's page, or the address it sends to, uses http. A customer's details can be intercepted, and the browser may warn about this before sending them.
    .fix = Ask your developer to move both the page and the form's destination to https. Then send a test enquiry.
    .evidence = The data is sent to { $value }

lead-no-form = We saw no enquiry or booking form on the pages checked
    .why = A form serves those who cannot call or chat right now. If a script adds your form, we may have missed it.
    .fix = Add a short form with a name, a phone number and consent to data processing. Check that enquiries reach you.
    .fix-tilda = Add a form block, connect a service to receive enquiries under Site Settings → Forms, and tick that service in the block.
    .fix-wordpress = You can add a form with a plugin such as Contact Form 7 or WPForms.
    .evidence = { $value ->
        [one] Not seen on the one page checked
       *[other] Not seen on the { $value } pages checked
    }

lead-social-placeholder = { $count ->
        [one] One page links to a social network's front page instead of your profile
       *[other] { $count } pages link to a social network's front page instead of your profile
    }
    .why = Such a link is usually left over from a template. Visitors who want to see your work and reviews do not find them.
    .fix = Put your profile's address in the link, or remove that network's icon.
    .evidence = The link leads to { $value }

lead-page-no-contact = { $count ->
        [one] We saw no contacts or enquiry form on one page
       *[other] We saw no contacts or enquiry form on { $count } pages
    }
    .why = Visitors from search may land straight on such a page, and then have to look for a way to reach you.
    .fix = Put a phone number or a messenger button in the site's shared header or footer.
    .fix-tilda = Make a shared header and footer with your contacts, and assign them under Site Settings → Header and Footer.

lead-no-map = We saw no map or link to one on the pages checked
    .why = If customers come to you in person, a map helps them plan the way. If you work only online, you do not need one.
    .fix = Add a map to your contacts, or a link to your listing in 2GIS, Yandex Maps or Google Maps.
    .evidence = { $value ->
        [one] Not seen on the one page checked
       *[other] Not seen on the { $value } pages checked
    }

## What a visitor sees

page-mojibake = { $count ->
        [one] The text on one page looks garbled
       *[other] The text on { $count } pages looks garbled
    }
    .why = This happens when the character encoding is wrong. Neither visitors nor search engines can read such text.
    .fix = Open the page and look at its text and the tab's name. If they are garbled, ask your developer to use one encoding, preferably UTF-8, in the files, the database and the server's settings.

page-no-charset = { $count ->
        [one] One page does not name its character encoding
       *[other] { $count } pages do not name their character encoding
    }
    .why = Browsers and search engines have to guess it. They mostly guess right, but after a wrong guess the text is unreadable.
    .fix = Ask your developer to name the encoding in the Content-Type header, or in a charset meta tag at the top of the page.

mobile-no-viewport = { $count ->
        [one] One page is not set to fit a phone's screen
       *[other] { $count } pages are not set to fit a phone's screen
    }
    .why = Without this setting, a phone usually shows a shrunken desktop page with tiny text and buttons. Search engines also consider how well a site works on phones.
    .fix = Ask your developer to add a viewport meta tag with “width=device-width, initial-scale=1” and to check the layout on a phone.
    .fix-wordpress = Update the theme, or choose a responsive one under Appearance → Themes.

page-error-text = { $count ->
        [one] One page shows an error message or filler text
       *[other] { $count } pages show an error message or filler text
    }
    .why = Technical messages and template text make a site look broken or unfinished.
    .fix = Replace Lorem ipsum with your own text. Show any error message to your developer, who should fix the cause and stop errors from being shown to visitors.
    .fix-wordpress = To hide errors from visitors, turn off WP_DEBUG in wp-config.php. Look for the cause in the theme and plugins.
    .evidence = The text contains “{ $value }”

page-mixed-active = { $count ->
        [one] One page loads a script or an embedded block from an insecure address
       *[other] { $count } pages load a script or an embedded block from an insecure address
    }
    .why = On an https page, browsers block scripts and embedded blocks that load over http. A form, map, video or menu may not work as a result.
    .fix = Change http to https in the address. If the service does not support https, replace it or remove it.
    .evidence = Loaded from { $value }

page-soft-404 = { $count ->
        [one] One page says “not found” but answers like a normal page
       *[other] { $count } pages say “not found” but answer like normal pages
    }
    .why = Judging by the title, visitors will not find what they came for. Yet the server reports no error, so an empty page may get into search.
    .fix = Restore the page or redirect it to a suitable one. If it is no longer needed, make it answer 404 and remove the links to it.
    .evidence = Title: “{ $value }”

## Links and redirects

link-broken = { $count ->
        [one] A link leads to a page that does not exist
       *[other] Links lead to { $count } pages that do not exist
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

page-server-error = { $count ->
        [one] One page answered with a server error
       *[other] { $count } pages answered with a server error
    }
    .why = Visitors see an error instead of the page. If it keeps happening, search engines drop the page from their results.
    .fix = Open the page yourself: the failure may have been brief. If it is still there, ask your developer or hosting provider to find the cause in the error log.
    .evidence = Answers with code { $value }

redirect-loop = { $count ->
        [one] One address redirects in a circle
       *[other] { $count } addresses redirect in a circle
    }
    .why = Our crawler never reached the page, and the same may happen to search engines. If this is how the site sets a cookie, the page may open normally in a browser.
    .fix = Open the address in a private browser window. Ask your developer to remove conflicting redirects and to check that the page opens without cookies.
    .fix-wordpress = Check that the addresses under Settings → General agree with the redirects in your hosting and plugins.

link-dev-host = { $count ->
        [one] One page contains what looks like a test address
       *[other] { $count } pages contain what looks like a test address
    }
    .why = Such addresses are usually left over from development. They take a visitor or search engine to a draft copy of the site, or nowhere at all.
    .fix = Replace the test address with the real one in links and in the canonical and og:url tags.
    .fix-wordpress = Check the addresses under Settings → General, and replace the old address in the database after making a backup.
    .evidence = Points to { $value }

redirect-chain = { $count ->
        [one] One address goes through a long chain of redirects
       *[other] { $count } addresses go through a long chain of redirects
    }
    .why = Each redirect delays loading a little, especially on a mobile network.
    .fix = Redirect straight to the final address, and use that address in your links.
    .evidence = { $value ->
        [one] One redirect; no more than { $limit } is advisable
       *[other] { $value } redirects in a row; no more than { $limit } is advisable
    }

link-insecure-internal = { $count ->
        [one] One page has internal links with http instead of https
       *[other] { $count } pages have internal links with http instead of https
    }
    .why = Such a link sends visitors through a needless redirect, or to the insecure version of the site.
    .fix = Change http to https in links to your own pages.
    .evidence = For example, { $value }

link-internal-nofollow = { $count ->
        [one] Links to one of your pages are closed to search engines
       *[other] Links to { $count } of your pages are closed to search engines
    }
    .why = Every such link that we saw is marked nofollow. That makes it harder for search engines to find the page and see that it matters.
    .fix = Remove rel="nofollow" from links to your own pages that should be in search.
    .evidence = A nofollow link leads to { $value }

## Appearance in search and messengers

title-missing = { $count ->
        [one] One page has no title for search
       *[other] { $count } pages have no title for search
    }
    .why = The title is the first line of a search result and the name of the browser tab. Without one, a search engine picks its own text, and not always well.
    .fix = Give each page its own title: what you offer, in which city, and your business's name.
    .fix-tilda = Set the title in the page's settings, then publish the page again.
    .fix-wordpress = An SEO plugin such as Yoast SEO or Rank Math is a convenient place to set the title.
    .fix-bitrix = Fill in the browser window title in the page's properties or, for products and sections, on the SEO tab.

title-generic = { $count ->
        [one] One page has a title that is too general
       *[other] { $count } pages have a title that is too general
    }
    .why = A title such as “Home” or “Services” tells neither search engines nor customers what you do.
    .fix = Name the service, the city and the business in the title, for example “Laptop repair in Almaty — your business's name”.
    .fix-tilda = Set the title in the page's settings, then publish the page again.
    .fix-wordpress = An SEO plugin such as Yoast SEO or Rank Math is a convenient place to set the title.
    .fix-bitrix = Fill in the browser window title in the page's properties or, for products and sections, on the SEO tab.
    .evidence = Title: “{ $value }”

title-duplicate = { $count ->
        [one] One page has the same title as another page
       *[other] { $count } pages have the same title as another page
    }
    .why = It is harder for a search engine to choose the right page for a query, and for a customer to tell the results apart.
    .fix = Give each page its own title, about the service or product on that page.
    .fix-tilda = A copied page may keep the original's title. Change it in the page's settings and publish the page again.
    .fix-wordpress = Check the title templates in your SEO plugin: they should include the page's name.
    .fix-bitrix = For products and sections, set a title template that includes their name, on the SEO tab of the information block's settings.
    .evidence = Title: “{ $value }”

description-missing = { $count ->
        [one] One page has no description for search
       *[other] { $count } pages have no description for search
    }
    .why = The description is often shown under the title in search results. Without one, a search engine picks a passage from the page, and it may not be the most persuasive.
    .fix = Write a sentence or two for each page: what you offer, and why people should come to you.
    .fix-tilda = Set the description in the page's settings, then publish the page again.
    .fix-wordpress = An SEO plugin such as Yoast SEO or Rank Math adds a field for the description.
    .fix-bitrix = Fill in the description in the page's properties or, for products and sections, on the SEO tab.

og-missing = The home page lacks a picture or a caption for messengers
    .why = When someone shares your link in WhatsApp or Telegram, it may look plain, with no picture or with a stray caption.
    .fix = Add the og:title and og:image meta tags to the home page. A picture of about 1200 × 630 pixels works well.
    .fix-tilda = Upload a picture for social networks (the badge) in the page's settings, and publish the page again.
    .fix-wordpress = Set the picture and caption for social networks in your SEO plugin.
    .evidence = Not found: { $value }

title-length = { $count ->
        [one] One page has a title that is too short or too long
       *[other] { $count } pages have a title that is too short or too long
    }
    .why = A short title says little about the page, and a long one is cut off in search results.
    .fix = Keep the title within the recommended length, and put the main thing first.
    .evidence = { $value ->
        [one] One character; { $limit } recommended
       *[other] { $value } characters; { $limit } recommended
    }

description-duplicate = { $count ->
        [one] One page has a description that repeats the title or another page's description
       *[other] { $count } pages have a description that repeats the title or another page's description
    }
    .why = Such a description does not help a customer choose, and a search engine may replace it with a passage of its own choice.
    .fix = Give each page its own description that adds to the title.
    .evidence = Description: “{ $value }”

description-length = { $count ->
        [one] One page has a description that is too short or too long
       *[other] { $count } pages have a description that is too short or too long
    }
    .why = This does not affect your position in search. But a short description tells customers little, and a long one is cut off in the results.
    .fix = Keep the description to a sentence or two, and start with the main thing.
    .evidence = { $value ->
        [one] One character; { $limit } recommended
       *[other] { $value } characters; { $limit } recommended
    }

og-image-url = { $count ->
        [one] On one page, the picture for messengers has an incomplete or insecure address
       *[other] On { $count } pages, the picture for messengers has an incomplete or insecure address
    }
    .why = A messenger may fail to load such a picture and show the link without it.
    .fix = Give the picture's full address in the og:image meta tag, starting with https:// and including the domain.
    .evidence = The picture's address is { $value }

icon-missing = The home page does not name a site icon
    .why = The icon (favicon) helps people recognise your site in search and among their tabs. It may still be shown if the site has a /favicon.ico file, which we did not check.
    .fix = If your icon is not on the browser tab, upload a square logo and set it as the favicon.
    .fix-tilda = Upload the favicon in the site settings, then publish all pages again.
    .fix-wordpress = Upload a site icon under Settings → General or in the theme's settings.

## Main addresses of pages

canonical-foreign = { $count ->
        [one] One page names another site as its main address
       *[other] { $count } pages name another site as their main address
    }
    .why = The canonical tag tells search engines where the original of a page is. If it points to another domain, that site may appear in search instead of yours.
    .fix = Put the page's own address in the canonical tag. If the other domain is also yours and is meant to be the main one, nothing needs to change.
    .fix-tilda = Check the canonical link in the page's SEO settings and publish the page again.
    .fix-wordpress = Check the site's address under Settings → General, and the canonical address in your SEO plugin.
    .evidence = The main address is given as { $value }

canonical-all-home = { $count ->
        [one] One page names the home page as its main address
       *[other] { $count } pages name the home page as their main address
    }
    .why = The canonical tag presents different pages as copies of the home page, so search engines may leave them out of the results.
    .fix = Ask your developer to correct the template: each page's canonical tag should hold that page's own address.
    .fix-tilda = Check the canonical link in the SEO settings of each such page, and publish them again.
    .evidence = The main address is given as { $value }

canonical-bad-target = { $count ->
        [one] One page names a main address that is unfit for search
       *[other] { $count } pages name a main address that is unfit for search
    }
    .why = The canonical tag sends search engines to an address that is broken, closed or redirected. Both pages may be left out of the results.
    .fix = In the canonical tag, give an address that opens directly and may be indexed. Usually that is the page's own address.
    .evidence = { $fault ->
        [closed] The main address { $value } is closed in robots.txt
        [error] The main address { $value } answers with an error
        [redirect] The main address { $value } redirects elsewhere
        [noindex] The main address { $value } is barred from search results
       *[other] The main address is given as { $value }
    }

canonical-wrong-origin = { $count ->
        [one] On one page, the main address differs from the real one in https or www
       *[other] On { $count } pages, the main address differs from the real one in https or www
    }
    .why = The site opens at one form of its address while the canonical tag names another. A search engine may choose the wrong one.
    .fix = Write the address in the canonical tag just as it opens in a browser: with the same https, and with or without www.
    .fix-tilda = Check the HTTPS and WWW redirects under Site Settings → SEO, and publish all pages again.
    .fix-wordpress = Check both addresses under Settings → General.
    .evidence = The main address is given as { $value }

canonical-conflict = { $count ->
        [one] One page names more than one main address
       *[other] { $count } pages name more than one main address
    }
    .why = When canonical tags contradict each other, a search engine may ignore them all.
    .fix = Keep just one canonical tag on the page.
    .fix-wordpress = The second tag often comes from the theme or from another SEO plugin. Keep one source.
    .evidence = Different addresses in canonical tags: { $value }

canonical-missing = { $count ->
        [one] One page does not name a main address
       *[other] { $count } pages do not name a main address
    }
    .why = This does not keep a page out of search. But if it opens at several addresses, say with advertising tags, the search engine decides which one to show.
    .fix = Add a canonical tag to the site's template, holding each page's own address.
    .fix-wordpress = An SEO plugin such as Yoast SEO or Rank Math adds this tag automatically.

## Forms of the site's address

host-http-no-redirect = The http address does not redirect to the secure site
    .why = The site has a certificate, but an old link can still take visitors to a version marked “Not secure”. Search engines see two identical sites.
    .fix = In your hosting panel, turn on a permanent (301) redirect from http to https for all pages.
    .fix-tilda = Turn on the redirect from HTTP to HTTPS under Site Settings → SEO.
    .fix-wordpress = Also make sure that both addresses under Settings → General start with https.

host-www-duplicate = The site opens separately with and without www
    .why = Search engines may take the two addresses for two sites, and split the value of links between them.
    .fix = Choose one address as the main one, and set up a permanent (301) redirect to it from the other.
    .fix-tilda = Choose the WWW redirect under Site Settings → SEO.

host-www-broken = One form of the address, with or without www, did not open
    .why = Visitors who type the address that way see an error and may think that the site is down.
    .fix = Ask your hosting provider to connect both forms of the address, cover both with the certificate, and redirect the second to the main one.
    .evidence = { $value ->
        [dns] No server was found for this name
        [tls] Could not set up a secure connection
        [connect] Could not connect to the server
       *[other] Answers with code { $value }
    }

host-temp-redirect = The redirect to the site's main address is set as temporary
    .why = Visitors notice no difference, but search engines may keep the old form of the address in their results for longer.
    .fix = Change the temporary redirect (302 or 307) to a permanent one (301 or 308).
    .evidence = Redirects with code { $value }

## Speed

speed-slow = The home page does not load fast enough on a phone
    .why = The longer a page takes, the more visitors give up waiting. This is one measurement by Google PageSpeed Insights; another run may score differently.
    .fix = Compress large pictures, and take needless widgets and video off the first screen. You can get detailed advice for your page at pagespeed.web.dev.
    .fix-tilda = Use fewer heavy blocks, animations and fonts, and check that lazy loading of images is not turned off.
    .fix-wordpress = Turn off plugins that you do not need, and set up caching and image compression.
    .fix-bitrix = Turn on automatic caching and, in the main module's settings, the merging and compression of CSS and JS files.
    .evidence = Scored { $value } out of 100; { $limit } or more is good

## Analytics

analytics-none = We saw no visitor counter on the pages checked
    .why = Without one, it is hard to tell where customers come from and whether advertising pays. We may not have recognised a less common analytics system.
    .fix = Install Yandex Metrica or Google Analytics 4 on every page; both are free. Set up goals for calls, messages and enquiries.
    .fix-tilda = Connect the counter under Site Settings → Analytics, then publish all pages again.
    .fix-wordpress = You can connect a counter with the Yandex Metrica plugin or Site Kit by Google.
    .fix-bitrix = Add the counter's code to the site's template so that it is on every page.
    .evidence = { $value ->
        [one] Not seen on the one page checked
       *[other] Not seen on the { $value } pages checked
    }

analytics-dead-ua = { $count ->
        [one] One page has an outdated Google Analytics counter
       *[other] { $count } pages have an outdated Google Analytics counter
    }
    .why = Universal Analytics stopped collecting data in 2023, and we did not see the new version's code on the pages checked.
    .fix = Check whether data is reaching Google Analytics 4. Replace the old code with the new, or remove it if another counter is enough for you.
    .fix-tilda = Replace the counter's ID under Site Settings → Analytics, and publish all pages again.

analytics-partial = { $count ->
        [one] We saw no counter on one page, though others have one
       *[other] We saw no counter on { $count } pages, though others have one
    }
    .why = Visits and enquiries on such pages may be missing from your reports, which leaves the figures incomplete.
    .fix = Put the counter's code in the shared template so that it is on every page.
    .fix-tilda = Connect the counter under Site Settings → Analytics, and publish all pages again.

stack-detected = Platform and services seen on the site
    .why = This is for information and is no fault. It lists what we recognised on the pages checked, and may be incomplete.
    .fix = Nothing needs fixing. If you no longer use one of these services, you can remove its code.
    .evidence = Seen: { $value }

## Sitemap

sitemap-missing = No sitemap for search engines was found
    .why = We looked in robots.txt and at the usual address. A sitemap helps search engines find new pages sooner; a small site can do without one.
    .fix = Create sitemap.xml and give its address in robots.txt. If you already have a sitemap elsewhere, just give that address.
    .fix-wordpress = WordPress makes a sitemap at /wp-sitemap.xml, and SEO plugins make their own. Check that it is not turned off.
    .fix-bitrix = Create it in the sitemap.xml settings, in the search optimisation part of the Marketing section.

sitemap-broken = { $count ->
        [one] A sitemap file could not be read
       *[other] { $count } sitemap files could not be read
    }
    .why = The site points search engines to a sitemap that cannot be read. They may learn of new pages later than they could.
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

sitemap-empty = The sitemap lists no pages
    .why = An empty sitemap is of no help: search engines are left to find pages by links.
    .fix = Create the sitemap again, and check that it lists every page that should be in search.
    .fix-bitrix = In the sitemap.xml settings of the Marketing section, tick the sections and information blocks that you need, and run the generation.

sitemap-wrong-origin = Addresses in the sitemap do not match the site's real address
    .why = The sitemap has addresses that are on another domain, differ in www or https, or are incomplete. Search engines may skip them.
    .fix = Create the sitemap again so that every address starts the same way as the home page's does in a browser.
    .fix-tilda = Check the HTTPS and WWW redirects under Site Settings → SEO, and publish all pages again.
    .fix-wordpress = Check both addresses under Settings → General.
    .fix-bitrix = Check the protocol and domain in the sitemap's settings, and create it again.
    .evidence = Such addresses: { $wrong } of { $total }; for example, { $value }

sitemap-bad-urls = { $count ->
        [one] The sitemap lists an address that is unfit for search
       *[other] The sitemap lists { $count } addresses that are unfit for search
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

sitemap-blocked-urls = { $count ->
        [one] One address in the sitemap is closed in robots.txt
       *[other] { $count } addresses in the sitemap are closed in robots.txt
    }
    .why = The sitemap invites a search engine to a page, and robots.txt keeps it out. If customers need the page, they are unlikely to find it through search.
    .fix = Open the pages that matter in robots.txt, and take the rest out of the sitemap.
    .evidence = { $value ->
        [Yandex] Closed to Yandex
        [Google] Closed to Google
       *[other] Closed to search engines: { $value }
    }

sitemap-omits-pages = { $count ->
        [one] One page is not listed in the sitemap
       *[other] { $count } pages are not listed in the sitemap
    }
    .why = Search engines can also find a page by links, but a sitemap tells them sooner about the page and its changes.
    .fix = Update the sitemap, and set it to add new pages automatically.
    .fix-bitrix = Create it again in the sitemap.xml settings, in the search optimisation part of the Marketing section.

sitemap-not-in-robots = The sitemap is not named in robots.txt
    .why = The sitemap exists, but a search engine may miss it if nothing points to it.
    .fix = Add a “Sitemap:” line with the sitemap's full address to robots.txt.

sitemap-stale = { $fault ->
        [future] The sitemap has a date in the future
       *[old] The dates in the sitemap are over two years old
    }
    .why = Search engines use these dates to decide which pages to read again.
    .fix = Create the sitemap again with the dates on which pages really changed. If the site truly has not changed for that long, the sitemap needs no correction.
    .evidence = The latest date in the sitemap is { $value }

## Content

h1-missing = { $count ->
        [one] One page has no main heading
       *[other] { $count } pages have no main heading
    }
    .why = The main heading (H1) helps search engines understand what a page is about. Text that is merely large does not count as one.
    .fix = Give the page one heading that names the service or product, and mark it as H1.
    .fix-tilda = In the settings of the block with the heading, choose the H1 tag for it, and publish the page.
    .fix-wordpress = A theme usually shows the page's name as H1. If that is hidden, add a Heading block of level H1.

content-duplicate = { $count ->
        [one] One page has exactly the same text as another page
       *[other] { $count } pages have exactly the same text as another page
    }
    .why = Of identical pages, a search engine usually shows one, and not necessarily the one you want.
    .fix = Redirect spare copies to the main page, or name it in their canonical tag. If you need all the pages, give each its own text.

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

content-thin = { $count ->
        [one] One page has little text
       *[other] { $count } pages have little text
    }
    .why = With little text, it is harder for a search engine to match a page to queries, and customers may not learn enough. We did not count text in pictures or text added by scripts.
    .fix = If the page is meant to bring customers, describe prices, timing and terms, and answer common questions. There is no need to write for length alone.
    .evidence = { $value ->
        [one] One word; the guideline is { $limit } or more
       *[other] { $value } words; the guideline is { $limit } or more
    }

img-alt-missing = { $count ->
        [one] One page has pictures with no description
       *[other] { $count } pages have pictures with no description
    }
    .why = A description (alt text) helps a picture appear in image search, and tells blind visitors what it shows.
    .fix = Briefly describe photos of your products and work in the alt attribute. Leave the attribute empty on decorative pictures.
    .fix-tilda = Set the alt text in the block's content, next to the uploaded picture.
    .fix-wordpress = Fill in the alternative text in the Media Library or in the image block's settings.
    .evidence = Pictures with no description: { $value } of { $limit }

## Languages

lang-kz = { $count ->
        [one] One page marks Kazakh with the code kz instead of kk
       *[other] { $count } pages mark Kazakh with the code kz instead of kk
    }
    .why = The code kz stands for the country, not the language. Search engines do not recognise it, and may show a customer the wrong language version.
    .fix = Change kz to kk or kk-KZ in the lang and hreflang attributes. Page addresses with /kz/ can stay as they are.
    .evidence = The code given is { $value }

hreflang-missing = On the pages checked, the Russian and Kazakh versions are not linked for search engines
    .why = We came across pages in both languages, but saw no hreflang tags on them. Without that hint, a search engine may show customers a version that is not in their language.
    .fix = On each translated page, add hreflang tags with the codes ru and kk and the addresses of both versions.
    .fix-tilda = You can paste hreflang tags into the HTML code for the head section, in each page's settings.
    .fix-wordpress = Multilingual plugins such as Polylang or WPML add these tags once a page's translations are linked.

hreflang-no-return = { $count ->
        [one] In one case, a page's language version does not link back
       *[other] In { $count } cases, a page's language version does not link back
    }
    .why = Language versions must point to each other in their hreflang tags. A search engine may ignore a one-way link.
    .fix = Give every language version of a page the same set of hreflang tags: one for itself and one for each translation.
    .evidence = No hreflang link back to { $value }

lang-missing = { $count ->
        [one] One page does not state its language
       *[other] { $count } pages do not state their language
    }
    .why = Search engines usually work out the language themselves. Stating it mostly helps automatic translators and programs that read text aloud.
    .fix = State the language in the html tag's lang attribute: ru for Russian, kk for Kazakh.

lang-mismatch = { $count ->
        [one] On one page, the stated language does not seem to match the text
       *[other] On { $count } pages, the stated language does not seem to match the text
    }
    .why = A browser may offer a needless translation, and programs that read aloud may mangle the words. We judged the language by its letters, so we may be wrong.
    .fix = Give the main text's language in the html tag's lang attribute: ru for Russian, kk for Kazakh, en for English.
    .fix-wordpress = Check the site's language under Settings → General or, on a multilingual site, the page's own language.
    .evidence = { $written ->
        [ru] The stated language is { $value }, but the text looks Russian
        [kk] The stated language is { $value }, but the text looks Kazakh
        [latin] The stated language is { $value }, but the text is in Latin letters
       *[other] The stated language is { $value }, but the text looks like another language
    }
