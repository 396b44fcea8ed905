## The owner's page

report-title = Проверка сайта { $site }
report-kicker = Экспресс-проверка сайта
pages-read = { $count ->
        [one] проверена { $count } страница
        [few] проверены { $count } страницы
       *[many] проверено { $count } страниц
    }
score-overall = Общая оценка
score-found = Готовность к поиску
score-customers = Привлечение клиентов
score-speed = Скорость на телефоне
out-of-100 = из 100
no-score = Без оценки
verdict-critical = Начните с критической проблемы: { $problem }.
verdict-high = Главная проблема: { $problem }.
verdict-medium = Серьёзных проблем мы не нашли. В первую очередь стоит исправить вот что: { $problem }.
verdict-low = Сайт в хорошем состоянии. Из оставшихся мелочей: { $problem }.
verdict-sound = На проверенных страницах мы не нашли проблем.
verdict-unscored = Мы увидели слишком мало, чтобы поставить сайту оценку.
first-fixes = Что исправить в первую очередь
first-obstacles = Что мы обнаружили
how-to-fix = Что сделать
where = Где
for-example = Например
further-in-appendix = { $count ->
        [one] Ещё { $count } замечание — в приложении для разработчика
        [few] Ещё { $count } замечания — в приложении для разработчика
       *[many] Ещё { $count } замечаний — в приложении для разработчика
    }
further-in-report = { $count ->
        [one] Ещё { $count } замечание — в полном отчёте.
        [few] Ещё { $count } замечания — в полном отчёте.
       *[many] Ещё { $count } замечаний — в полном отчёте.
    }
full-report = Полный отчёт: { $link }
findings-count = { $count ->
        [one] { $count } замечание
        [few] { $count } замечания
       *[many] { $count } замечаний
    }
and-more = …и ещё { $count }

## Severities

severity-critical = Срочно
severity-high = Важно
severity-medium = Желательно
severity-low = Мелочь
severity-info = К сведению

## How the check ended

outcome-complete = Проверка завершена
outcome-truncated = Проверена часть сайта
outcome-empty = По этому адресу не нашлось страниц для проверки
outcome-deferred = Проверка отложена
outcome-blocked-by-robots = Файл robots.txt не пускает нашего робота
outcome-robots-unavailable = Не удалось прочитать robots.txt, поэтому страницы мы не открывали
outcome-challenged = Защита сайта остановила проверку
outcome-excluded = Этот сайт исключён из проверок
outcome-forgotten = Владелец попросил не проверять этот сайт
outcome-refused = Адрес не публичный, поэтому мы его не открывали
outcome-unreachable = Сайт не ответил
outcome-failed = Проверку не удалось завершить

## Previews

preview-search = Главная страница в поиске
preview-search-page = Эта страница в поиске
preview-chat = Ссылка в мессенджере
preview-no-title = Заголовка нет: поисковик подставит свой
preview-no-description = Описания нет: поисковик сам выберет отрывок со страницы
preview-picture = Ваша картинка
preview-no-picture = Картинка не задана
preview-note = Вид примерный: поисковики и мессенджеры могут показать другой текст.
hidden-phone = [телефон]
hidden-email = [почта]

## What already works

strengths = Что уже хорошо
strength-search = Сайт открыт Яндексу и Google
strength-https = Защищённое соединение
strength-mobile = Есть настройка под экран телефона
strength-call = Звонок в одно касание
strength-whatsapp = Есть ссылка на WhatsApp
strength-counter = Есть счётчик посещений

## Changes

changes = С прошлой проверки ({ $date })
changes-score = Общая оценка была { $before }, стала { $now }.
changes-fixed = Исправлено
changes-new = Появилось
changes-none = Ни исправлений, ни новых проблем мы не увидели.

## Speed

speed-wait = Основное содержимое главной страницы появляется через { $time }.
speed-source = Это один замер Google PageSpeed Insights.
metric-first-contentful-paint = Появление первого содержимого (FCP)
metric-largest-contentful-paint = Появление основного содержимого (LCP)
metric-speed-index = Заполнение экрана (Speed Index)
metric-total-blocking-time = Страница не откликается (TBT)
metric-cumulative-layout-shift = Сдвиги вёрстки (CLS)
metric-field-largest-contentful-paint-ms = У реальных посетителей: основное содержимое (LCP)
metric-field-interaction-to-next-paint = У реальных посетителей: отклик на нажатие (INP)
metric-field-cumulative-layout-shift-score = У реальных посетителей: сдвиги вёрстки (CLS)
column-metric = Показатель
column-value = Замер
column-good = Норма

## The appendix

appendix = Приложение для разработчика
appendix-method = Наш робот читает ограниченное число страниц, не запускает скрипты и не отправляет формы. Телефоны и адреса почты в цитатах скрыты.
region-header = в шапке
region-footer = в подвале
region-body = в основной части страницы
region-dialog = во всплывающем окне
look-icon = значок без подписи
look-contact = ссылка, в которой написан контакт
look-words = кнопка с надписью
look-phone-form = форма с полем для телефона
look-message-form = форма с полем для сообщения
look-mail-form = форма с полем для почты
look-form = форма заявки
also-whatsapp = в ссылке на WhatsApp тот же неверный номер
home-page = Главная страница
links-tried = Проверено внутренних ссылок: { $tried } из { $found }.
on-all-pages = На всех проверенных страницах ({ $count })
on-same-pages = На тех же страницах ({ $count }), что и в пункте «{ $title }»
platform-tilda = В Tilda
platform-wordpress = В WordPress
platform-bitrix = В «1С-Битрикс»
pages = Проверенные страницы
column-page = Адрес и заголовок
column-status = Код
redirected-from = Перенаправление с { $address }
checks = Все проверки
state-pass = Пройдено
state-fail = С замечаниями
state-not-applicable = Не относятся к сайту
state-unknown = Нет данных
checks-unknown = Это мы не смогли подтвердить: не хватило данных. На оценку это не влияет:

## Why a page was not read

failure-dns = Сервер по имени не найден
failure-connect = Не удалось соединиться
failure-tls = Не удалось установить защищённое соединение
failure-timeout = Сервер не ответил вовремя
failure-network = Соединение оборвалось
failure-too-large = Страница слишком большая
failure-redirect-loop = Перенаправления идут по кругу
failure-too-many-redirects = Слишком много перенаправлений
failure-bad-redirect = Перенаправляет не на веб-адрес
failure-other-site = Другой сайт; не открывали
failure-repeat = Уже проверена
failure-closed = Закрыта для нашего робота в robots.txt
failure-robots-unavailable = Не открывали: не удалось прочитать robots.txt
failure-not-a-page = Это файл, а не страница
failure-off-limits = Служебная страница; не открывали
failure-not-public = Непубличный адрес; не открывали
failure-excluded = Исключена из проверок
failure-budget = Не открывали: достигнут лимит страниц
failure-extractor = Нам не удалось разобрать страницу

## A sentence for a salesperson

pitch-found = Мы проверили ваш сайт: { $problem } — поэтому клиенты могут не найти вас в поиске.
pitch-customers = Мы проверили ваш сайт: { $problem } — поэтому посетители могут уходить, не связавшись с вами.
pitch-both = Мы проверили ваш сайт: { $problem } — так можно терять посетителей и клиентов.
pitch-minor = Серьёзных проблем на вашем сайте мы не нашли, но есть что улучшить: { $problem }.
pitch-sound = Проблем на вашем сайте мы не нашли и можем следить, чтобы так и оставалось.

## A site beside its rivals

comparison = { $site } и конкуренты
rivals-ahead = В чём конкуренты впереди
rivals-behind = В чём ваш сайт впереди
rivals-with = Этой проблемы нет у конкурентов: { $sites }
rivals-without = Этого нет у конкурентов: { $sites }
rival-left-out = { $site } в сравнении не участвует.
feature-whatsapp = WhatsApp
feature-form = Заявка или запись
feature-prices = Цены
feature-kazakh = Казахская версия
feature-map = Карта
feature-reviews = Отзывы
feature-yes = Есть
feature-no = Нет
feature-unknown = ?
features-note = «Нет» — мы не увидели этого на проверенных страницах; «?» — данных недостаточно.
standing = Вывод
standing-ahead = Ваш сайт впереди: его оценка — { $own }, а у лучшего из конкурентов, { $site }, — { $best }.
standing-level = Ваш сайт идёт вровень с лучшим из конкурентов: его оценка — { $own }, у { $site } — { $best }.
standing-behind = Ваш сайт отстаёт: его оценка — { $own }, а у { $site } — { $best }.
standing-unscored = Ваш сайт оценить не удалось, а { $site } работает, и его оценка — { $best }.
standing-alone = Ни один сайт конкурентов оценить не удалось, поэтому сравнивать не с чем.
standing-lacks = У конкурентов есть, а у вас мы не увидели: { $features }.
standing-has-alone = Только у вас: { $features }.
standing-first-fix = С чего начать: { $problem }.
no-difference = Таких отличий мы не увидели.

## Dates and numbers

date = { $day } { $month ->
        [1] января
        [2] февраля
        [3] марта
        [4] апреля
        [5] мая
        [6] июня
        [7] июля
        [8] августа
        [9] сентября
        [10] октября
        [11] ноября
       *[12] декабря
    } { $year }
decimal-separator = ,
seconds = { $count } с
milliseconds = { $count } мс

## The developer's page

developer = Готовые исправления для вставки
developer-note = Они заполнены по прочитанным страницам. Замените слова, написанные заглавными буквами, своими данными и проверьте каждую правку на копии сайта.
paste-robots-file = В robots.txt нет других правил, кроме запрета. Замените его этими строками:
paste-robots-new = По адресу /robots.txt должен открываться простой текстовый файл. Достаточно таких строк:
paste-robots-pages = Добавьте эти строки в каждую группу robots.txt, которая закрывает страницы:
paste-robots-scripts = Добавьте эти строки в группу Googlebot в robots.txt, а если её нет — в группу «User-agent: *»:
paste-robots-groups = Уберите этих роботов из групп robots.txt, которые закрывают сайт, и добавьте такую группу. Перенесите в неё и правила, закрывающие служебные разделы:
paste-robots-sitemap = Добавьте эту строку в конец robots.txt:
paste-viewport = Вставьте это в head каждой страницы. Вёрстка при этом должна помещаться на узком экране:
paste-canonical = В head каждой страницы нужен один такой тег с её собственным адресом. Вот примеры, не больше чем для пяти страниц:
paste-hreflang = Вставьте все три строки в head обеих страниц и повторите это для каждой пары переводов:
paste-open-graph = Вставьте эти теги в head главной страницы вместо уже имеющихся:
paste-business = Вставьте это в head главной страницы, а разметку компании с ошибкой, если она есть, уберите:
blank-name = НАЗВАНИЕ КОМПАНИИ
blank-description = ЧЕМ ВЫ ЗАНИМАЕТЕСЬ, ОДНОЙ ФРАЗОЙ
blank-phone = НОМЕР ТЕЛЕФОНА
blank-street = УЛИЦА И ДОМ
blank-city = ГОРОД
blank-address = АДРЕС САЙТА
blank-picture = ПОЛНЫЙ АДРЕС КАРТИНКИ
blank-russian = АДРЕС ЭТОЙ ЖЕ СТРАНИЦЫ НА РУССКОМ
