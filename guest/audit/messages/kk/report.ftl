## The owner's page

report-title = { $site } сайтын тексеру
report-kicker = Сайтты жедел тексеру
pages-read = { $count } бет тексерілді
score-overall = Жалпы баға
score-found = Іздеуге дайындық
score-customers = Клиент тарту
score-speed = Телефондағы жылдамдық
out-of-100 = / 100
no-score = Баға қойылмады
verdict-critical = Алдымен мына аса маңызды мәселені түзетіңіз: { $problem }.
verdict-high = Басты мәселе: { $problem }.
verdict-medium = Елеулі мәселе таппадық. Алдымен түзеткен жөн: { $problem }.
verdict-low = Сайттың жағдайы жақсы. Қалған ұсақ-түйектің бірі: { $problem }.
verdict-sound = Тексерілген беттерден мәселе таппадық.
verdict-unscored = Сайтқа баға қою үшін көргеніміз жеткіліксіз болды.
first-fixes = Алдымен нені түзету керек
first-obstacles = Не анықталды
how-to-fix = Не істеу керек
where = Қай жерде
for-example = Мысалы
further-in-appendix = Тағы { $count } ескерту әзірлеушіге арналған қосымшада берілген
further-in-report = Тағы { $count } ескерту толық есепте берілген.
full-report = Толық есеп: { $link }
findings-count = { $count } ескерту
and-more = …және тағы { $count }

## Severities

severity-critical = Аса маңызды
severity-high = Маңызды
severity-medium = Орташа
severity-low = Болмашы
severity-info = Мәлімет

## How the check ended

outcome-complete = Тексеру аяқталды
outcome-truncated = Сайттың бір бөлігі тексерілді
outcome-empty = Бұл сілтемеде тексеретін бет табылмады
outcome-deferred = Тексеру кейінге қалдырылды
outcome-blocked-by-robots = robots.txt файлы роботымызды кіргізбейді
outcome-robots-unavailable = robots.txt оқылмады, сондықтан беттерді ашпадық
outcome-challenged = Сайттың қорғанысы тексеруді тоқтатты
outcome-excluded = Бұл сайт тексерілмейтіндер тізімінде
outcome-forgotten = Иесі бұл сайтты тексермеуді сұрады
outcome-refused = Сілтеме жалпыға ашық емес, сондықтан оны ашпадық
outcome-unreachable = Сайт жауап бермеді
outcome-failed = Тексеруді аяқтау мүмкін болмады

## Previews

preview-search = Басты бет іздеу нәтижесінде
preview-search-page = Бұл бет іздеу нәтижесінде
preview-chat = Сілтеме мессенджерде
preview-no-title = Тақырып жоқ: іздеу жүйесі оны өзі таңдайды
preview-no-description = Сипаттама жоқ: іздеу жүйесі беттен үзіндіні өзі таңдайды
preview-picture = Сіздің суретіңіз
preview-no-picture = Сурет берілмеген
preview-note = Көрінісі шамамен берілген: іздеу жүйелері мен мессенджерлер басқа мәтін көрсетуі мүмкін.
hidden-phone = [телефон]
hidden-email = [пошта]

## What already works

strengths = Не дұрыс жасалған
strength-search = Сайт Яндекс пен Google үшін ашық
strength-https = Қорғалған байланыс
strength-mobile = Телефон экранына бапталған
strength-call = Бір рет басып қоңырау шалу
strength-whatsapp = WhatsApp сілтемесі бар
strength-counter = Келушілер есептегіші бар

## Changes

changes = Өткен тексеруден бері ({ $date })
changes-score = Жалпы баға { $before } еді, қазір — { $now }.
changes-fixed = Түзетілді
changes-new = Жаңадан пайда болды
changes-none = Түзетілген де, жаңа да мәселе байқамадық.

## Speed

speed-wait = Басты беттің негізгі мазмұны { $time } ішінде шығады.
speed-source = Бұл — Google PageSpeed Insights жасаған бір өлшеу.
metric-first-contentful-paint = Алғашқы мазмұнның шығуы (FCP)
metric-largest-contentful-paint = Негізгі мазмұнның шығуы (LCP)
metric-speed-index = Экранның толуы (Speed Index)
metric-total-blocking-time = Бет жауап бермейтін уақыт (TBT)
metric-cumulative-layout-shift = Бет элементтерінің жылжуы (CLS)
metric-field-largest-contentful-paint-ms = Нақты келушілерде: негізгі мазмұн (LCP)
metric-field-interaction-to-next-paint = Нақты келушілерде: басуға жауап (INP)
metric-field-cumulative-layout-shift-score = Нақты келушілерде: элементтердің жылжуы (CLS)
column-metric = Көрсеткіш
column-value = Нәтиже
column-good = Қалыпты

## The appendix

appendix = Әзірлеушіге арналған қосымша
appendix-method = Роботымыз беттердің шектеулі санын ғана оқиды, скриптерді іске қоспайды және форма жібермейді. Дәйексөздердегі телефондар мен пошталар жасырылған.
region-header = сайттың жоғарғы бөлігінде
region-footer = сайттың төменгі бөлігінде
region-body = беттің негізгі бөлігінде
region-dialog = қалқымалы терезеде
look-icon = жазуы жоқ белгіше
look-contact = байланыс дерегі жазылған сілтеме
look-words = жазуы бар батырма
look-phone-form = телефон сұрайтын форма
look-message-form = хабарлама жазатын форма
look-mail-form = пошта сұрайтын форма
look-form = өтінім формасы
also-whatsapp = WhatsApp сілтемесінде де осы қате нөмір тұр
home-page = Басты бет
links-tried = Тексерілген ішкі сілтеме: { $tried }, барлығы: { $found }.
on-all-pages = Тексерілген барлық бетте ({ $count })
on-same-pages = «{ $title }» тармағындағы беттерде ({ $count })
platform-tilda = Tilda жүйесінде
platform-wordpress = WordPress жүйесінде
platform-bitrix = «1С-Битрикс» жүйесінде
pages = Тексерілген беттер
column-page = Сілтемесі мен тақырыбы
column-status = Коды
redirected-from = Мына сілтемеден бағытталды: { $address }
checks = Барлық тексеру
state-pass = Өтті
state-fail = Ескертуі бар
state-not-applicable = Сайтқа қатысы жоқ
state-unknown = Дерек жоқ
checks-unknown = Мыналарды растауға дерек жетпеді, олар бағаны төмендетпейді:

## Why a page was not read

failure-dns = Атауы бойынша сервер табылмады
failure-connect = Қосылу мүмкін болмады
failure-tls = Қорғалған байланыс орнамады
failure-timeout = Сервер уақытында жауап бермеді
failure-network = Байланыс үзіліп қалды
failure-too-large = Бет тым үлкен
failure-redirect-loop = Бағыттаулар шеңбер бойымен қайталанады
failure-too-many-redirects = Бағыттау тым көп
failure-bad-redirect = Веб-бет емес жерге бағыттайды
failure-other-site = Басқа сайт; ашқан жоқпыз
failure-repeat = Бұрын тексерілген
failure-closed = robots.txt файлында роботымызға жабық
failure-robots-unavailable = Ашқан жоқпыз: robots.txt оқылмады
failure-not-a-page = Бұл бет емес, файл
failure-off-limits = Қызметтік бет; ашқан жоқпыз
failure-not-public = Жалпыға ашық емес сілтеме; ашқан жоқпыз
failure-excluded = Тексеруге кірмейді
failure-budget = Ашқан жоқпыз: бет саны шегіне жетті
failure-extractor = Бұл бетті талдай алмадық

## A sentence for a salesperson

pitch-found = Сайтыңызды тексердік: { $problem }, сондықтан клиенттер сізді іздеуден таппауы мүмкін.
pitch-customers = Сайтыңызды тексердік: { $problem }, сондықтан келушілер хабарласпай кетіп қалуы мүмкін.
pitch-both = Сайтыңызды тексердік: { $problem }, осыдан келушілер мен клиенттерден айырылуыңыз мүмкін.
pitch-minor = Сайтыңыздан елеулі мәселе таппадық, бірақ жақсартатын тұсы бар: { $problem }.
pitch-sound = Сайтыңыздан мәселе таппадық, әрі қарай да солай болуын қадағалай аламыз.

## A site beside its rivals

comparison = { $site } және бәсекелестері
rivals-ahead = Бәсекелестер қай жағынан алда
rivals-behind = Сайтыңыз қай жағынан алда
rivals-with = Мына бәсекелестерде бұл мәселе жоқ: { $sites }
rivals-without = Мына бәсекелестерде жоқ: { $sites }
rival-left-out = { $site } салыстыруға кірмеді.
feature-whatsapp = WhatsApp
feature-form = Өтінім не жазылу
feature-prices = Бағалар
feature-kazakh = Қазақша нұсқа
feature-map = Карта
feature-reviews = Пікірлер
feature-yes = Бар
feature-no = Жоқ
feature-unknown = ?
features-note = «Жоқ» — тексерілген беттерден көрмедік; «?» — дерек жеткіліксіз.
standing = Қорытынды
standing-ahead = Сайтыңыз алда: оның бағасы — { $own }, ал ең үздік бәсекелес { $site } бағасы — { $best }.
standing-level = Сайтыңыз ең үздік бәсекелеспен қатар: оның бағасы — { $own }, { $site } бағасы — { $best }.
standing-behind = Сайтыңыз артта: оның бағасы — { $own }, ал { $site } бағасы — { $best }.
standing-unscored = Сайтыңызға баға қоя алмадық, ал { $site } жұмыс істеп тұр, бағасы — { $best }.
standing-alone = Бәсекелестердің бірде-бір сайтына баға қоя алмадық, сондықтан салыстыратын ештеңе жоқ.
standing-lacks = Бәсекелестерде бар, ал сізден көрмегеніміз: { $features }.
standing-has-alone = Тек сізде бар: { $features }.
standing-first-fix = Неден бастау керек: { $problem }.
no-difference = Мұндай айырмашылық байқамадық.

## Dates and numbers

date = { $year } жылғы { $day } { $month ->
        [1] қаңтар
        [2] ақпан
        [3] наурыз
        [4] сәуір
        [5] мамыр
        [6] маусым
        [7] шілде
        [8] тамыз
        [9] қыркүйек
        [10] қазан
        [11] қараша
       *[12] желтоқсан
    }
decimal-separator = ,
seconds = { $count } с
milliseconds = { $count } мс

## The developer's page

developer = Қоюға дайын түзетулер
developer-note = Олар оқылған беттер бойынша толтырылған. Бас әріппен жазылған сөздерді өз деректеріңізбен ауыстырып, әр өзгерісті сайттың көшірмесінде тексеріңіз.
paste-robots-file = robots.txt файлында тыйымнан басқа ереже жоқ. Оны мына жолдармен ауыстырыңыз:
paste-robots-new = /robots.txt мекенжайында жай мәтіндік файл ашылуы керек. Мына жолдар жеткілікті:
paste-robots-pages = Мына жолдарды robots.txt файлының беттерді жабатын әр тобына қосыңыз:
paste-robots-scripts = Мына жолдарды robots.txt файлындағы Googlebot тобына, ол болмаса «User-agent: *» тобына қосыңыз:
paste-robots-groups = Бұл роботтарды robots.txt файлының сайтты жабатын топтарынан алып тастап, мына топты қосыңыз. Қызметтік бөлімдерді жабатын ережелерді де соған көшіріңіз:
paste-robots-sitemap = Мына жолды robots.txt файлының соңына қосыңыз:
paste-viewport = Мұны әр беттің head бөлігіне қойыңыз. Бет тар экранға сыятын болуы керек:
paste-canonical = Әр беттің head бөлігінде өз мекенжайы жазылған осындай бір тег болуы керек. Міне, ең көбі бес бетке арналған мысал:
paste-hreflang = Үш жолды да екі беттің head бөлігіне қойып, әр аударма жұбы үшін осыны қайталаңыз:
paste-open-graph = Мына тегтерді басты беттің head бөлігіне, бұрынғыларының орнына қойыңыз:
paste-business = Мұны басты беттің head бөлігіне қойыңыз, ал компанияның қатесі бар белгілеуі болса, алып тастаңыз:
blank-name = КОМПАНИЯ АТАУЫ
blank-description = НЕМЕН АЙНАЛЫСАСЫЗ, БІР СӨЙЛЕММЕН
blank-phone = ТЕЛЕФОН НӨМІРІ
blank-street = КӨШЕ ЖӘНЕ ҮЙ
blank-city = ҚАЛА
blank-address = САЙТ МЕКЕНЖАЙЫ
blank-picture = СУРЕТТІҢ ТОЛЫҚ МЕКЕНЖАЙЫ
blank-russian = ОСЫ БЕТТІҢ ОРЫСША МЕКЕНЖАЙЫ
