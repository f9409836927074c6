import type { PageNode } from '../../page/page.ts'

interface MarkupCue {
  /** Completes "It lies in …". */
  place: string
  /** Tested on the words of class, id and their like, joined by single spaces and with a space at each end. */
  words?: RegExp
  /** Element names and ARIA roles. */
  tags?: string
}

/** What authors call the parts of their pages. */
const MARKUP_CUES = {
  ad: {
    place: 'something named as an advertisement',
    words:
      / (ads?|adv|dfp|gpt|gam|mpu|mrec|pub|oas|paid|partner content|native ad) |advert|sponsor|adsense|adsby|adslot|adunit|adbox|adwrap|adcontainer|adspace|adzone|adblock |adbanner|bannerad|googlead| (top|side|text|header|footer)ads? |leaderboard|skyscraper|billboard|taboola|outbrain|revcontent|mgid|zergnet|dianomi|adthrive|mediavine|ezoic|carbonads|criteo|affiliate|promoted|werbung|anzeige |publicid|publicite|pubblicit|reklam|guanggao/,
  },
  promotion: {
    place: 'something named as a promotion',
    words:
      /promo| cta |call to action|upsell|campaign|marketing|announcement| offers? | deals? |donat|paywall|partners? /,
  },
  action: { place: 'something named as a button', words: / (btn|button|cta) / },
  banner: { place: 'something named as a banner', words: /banner| bnr / },
  related: {
    place: 'something named as related items',
    words:
      /related|recomm?end|similar|recirc|suggested|more ?(stories|from|articles|posts|news|like|on |in )|read ?next|up next|also ?(like|read|bought|viewed)|see ?also|you ?m(ay|ight)|other ?(posts|articles|news|stories|products|jobs)|recently ?viewed|cross ?sell|upsells|yarpp| (crp|recs|reco) |further reading|relacionad|verwandt/,
  },
  popular: {
    place: 'something named as popular or recent items',
    words:
      /popular|trending|most ?(read|viewed|shared)|(recent|latest|top|hot) ?(posts?|articles?|news|stories|entries|topics|questions)| hot /,
  },
  neighbour: {
    place: 'something named as the previous or next item',
    words:
      /(prev|previous|next) ?(post|article|story|entry|next)|(post|article|entry) ?(nav|prev|next)|nav (previous|next)|adjacent/,
  },
  tags: { place: 'something named as tags', words: / (tags|taglist|tag list|topics|keywords|post tag|cat links) / },
  menu: { place: 'something named as a menu', words: /nav(?!y)|menu|toolbar|topbar| tabs / },
  header: { place: 'something named as a header', words: /header|masthead| (head|hd|hdr|top bar) / },
  footer: { place: 'something named as a footer', words: /footer|colophon|copyright| (foot|ft|ftr|legal|site info) / },
  trail: {
    place: 'something named as breadcrumbs, paging or a table of contents',
    words: /crumb|paginat|pager|paging|page ?numbers| toc |table ?of ?contents|skip |back ?to ?top/,
  },
  logo: { place: 'something named as a logo', words: /logo|branding/ },
  share: {
    place: 'something named as sharing or social links',
    words: /shar(e|ing)|social|follow |addthis|addtoany|facebook|twitter/,
  },
  consent: {
    place: 'something named as a cookie notice',
    words: /cookie|consent|gdpr|onetrust|ccpa|privacy (pref|banner|center)| (cky|cmplz|ot|cli|osano) /,
  },
  sidebar: {
    place: 'something named as a side column',
    words: /side ?(bar|col|panel)|aside| (rail|side|secondary|rightcol|leftcol) |(right|left) col/,
  },
  widget: { place: 'something named as a widget', words: /(?<!elementor) widget/ },
  main: { place: 'something named as the main part', words: / (main|content|primary|maincontent) / },
  body: {
    place: 'something named as the body of a text',
    words:
      /(article|post|entry|story|blog|news|message|comment|page|rich|body) ?(body|content|text)|markdown|wysiwyg| (prose|rte|cooked|richtext) |description|text editor/,
  },
  post: {
    place: 'something named as a post or article',
    words: / (post|article|entry|hentry|story|answer|question|message) /,
  },
  comments: { place: 'something named as comments', words: /comment|disqus| (respond|replies|discussion) |kommentar/ },
  reviews: { place: 'something named as reviews', words: /(?<!p)review|testimonial|rating/ },
  byline: {
    place: 'something named as an author or date line',
    words: /author|byline| (meta|bio|date|time|timestamp|posted|published|signature|avatar|user|username|profile) /,
  },
  entry: {
    place: 'something named as a search, login or sign-up',
    words: /search(?! ?result)|log ?in |sign ?(in|up) |newsletter|subscri|optin|mailchimp| (form|poll|mc) /,
  },
  filter: {
    place: 'something named as filters or buying controls',
    words: /filter|facet|refine| sort|quantity| qty |add ?to ?(cart|bag|basket)|swatch|buy ?box/,
  },
  card: {
    place: 'something named as a teaser or product',
    words: / (cards?|teasers?|tiles?|products?|results?|listing|excerpt|thumb|thumbnail) /,
  },
  carousel: { place: 'something named as a carousel', words: /carousel|slider|swiper|slick|splide|flickity| owl / },
  popup: {
    place: 'something named as a pop-up',
    words: /modal|popup|pop up|dialog|drawer|dropdown|flyout|tooltip|offcanvas|overlay|popover/,
    tags: 'dialog',
  },
  hidden: {
    place: 'something named as hidden',
    words:
      /(?<!overflow|overflow x|overflow y) hidden | (hide|sr only|screen reader|d none|visuallyhidden|mobile|noprint) /,
  },
  caption: { place: 'a caption', words: /caption|credit/, tags: 'figcaption caption' },
  questions: { place: 'something named as questions and answers', words: /faq|accordion/, tags: 'details' },
} satisfies Record<string, MarkupCue>

const TAG_CUES = {
  navTag: { place: 'a navigation landmark', tags: 'nav navigation menubar menu tablist' },
  headerTag: { place: 'a header landmark', tags: 'header banner' },
  footerTag: { place: 'a footer landmark', tags: 'footer contentinfo' },
  asideTag: { place: 'an aside', tags: 'aside complementary' },
  mainTag: { place: 'the main landmark', tags: 'main' },
  articleTag: { place: 'an article element', tags: 'article' },
  formTag: { place: 'a form element', tags: 'form search fieldset' },
  listTag: { place: 'a list item', tags: 'li dd dt listitem' },
  tableTag: { place: 'a table', tags: 'table' },
  figureTag: { place: 'a figure', tags: 'figure' },
  quoteTag: { place: 'a quotation or code', tags: 'blockquote pre' },
  paragraphTag: { place: 'a paragraph', tags: 'p' },
  labelTag: { place: 'the label of a control', tags: 'label legend checkbox radio option combobox listbox' },
  buttonTag: { place: 'a button', tags: 'button' },
  noscriptTag: { place: 'a stand-in for scripts', tags: 'noscript' },
} satisfies Record<string, MarkupCue>

export type Cue = keyof typeof MARKUP_CUES | keyof typeof TAG_CUES

export const CUES: [Cue, MarkupCue][] = Object.entries({ ...MARKUP_CUES, ...TAG_CUES }) as [Cue, MarkupCue][]

export const CUE_INDEX = Object.fromEntries(CUES.map(([cue], index) => [cue, index])) as Record<Cue, number>

const BY_TAG = new Map<string, number[]>()
for (const [index, [, { tags }]] of CUES.entries())
  for (const tag of tags?.split(' ') ?? []) BY_TAG.set(tag, [...(BY_TAG.get(tag) ?? []), index])

const BY_RELATION = new Map([
  ['tag', [CUE_INDEX.tags]],
  ['category tag', [CUE_INDEX.tags]],
  ['prev', [CUE_INDEX.neighbour]],
  ['next', [CUE_INDEX.neighbour]],
  ['home', [CUE_INDEX.logo]],
  ['author', [CUE_INDEX.byline]],
])

const NAMING_ATTRIBUTES = new Set(
  'class id itemprop data-testid data-test data-test-id data-component data-module data-widget data-type data-automation data-at data-comp data-qa'.split(
    ' ',
  ),
)
const LONGEST_NAME = 80
const MOST_REMEMBERED = 50_000
/** A class that states a fact about something else: `has-sidebar`, `no-ads`, or a blog post's `tag-advertising`. */
const ASIDE =
  /^(has|no|with|without|tag|category|is-not)[-_](?!list|links|cloud)|[-_](has|no|with|without)[-_]|ad-?free|[:[]/
const ANY_WORDS = new RegExp(CUES.flatMap(([, { words }]) => words?.source ?? []).join('|'))
const NONE: number[] = []
const remembered = new Map<string, number[]>()

function cuesOfName(name: string): number[] {
  let cues = remembered.get(name)
  if (cues) return cues
  cues = NONE
  if (name.length <= LONGEST_NAME && !ASIDE.test(name)) {
    const spaced = name.replace(/([a-z])([A-Z])/g, '$1 $2').toLowerCase()
    const words = ` ${spaced} `.replace(/[^a-z]+/g, ' ')
    if (ANY_WORDS.test(words)) cues = CUES.flatMap(([, cue], index) => (cue.words?.test(words) ? index : []))
  }
  if (remembered.size >= MOST_REMEMBERED) remembered.clear()
  // A slice of the page's text would keep the whole page in memory, so the key is a copy.
  if (name.length <= LONGEST_NAME) remembered.set(` ${name}`.slice(1), cues)
  return cues
}

/** A reader of the cues on an element, as places in `CUES`. It remembers the attribute values of one page. */
export function cueReader(): (node: PageNode) => number[] {
  const byValue = new Map<string, number[]>()
  const ofValue = (value: string): number[] => {
    let cues = byValue.get(value)
    if (!cues) {
      cues = NONE
      for (const name of value.split(' ')) cues = joined(cues, cuesOfName(name))
      byValue.set(value, cues)
    }
    return cues
  }
  return ({ tag, attrs }) => {
    let cues = BY_TAG.get(tag) ?? (tag.includes('-') ? cuesOfName(tag) : NONE)
    for (const name in attrs) {
      const value = attrs[name]
      if (NAMING_ATTRIBUTES.has(name)) cues = joined(cues, ofValue(value))
      else if (name === 'rel') cues = joined(cues, BY_RELATION.get(value) ?? NONE)
      else if (tag === 'iframe' && (name === 'title' || name === 'name')) cues = joined(cues, cuesOfName(value))
      else if (name === 'role') cues = joined(cues, BY_TAG.get(value) ?? NONE)
      else if (name === 'aria-label' && tag !== 'a' && value.length < 30) cues = joined(cues, cuesOfName(value))
      else if (name.startsWith('data-ad-') || name === 'data-google-query-id') cues = joined(cues, [CUE_INDEX.ad])
      else if (name === 'aria-hidden' && value === 'true') cues = joined(cues, [CUE_INDEX.hidden])
    }
    return cues
  }
}

function joined(a: number[], b: number[]): number[] {
  if (!b.length) return a
  return a.length ? a.concat(b.filter((cue) => !a.includes(cue))) : b
}
