//! What shops write around a product: Persian, Russian and Kazakh first, then other common languages.
//!
//! Phrases are in lower case, with Persian yeh and kaf, and parted by `|`. One that ends in `*` is a stem.
//! The longest phrase at a place wins, so "not in stock" is never read as "in stock".

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Meaning {
    Cart,
    InStock,
    OutOfStock,
    /// Offers to send word when the product is back, which some shops do of goods in stock too.
    Notify,
    Backorder,
    Preorder,
    /// Labels one of the four above.
    Availability,
    CallForPrice,
    Price,
    OldPrice,
    /// Labels a price by weight or volume, which is the product's price only if no pack's price is shown.
    UnitPrice,
    /// Comes before an amount that is not the price: savings, delivery, instalments.
    OtherAmount,
    /// Follows such an amount.
    OtherAmountAfter,
    /// Heads a box whose amount is an instalment or the price of a service.
    AddOn,
    Sku,
    /// A label that is only sometimes the SKU's.
    Code,
    Model,
    /// Labels the maker's code.
    PartNumber,
    /// The same in other shops, but in OpenCart the label of the product's code.
    OpenCartModel,
    Gtin,
    Brand,
    Category,
    /// Offers another product in place of this one.
    Substitute,
    /// Heads a block of other products.
    Related,
    /// Stands in a listing's controls.
    Sorting,
    /// Heads a part of a product's page, or stands for the page's own title.
    Section,
    /// Heads the table of specifications.
    Specifications,
    /// A word for a shop, as in its name.
    Shop,
    /// Opens a product's code within its name, or stands for its kind.
    NamePart,
    /// Stands in a buy box.
    Buying,
    /// Stands around an article or a discussion.
    Editorial,
    /// Hides a shorter phrase that would mislead.
    Nothing,
}

const WITHOUT_TAX: &str = "بدون مالیات|без ндс|без налога|ққс-сыз|без пдв|ex tax|ex vat|ex. vat|exc vat|excl vat|excl. vat|\
         excl. tax|excl. btw|excluding|netto|ohne mwst|hors taxe*|sin iva|sem iva|iva esclusa|senza iva|bez dph|\
         bez vat|bez ddv|bez pdv*|brez ddv|fără tva|fara tva|без ддс|kdv hariç";

/// Whole values of a label such as "Availability:". Elsewhere they could mean anything.
pub const STOCK_YES: &str = "دارد|بله|есть|да|много|мало|достаточно|бар|yes|available";
pub const STOCK_NO: &str = "ندارد|خیر|به زودی|بزودی|нет|отсутствует|ожидается|жоқ|no|none";
/// What may follow the count of goods in stock.
pub const PIECES: &str = "|عدد|шт|ед|уп|дана|pcs|units|items";

/// A sentence that opens so tells what happens if a product is sold out, not that it is.
pub const CONDITIONS: [&str; 6] = ["اگر ", "در صورت", "Если ", "В случае", "Егер ", "If "];

/// Whole headings of pages that name amounts or stock, and sell nothing.
pub const SERVICE_HEADINGS: &str = "سبد خرید|سبد خرید شما|تسویه حساب|مقایسه محصولات|جزئیات سفارش|\
    صفحه پیدا نشد|صفحه یافت نشد|صفحه مورد نظر یافت نشد|شرایط ارسال|\
    روش های ارسال|корзина|страница не найдена|товар не найден|доставка|оплата|доставка и оплата|оплата и доставка|\
    себет|бет табылмады|жеткізу|жеткізу және төлем|shopping cart|page not found|product not found|shipping|delivery";

/// Whole names of crumbs and categories: those that lead to brands, and those that stand for the whole shop.
pub const BRAND_CRUMBS: &str = "برند|برندها|برند ها|تولیدکنندگان|تولید کننده|бренд|бренды|производители|производитель|\
    brand|brands|manufacturer|manufacturers";
pub const ROOT_CRUMBS: &str = "خانه|صفحه اصلی|صفحه نخست|فروشگاه|محصول|محصولات|همه محصولات|کالا|کالاها|главная|каталог|каталог товаров|\
    магазин|товары|home|shop|store|product|products|all products|catalog";

pub const PHRASES: &[(Meaning, &str)] = &[
    (
        Meaning::Cart,
        "افزودن به سبد|اضافه به سبد|اضافه کردن به سبد|خرید|خرید محصول|خرید کالا|خرید آنلاین|خرید نقدی|ثبت سفارش|\
         в корзину|добавить в корзину|купить|заказать|себетке*|сатып алу|тапсырыс беру|купити|до кошика|в кошик|\
         у кошик|add to cart|add to bag|add to basket|add to trolley|add to shopping|buy now|buy it now|buy|\
         in den warenkorb|in den einkaufswagen|kaufen|jetzt kaufen|ajouter au panier|acheter|\
         añadir al carrito|añadir a la cesta|agregar al carr*|comprar|adicionar ao carrinho|adicionar ao cesto|\
         aggiungi al carrello|acquista|compra|in winkelwagen|in winkelmand*|do koszyka|dodaj do koszyka|kup teraz|\
         do košíku|do košíka|koupit|kúpiť|kosárba|adaugă în coș|adauga in cos|v košarico|u košaricu|u korpu|kupi|\
         добави в количката|купи|sepete ekle|lägg i varukorg*|læg i kurv|legg i handlekurv*|lisää ostoskoriin|\
         προσθήκη στο καλάθι|أضف إلی السلة|إضافة إلی السلة|أضف للسلة|הוסף לסל|thêm vào giỏ|tambah ke keranjang|\
         加入购物车|加入購物車|立即購買|立即购买|カートに入れる|カートに追加|장바구니 담기",
    ),
    (
        Meaning::InStock,
        "موجود|در انبار|موجود در انبار|آماده ارسال|в наличии|есть в наличии|на складе|қолда бар|қоймада бар|сатылымда бар|\
         қолжетімді|в наявності|є в наявності|in stock|available now|auf lager|lieferbar|sofort verfügbar|en stock|\
         disponible|em stock|em estoque|disponível|disponibile|disponibilità immediata|op voorraad|dostępny|\
         w magazynie|skladem|skladom|na sklade|raktáron|în stoc|in stoc|na zalogi|na zalihi|na stanju|в наличност|\
         stokta|i lager|på lager|varastossa|διαθέσιμο|متوفر|במלאי|còn hàng|有货|現貨|在庫あり",
    ),
    (
        Meaning::OutOfStock,
        "ناموجود|نا موجود|نا\u{200c}موجود|اتمام موجودی|به اتمام رسید*|موجود نیست|موجود ندار*|موجود نمی*|\
         در انبار موجود نمی*|در انبار موجود نیست|تمام شد*|عدم موجودی|توقف تولید|به زودی موجود*|بزودی موجود*|به\u{200c}زودی موجود*|\
         عدم موجود*|موجودی ندارد|موجودی تمام*|скоро в продаже|скоро в наличии|скоро поступ*|back in stock soon|нет в наличии|нет на складе|не в наличии|товар отсутствует|временно отсутствует|\
         отсутствует на складе|закончил*|распродан*|снят с производства|снят с продажи|нет в продаже|\
         недоступен|временно недоступен|недоступен для заказа|\
         не доступен|недоступно|ожидается поступление|нет в наличие|\
         қолда жоқ|қоймада жоқ|сатылымда жоқ|тауар жоқ|қолжетімсіз|қолжетімді емес|таусылды|немає в наявності|\
         закінчився|out of stock|out-of-stock|not in stock|sold out|sold|no longer available|currently unavailable|\
         unavailable|not available|discontinued|ausverkauft|\
         nicht auf lager|nicht lieferbar|nicht verfügbar|nicht mehr verfügbar|nicht mehr lieferbar|\
         nicht zur verfügung|rupture de stock|épuisé*|indisponible|plus disponible|plus en stock|non disponible|\
         agotado|sin stock|no disponible|fuera de stock|esgotado|indisponível|fora de estoque|sem stock|esaurito|\
         non disponibile|uitverkocht|niet op voorraad|niet leverbaar|niedostępny|brak w magazynie|wyprzedan*|\
         vyprodáno|není skladem|vypredané|nie je skladom|nie je na sklade|nedostupn*|elfogyott|nincs raktáron|\
         stoc epuizat|indisponibil|ni na zalogi|razprodano|rasprodano|nema na zalihi|nije dostupno|nema na stanju|\
         изчерпан*|няма наличност|tükendi|stokta yok|slutsåld|slut i lager|ikke på lager|udsolgt|utsolgt|\
         loppuunmyyty|εξαντλήθηκε|μη διαθέσιμο|غیر متوفر|نفدت الکمیة|אזל|hết hàng|stok habis|缺货|缺貨|售罄|已售完|\
         在庫切れ|売り切れ|품절",
    ),
    (
        Meaning::Notify,
        "موجود شد خبر*|موجود شد به من|موجود شد اطلاع*|موجود شدن|اطلاع از موجودی|خبرم کن*|сообщить о поступлении|\
         уведомить о поступлении|сообщить о наличии|узнать о поступлении|notify me|email when available|\
         email me when|benachrichtig*|avísame|avise-me",
    ),
    (
        Meaning::Backorder,
        "قابل پیش\u{200c}خرید|موجود برای پیش\u{200c}خرید|در پیش\u{200c}خرید موجود|اکنون موجود نیست؛ اما|\
         پیش\u{200c}خرید کنید|под заказ|тапсырыспен|\
         під замовлення|backorder*|on back order|out of stock - on backorder|sur commande|bajo pedido|su ordinazione|\
         na objednávku|na zamówienie",
    ),
    (
        Meaning::Preorder,
        "پیش\u{200c}فروش|پیش فروش|پیش\u{200c}سفارش|پیش سفارش|предзаказ|алдын ала тапсырыс|pre-order|preorder|vorbestell*|précommande|\
         preventa|preordin*",
    ),
    (
        Meaning::CallForPrice,
        "برای مشاهده قیمت*|جهت مشاهده قیمت*|برای دیدن قیمت*|برای نمایش قیمت*|чтобы увидеть цен*|цена доступна после|\
         to see price*|to view price*|to see the price*|login for price*|\
         تماس بگیرید|استعلام قیمت|اطلاع از قیمت|цена по запросу|уточняйте цену|цену уточняйте|узнать цену|\
         запросить цену|уточнить цену|цена договорная|бағасын нақтылаңыз|call for price|price on request|\
         request a quote|preis auf anfrage|prix sur demande",
    ),
    (
        Meaning::Price,
        "قیمت|مبلغ|قیمت با تخفیف|قیمت پس از تخفیف|قیمت بعد از تخفیف|قیمت برای شما|قیمت فروش|قیمت ویژه|قیمت نهایی|\
         قابل پرداخت|مبلغ قابل پرداخت|цена|цена со скидкой|ваша цена|новая цена|цена по акции|розница|\
         цена в интернет-магазине|стоимость|бағасы|баға|ціна|price|your price|our price|sale price|special price|\
         regular price|now|preis|prix|precio|preço|por:|prezzo|prijs|cena|cijena|preț|pret|fiyat*|pris|\
         hinta|τιμή|السعر|מחיר|giá|harga|价格|價格|售價|価格|가격",
    ),
    (
        Meaning::OldPrice,
        "قیمت قبل*|قیمت اصلی|قیمت مصرف*|قیمت برای مصرف*|قیمت بدون تخفیف|قیمت بازار|старая цена|обычная цена|\
         цена без скидки|цена в магазинах|цена в розничных магазинах|было|ескі баға*|стара ціна|was|rrp|msrp|\
         list price|old price|original price|originally|retail price|compare at|uvp|statt|ancien prix|prix conseillé|\
         au lieu de|antes|precio normal|precio anterior|pvp|pvpr|prezzo di listino|listino|anziché|adviesprijs|\
         cena regularna|původní cena|běžná cena|pôvodná cena|stara cena|stara cijena|prp|原價|原价|定価",
    ),
    (
        Meaning::OtherAmount,
        "سود شما|سود خرید|به نفع شما|صرفه جویی|صرفه\u{200c}جویی|بالای|بیش از|یا بیشتر|به بالا|جمع کل|جمع سبد*|مجموع|\
         или более|и более|свыше|бесплатн*|or more|reward points|تخفیف|هزینه ارسال|ارسال رایگان|ارسال|قسط*|اقساط*|پیش پرداخت|ماهانه|بیمه|گارانتی|خرید بالای|\
         خریدهای بالای|حداقل خرید|حداقل سفارش|حداقل مبلغ|قیمت همکار*|قیمت عمده|экономия|вы экономите|выгода|скидка|\
         доставк*|стоимость доставки|самовывоз|рассрочк*|кредит*|бонус*|кешбэк|кэшбэк|при заказе|оптов*|опт|\
         крупный опт|мелкий опт|скидки до|при покупке от|сумма заказа|минимальный заказ|за 100 г|за 100 мл|\
         платежа по|платежей по|жеткізу|бөліп төлеу|үнемдеу|знижка|save|saving*|discount|shipping|delivery|postage|\
         orders over|spend|instalment*|installment*|payments of|deposit|cashback|coupon|approximately|\
         unit price|subtotal|minimum order|sparen|ersparnis|versand*|lieferung|grundpreis|économi*|livraison|\
         éco-part*|ahorr*|envío|despacho|cuotas|poupe|desconto|portes|frete|parcela*|risparmi*|sconto|spedizion*|\
         verzend*|oszczędzasz|dostawa|wysyłka|ušetříte|ušetríte|doprava|livrare|economisești|dostava|poštnina|\
         prihranek|ušteda|kargo|taksit|frakt|toimitus|运费|運費|送料",
    ),
    (
        Meaning::OtherAmount,
        "پیش\u{200c}پرداخت|پیشپرداخت|بیعانه|مبلغ پیش پرداخت|مبلغ پیش\u{200c}پرداخت|первоначальный взнос|первый взнос|предоплат*|\
         бастапқы жарна|down payment|anzahlung|acompte|\
         اعضای باشگاه*|ویژه اعضا*|برای اعضا*|قیمت اعضا*|قیمت ویژه اعضا*|قیمت باشگاه*|клубная цена|цена по карте|цена с картой|\
         по клубной карте|для участников|member price|members price|members' price|for members|club price|clubcard price",
    ),
    (
        Meaning::UnitPrice,
        "هر کیلو*|قیمت هر کیلو*|کیلویی|قیمت کیلویی|هر لیتر|قیمت هر لیتر|هر گرم|قیمت هر گرم|هر متر|قیمت هر متر*|قیمت هر عدد|\
         قیمت واحد|за кг|цена за кг|за 1 кг|цена за 1 кг|за килограмм|цена за килограмм|цена за литр|per kg|price per kg|\
         price per kilo*|price per lit*|price per unit",
    ),
    (Meaning::Category, "دسته:|دسته بندی:|دسته\u{200c}بندی:|категория:|санат:|category:"),
    (
        Meaning::Substitute,
        "به جای این|بجای این|جایگزین*|پیشنهاد ما|аналог*|вместо этого|вместо него|замена|instead|alternative*",
    ),
    (Meaning::AddOn, "قسط*|اقساط*|بیمه|рассрочк*|кредит*|бөліп төлеу|instalment*|installment*|protection plan"),
    (Meaning::OtherAmount, WITHOUT_TAX),
    (Meaning::OtherAmountAfter, WITHOUT_TAX),
    (
        Meaning::OtherAmountAfter,
        "به سبد|دیگر تا|مانده تا|до бесплатной|more to get|more for free|to cart and get|پیش پرداخت|پیش\u{200c}پرداخت|\
         برای اعضا*|for members|تخفیف|سود|به نفع شما|به بالا|و بیشتر|تا ارسال|صرفه*|هدیه|اعتبار|or more|and over|away from|в подарок|در ماه|ماهانه|в месяц|мес|скидк*|бонус*|айына|ай|off|per month|a month|month*|shipping|delivery|\
         postage|pro monat|mtl|versand*|par mois|mois|al mes|mes|mês|al mese|mese|miesi*|lună|luna",
    ),
    (
        Meaning::Sku,
        "شناسه محصول|شناسه کالا|کد محصول|کد کالا|کد کالا در انبار|کد انبار|کد فنی|کد مرجع|مرجع:|артикул|арт|\
         код товара|код продукта|id товара|номер товара|каталожный номер|номенклатурный номер|кат. номер|тауар коды|\
         тауардың коды|артикулы|код товару|sku|item number|item no|item #|item code|product code|product number|\
         product no|product id|article number|article no|art. no|art.no|stock code|catalogue number|cat no|artikelnummer|artikel-nr*|artikelnr|art.-nr|art.nr|art. nr|art-nr|bestellnummer|produktnummer|\
         référence|réf|ref|reference|code article|code produit|referencia|referência|código del producto|\
         código de producto|código do produto|cód|codice articolo|codice prodotto|cod. art|cod produs|kod produktu|\
         nr katalogowy|kód produktu|kód zboží|kód tovaru|katalogové číslo|cikkszám|šifra*|šifra artikla|\
         šifra proizvoda|šifra izdelka|ürün kodu|stok kodu|varenummer|varenr|tuotenumero|tuotekoodi|κωδικός*|\
         رمز المنتج|מק\"ט|mã sản phẩm|商品编号|商品編號|货号|商品番号|品番|상품코드",
    ),
    (
        Meaning::Availability,
        "موجودی|وضعیت|наличие|доступность|остаток|наявність|қолжетімділігі|availability|stock|verfügbarkeit|\
         disponibilité|disponibilidad|disponibilidade|disponibilità|dostępność|dostupnost*",
    ),
    (Meaning::Code, "شناسه|کد|код|коды:|code|código|codice|cod|kod|kód|koda|indeks|id:"),
    (Meaning::Model, "model|style"),
    (Meaning::PartNumber, "پارت نامبر|شماره فنی|شماره قطعه|партномер|код производителя|mpn|part number|part no"),
    (Meaning::OpenCartModel, "مدل|مدل کالا|модель"),
    (Meaning::Gtin, "بارکد|شابک|штрихкод|штрих-код|ean|ean13|ean-13|gtin|upc|isbn|isbn-13|barcode"),
    (Meaning::Brand, "برند|бренд|производитель|өндіруші|виробник|brand|manufacturer|marke|hersteller|marque|marca"),
    (
        Meaning::Related,
        "محصولات مرتبط|محصول مرتبط|محصولات مشابه|کالاهای مشابه|کالاهای مرتبط|محصولات پیشنهادی|похожие|\
         сопутствующие|с этим товаром|рекомендуем*|вы смотрели|ұқсас|схожі|related|similar|you may also|\
         you might also|customers also|customers who|recently viewed|recommended|ähnliche|produits similaires|\
         vous aimerez|productos relacionados|productos similares|produtos relacionados|prodotti correlati|\
         prodotti simili|podobn*|benzer",
    ),
    (
        Meaning::Sorting,
        "مرتب سازی|مرتب\u{200c}سازی|сортиров*|сұрыптау|сортуван*|sort by|sortieren|trier par|ordenar por|\
         ordina per|sortuj",
    ),
    (
        Meaning::Section,
        "مشخصات|ویژگی*|توضیحات|نظرات|دیدگاه*|نقد و بررسی|پرسش*|معرفی محصول|جزئیات|جزییات|صفحه محصول|تک محصول|\
         دسته بندی*|دسته\u{200c}بندی*|فروشنده*|اشتراک گذاری|صفحه اصلی|характеристики|описание|отзывы|сипаттама*|\
         пікірлер|description|specifications|reviews|product details|product page|single product",
    ),
    (Meaning::Specifications, "مشخصات|ویژگی*|характеристики|сипаттама*|specifications|technical data"),
    (Meaning::Shop, "فروشگاه*|قالب فروشگاه*|магазин|интернет-магазин|дүкен*|online shop|online store"),
    (Meaning::NamePart, "مدل|طرح|ظرفیت|حجم|سایز|بسته|گرمی|لیتری|عددی|اینچ*|модель"),
    (
        Meaning::Buying,
        "تعداد|انتخاب رنگ|انتخاب سایز|علاقه مندی*|علاقه\u{200c}مندی*|количество|в избранное|саны|quantity|qty|\
         select size|select a size|size guide|size chart|add to wishlist|add to wish list|write a review",
    ),
    (
        Meaning::Editorial,
        "نویسنده|زمان مطالعه|تاریخ انتشار|ادامه مطلب|время чтения|опубликовано|min read|minute read|written by|\
         posted by|posted on|published|last updated|table of contents|affiliate|replies|reply",
    ),
    (
        Meaning::Nothing,
        "رنگ های موجود|رنگ\u{200c}های موجود|کالاهای موجود|تخفیف ویژه|ارسال فوری|ارسال سریع|گارانتی اصالت|کد تخفیف|\
         کد پستی|کد امنیتی|sold by|sold in|sold as|sold separately|back in stock|promo code|discount code|\
         zip code|postal code|código postal|price match|купить в кредит|заказать звонок|заказать обратный|\
         самовывоз недоступен|самовывоз не доступен|қолжетімді баға*|once in stock|when in stock",
    ),
];
