interface Phrase {
  /** Completes "It says something like …". */
  example: string
  /** Tested on lower-case text. */
  pattern: RegExp
  /** Longer text is prose that merely uses the words. */
  longest: number
}

const any = (...alternatives: string[]): string => `(?:${alternatives.join('|')})`
const starts = (...alternatives: string[]): string => `^${any(...alternatives)}`
const whole = (...alternatives: string[]): string => `^${any(...alternatives)}[\\s:：.…›»>→-]*$`
const phrase = (example: string, longest: number, ...alternatives: string[]): Phrase => ({
  example,
  longest,
  pattern: new RegExp(alternatives.join('|')),
})

/** What headings, captions and buttons say, in the web's main languages. */
export const PHRASES = {
  related: phrase(
    '“Related stories” or “You may also like”',
    70,
    starts(
      'related|similar |suggested|recommend(?:ed|ations)(?:$| for you| (?:articles|stories|posts|reading|content|products|items|videos))|we (?:also )?recommend',
      'more (?:from|on|in|like|stories|articles|news|posts|to |by |great|videos|reviews|recipes|coverage|products|items|jobs)',
      'other (?:\\S+ ){0,2}(?:posts|articles|news|stories|videos|topics|questions|threads|jobs|products|items|recipes|listings|models)',
      '(?:read|see) (?:also|next)|also (?:read|see|on|in|available|consider)|further reading|up next|what to read|(?:keep|continue) (?:reading|exploring)$|in case you missed|recently viewed|(?:explore|discover) (?:more|similar|related)',
      '(?:customers|people|shoppers|readers|others) (?:who|also|ultimately)|(?:frequently|often) (?:bought|purchased|viewed)|compare (?:with |to )?similar|(?:complete|shop) (?:the|your) look|goes (?:well )?with|pairs? (?:well|it) with|alternatives?$|(?:alternat\\w+|compatible|associated) (?:products|items|parts)|(?:inspired by|based on) your',
      'mehr (?:zum|zu |aus|von|artikel)|ähnliche|verwandte|weitere (?:artikel|beiträge|meldungen|nachrichten|themen|produkte)|lesen sie auch|auch interessant|kunden kauften|passend dazu',
      '[àa] lire (?:aussi|également)|lire aussi|voir aussi|sur le même|(?:articles?|produits) (?:liés|similaires|connexes|associés)|vous aimerez|dans la même',
      'más noticias|otras noticias|(?:lee|ver) también|(?:leia|veja) (?:também|mais)|outras notícias|leggi anche|(?:ti )?potrebbe(?:ro)? (?:anche )?interessar',
      'gerelateerd|lees ook|zobacz (?:też|także|również)|podobne|czytaj (?:też|także)|související|läs (?:också|även)|relatera|ilgili|benzer|baca juga|tin liên quan|bài viết liên quan',
      'читайте (?:также|також)|похожие|смотрите также|по теме|другие (?:новости|статьи|материалы)|схожі|інші новини|σχετικ|διαβάστε',
    ),
    'you(?:.ll| will| may| might| could)? (?:also (?:like|love|enjoy|be|want|need)|(?:like|be interested)\\b.{0,6}$)|könnte (?:sie|dich|ihnen) .*(?:interessieren|gefallen)|relacionad[oa]s|(?:puede|podría) interesar|correlati|terkait',
    '^.{0,6}(?:相关|相關|猜你喜欢|延伸阅读|延伸閱讀|推荐阅读|関連|あわせて読|こちらも|관련)|ذات صلة|اقرأ أيض|مطالب مرتبط|संबंधित|ที่เกี่ยวข้อง',
  ),
  popular: phrase(
    '“Most read” or “Latest posts”',
    45,
    starts(
      'popular|trending|recommend|most (?:read|popular|viewed|shared|recent|commented|watched)|best.?sellers',
      '(?:latest|recent|top|featured|hot|new|newest|breaking) (?:\\S+ ){0,2}(?:posts|articles|news|stories|headlines|videos|topics|questions|threads|discussions|conversations|entries|jobs|recipes|reviews|picks|blogs?|content)',
      'don.t miss$|editor.?s.? (?:picks?|choice)|must.reads?|the latest|latest$|featured$|from (?:the|our) blog',
      'meistgelesen|neueste beiträge|empfehlungen|beliebte|articles récents|les plus (?:lus|consultés)|lo más (?:leído|visto)|más leíd|últimas not[ií]cias|entradas recientes|mais lid|i più letti|ultime notizie|articoli recenti',
      'meest gelezen|polecane|популярн|рекоменду|последние (?:новости|статьи)|останні новини',
    ),
    '^.{0,6}(?:推荐|推薦|热门|熱門|热榜|热点|排行|最新文章|おすすめ|オススメ|人気|ランキング|新着記事|추천|인기|많이 본)|الأكثر قراءة',
  ),
  pointer: phrase(
    '“Read also:” or “Next article”',
    220,
    starts(
      '(?:related|read|read (?:more|also|next)|also read|see also|see more|more|watch|recommended|don.t miss|check out|lire aussi|lesen sie auch|leia também|leggi anche|baca juga|читайте также)(?: \\w+)? ?[:|：]',
      '[«‹←< ]*(?:previous|next|prev|older|newer) (?:post|article|story|entry)|(?:previous|next) ?:|(?:vorheriger|nächster) (?:artikel|beitrag)|article (?:précédent|suivant)|上一篇|下一篇|前の記事|次の記事|이전 ?글|다음 ?글',
    ),
  ),
  tags: phrase(
    '“Tags” or “Filed under”',
    160,
    starts(
      '(?:tags?|topics|keywords|schlagw\\S+|etiquetas|mots-clés|теги|метки|标签|タグ) ?(?:[:：]|$)|tagged|filed under|posted in|more about$',
    ),
  ),
  ad: phrase(
    '“Advertisement” or “Sponsored”',
    50,
    `^[\\s(\\[–—-]*${any('ads?|advertisements?|advert|anzeigen?|werbung|publicité|publicidad|publicidade|pubblicità|advertentie|reklama?|annons|annonse|mainos|iklan|реклама|διαφήμιση|广告|廣告|推广|広告|pr|광고|إعلان|विज्ञापन|โฆษณา|quảng cáo')}[\\s:)\\]–—-]*$`,
    starts(
      '(?:sponsor(?:ed|s)?|promoted)(?:$| ?[:|·]| (?:by|links?|content|stor|results?|posts?|products?|listings?|ad|message|offers?|topics|videos?|search))|paid (?:content|post|for|partner)|partner (?:content|offers)|from our (?:partners|sponsors|advertisers)|our sponsors|ads? (?:by|from|feedback)|presented by|brought to you|around the web|from the web|advertisement|advertiser content|report (?:this )?ad|remove ads|(?:story|article) continues',
      'gesponsert|sponsoris|contenus? sponsoris|patrocin|contenido patrocin|sponsorizzat|gesponsord|спонсор|на правах рекламы|スポンサー|赞助|贊助|스폰서',
    ),
    'by (?:taboola|outbrain|revcontent|zergnet|mgid|dianomi)',
  ),
  offer: phrase(
    '“20% off” or “Get the app”',
    200,
    '\\d ?% off|[$£€]\\d+ off|free (?:trial|shipping|delivery|issue)|(?:try|start|join|started) (?:it |now |today )?(?:for )?free|(?:get|download|on) (?:the|our) (?:free |mobile )?app|(?:shop|buy|order|subscribe|join|donate|apply|upgrade|download|book|register) (?:now|today)|save (?:up to|[$£€]?\\d)|limited.time|(?:use|with|promo) code|special offer|(?:view|see|shop) (?:the |all )?deals?|become a (?:member|subscriber|supporter)|support (?:us|our)|(?:book|get|request|schedule) an? (?:free )?(?:demo|quote)|^get started|(?:create|get|start) (?:a|your) free|jetzt (?:kaufen|testen|bestellen|abonnieren)|abonnez-vous|suscríbete|скидк|下载 ?app|立即(?:购买|下载)',
  ),
  navigation: phrase(
    '“Home”, “Contact” or “Privacy”',
    40,
    starts('you are here|sie sind hier|vous êtes ici|当前位置|您的位置|home ?[>»›/]'),
    whole(
      'home|about(?: us)?|contact(?: us)?|help|faqs?|careers|jobs|blog|news|menu|site ?map|press|support|advertise.*|privacy.*|terms.*|legal.*|accessibility|cookies?.*|(?:log|sign) ?(?:in|up|out)|register|(?:my )?account|cart|skip to.*|back to.*|next|previous|prev|categories|archives?|quick links|resources|company|(?:table of )?contents|on this page|rss',
      'startseite|impressum|datenschutz.*|kontakt|über uns|accueil|mentions légales|plan du site|inicio|contacto|contato|aviso legal|mapa del sitio|contatti|chi siamo|главная|контакты|о нас|войти|首页|首頁|关于我们|联系我们|登录|注册|ホーム|お問い合わせ|サイトマップ|홈|로그인|الرئيسية|اتصل بنا',
    ),
  ),
  share: phrase(
    '“Share” or “Follow us”',
    40,
    starts(
      'share\\b|tweet|follow\\b|pin it|print$|e-?mail$|copy link|facebook|twitter|instagram|linkedin|youtube|pinterest|whatsapp|reddit|teilen|partager|compartir|compartilh|condividi|поделиться|分享|シェア|공유',
    ),
  ),
  legal: phrase(
    '“All rights reserved” or “We use cookies”',
    500,
    '©|copyright \\S*\\d|rights reserved|rechte vorbehalten|droits réservés|derechos reservados|права защищены|版权所有|powered by|uses? cookies|privacy policy|terms of (?:use|service)|affiliate (?:link|commission)|earn (?:a )?(?:small )?commission',
  ),
  consent: phrase(
    '“We use cookies”',
    1500,
    'cookie|personal (?:data|information)|your consent|opt.out|advertising partners',
  ),
  reviews: phrase(
    '“Customer reviews”',
    40,
    starts(
      '(?:\\d+ |customer |product |top |user |ratings (?:&|and) )?reviews|verified (?:buyer|purchase)|write a review|was this (?:review )?helpful|what (?:our )?\\w+ (?:are )?say|testimonials',
    ),
  ),
  details: phrase(
    '“Description” or “Specifications”',
    40,
    starts(
      '(?:product |item |key |technical )?(?:description|details|features|specifications|specs|overview|highlights)|about this|(?:frequently asked|faq)',
    ),
  ),
  buy: phrase(
    '“Add to cart”',
    30,
    starts(
      'add to (?:cart|bag|basket|trolley)|buy (?:it )?now|in den warenkorb|ajouter au panier|añadir al carrito|в корзину|加入购物车|カートに',
    ),
  ),
  sections: phrase(
    '“Categories”, “Archives” or “About us”',
    30,
    whole(
      '(?:all |popular |top |blog )?(?:categories|sections|departments)|archives?|(?:quick|useful) links|links|blogroll|navigation|menu|about(?: us| me)?|contact(?: us)?|(?:table of )?contents|on this page|in this (?:article|section)|follow us|tag cloud',
      'kategorien|archiv|inhalt|catégories|sommaire|categor[ií]as|рубрики|категории|содержание|分类|目录|カテゴリー?|アーカイブ|目次',
    ),
  ),
  entry: phrase(
    '“Search”, “Sort by” or “Newsletter”',
    90,
    starts(
      'search|submit|send\\b|go$|subscribe|sign (?:me )?up|(?:your |enter your )?(?:e-?mail|name|password|username|first name|last name|phone|website|message|answer)(?: address)? ?[*:]?$|remember me|forgot|leave a (?:reply|comment)|post (?:a |your )?(?:comment|answer)|add a comment|sort\\b|filter|refine|quantity|qty|add to (?:cart|bag|basket)|select |choose |save my name|your email address will|required',
      'suche|anmelden|absenden|passwort|recherche|envoyer|mot de passe|buscar|pesquis|enviar|contraseña|cerca|zoek|szukaj|поиск|найти|пароль|отправить|пошук|搜索|搜尋|密码|提交|検索|검색|بحث',
    ),
    'newsletter|your inbox',
  ),
  comments: phrase(
    '“Comments” or “Leave a reply”',
    90,
    starts(
      '(?:\\d+ |no |one )?(?:comments?|responses?|replies|thoughts? on|kommentare?|commentaires?|comentarios?|комментари)(?:$|\\W)|leave a (?:reply|comment)|reply$|评论|コメント',
    ),
  ),
  byline: phrase(
    '“By …” or “5 min read”',
    120,
    starts(
      'by |written by|posted |published|(?:last )?updated|about the author|author\\b|reviewed by|photo|image(?: credit)?:|credit',
    ),
    'min(?:ute)?s? read',
  ),
  more: phrase(
    '“Read more”',
    30,
    starts(
      '(?:read|learn|see|view|show|load|find out) (?:more|all)|continue reading|more\\W*$|mehr|weiterlesen|lire la suite|en savoir|leer más|ver más|подробнее|更多|もっと見る',
    ),
  ),
  price: phrase('a price', 60, '[$£€¥₹₽] ?\\d|\\d ?(?:[€₽円元]|usd|eur|zł|kr\\b|руб)'),
  date: phrase(
    'a date',
    90,
    '\\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\\.? \\d|\\d{1,2}[./-]\\d{1,2}[./-]\\d{2}|\\d \\w+ ago|\\d{4}年|\\d\\.? \\S{3,10} 20\\d\\d',
  ),
} satisfies Record<string, Phrase>

export type PhraseKind = keyof typeof PHRASES

const PHRASE_KINDS = Object.keys(PHRASES) as PhraseKind[]

export const phraseBit = (kind: PhraseKind): number => 1 << PHRASE_KINDS.indexOf(kind)

const LIST = Object.values(PHRASES)
const LONGEST = Math.max(...LIST.map(({ longest }) => longest))

/** One bit for each kind of phrase in the text. */
export function phrasesIn(text: string): number {
  if (!text || text.length > LONGEST) return 0
  const lower = text.toLowerCase()
  let bits = 0
  for (let kind = 0; kind < LIST.length; kind++)
    if (lower.length <= LIST[kind].longest && LIST[kind].pattern.test(lower)) bits |= 1 << kind
  return bits
}
