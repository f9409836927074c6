import { languageAt, pageLanguage } from '../clean-html/language.ts'
import { webUrl } from '../clean-html/options.ts'
import { withoutCredentials } from '../page/credentials.ts'
import type { Page } from '../page/page.ts'
import type { SegmentedPage } from '../segment/blocks.ts'
import { findByline } from './byline.ts'
import { findDate } from './dates.ts'
import { namesIn } from './names.ts'
import { type Metas, metasOf, statedText } from './stated.ts'
import { findTitle } from './title.ts'

/** What a page says of itself. Null or empty where it does not. */
export interface Metadata {
  title: string
  authors: string[]
  /** Of publication, in ISO 8601: a day, with the time and zone if the page states them. */
  date: string | null
  /** A BCP 47 tag. */
  language: string | null
  /** The site's name. */
  site: string | null
  description: string | null
  /** The address of the picture that stands for the page. */
  image: string | null
}

const SCHOLARLY_AUTHORS = ['citation_author', 'dc.creator']
const AUTHORS = ['author', 'article:author', 'parsely-author', 'sailthru.author', 'byl']
const DATES = [
  'article:published_time',
  'og:article:published_time',
  'og:published_time',
  'citation_publication_date',
  'citation_date',
  'datepublished',
  'dc.date.issued',
  'dc.issued',
  'parsely-pub-date',
  'sailthru.date',
  'pubdate',
  'publishdate',
  'publish-date',
  'publish_date',
  'dc.created',
  'dc.date',
  'date',
]

const orNull = (text?: string): string | null => (text ? withoutCredentials(text) : null)

function languageOf(page: Page, metas: Metas): string | undefined {
  const stated = [page.linkedData?.language, ...metas('content-language', 'og:locale', 'dc.language').flat()]
  const checked = (lang = ''): string | undefined =>
    languageAt({ ...page.nodes[0], attrs: { lang } }, { dir: 'ltr' }).lang
  return pageLanguage(page).lang ?? stated.map(checked).find(Boolean)
}

/** The words of its host that may be the site's name. */
function hostNames(address = ''): string[] {
  const host = /^https?:\/\/(?:www\.)?([^/:?#]+)/.exec(address)?.[1] ?? ''
  return [host, ...host.split('.').slice(0, -1)].filter(({ length }) => length > 3)
}

export function pageMetadata(segmented: SegmentedPage): Metadata {
  const { page } = segmented
  const linked = page.linkedData ?? {}
  const metas = metasOf(page)
  const first = (...names: string[]): string | undefined => metas(...names)[0]?.[0]
  const language = languageOf(page, metas)
  const site = first('og:site_name') || statedText(linked.site) || first('application-name', 'citation_journal_title')
  const { title, block } = findTitle(
    segmented,
    [statedText(linked.headline), first('citation_title', 'og:title', 'twitter:title') ?? '', page.title],
    [site ?? '', ...hostNames(page.url || first('og:url'))],
  )
  const byline = findByline(segmented, block, language)

  const credits = [
    ...metas(...SCHOLARLY_AUTHORS).map(namesIn),
    namesIn(linked.authors?.map(statedText) ?? []),
    byline.credited,
    ...metas(...AUTHORS).map(namesIn),
    byline.marked,
  ].filter(({ length }) => length > 0)
  const best =
    credits.find((names) => names.some((name) => name.toLowerCase() !== site?.toLowerCase())) ?? credits[0] ?? []
  // Many templates have room for one author, where the byline names them all.
  const isFuller = byline.credited.length > best.length && best.every((name) => byline.credited.includes(name))
  // Or they state the account that posted the text.
  const isOther =
    byline.credited[0]?.includes(' ') && !best.some((name) => byline.credited.join().includes(name.split(' ')[0]))
  const stated = [linked.published ?? '', ...metas(...DATES).flat()].flatMap(
    (text) => findDate(text.trim(), language)?.date ?? [],
  )
  // The day that readers see is in the publisher's zone, and a stated time may not be.
  const { published, updated } = byline
  const agreeing = stated.find((each) => published && each.startsWith(published.slice(0, 10)))
  const date = agreeing ?? published ?? stated[0]
  const image = webUrl(page, first('og:image', 'og:image:url', 'twitter:image') ?? linked.image)
  return {
    title: withoutCredentials(title),
    authors: isFuller || isOther ? byline.credited : best,
    date: date ?? updated ?? null,
    language: language ?? null,
    site: orNull(site),
    description: orNull(
      first('og:description', 'description', 'twitter:description') ?? statedText(linked.description),
    ),
    image: orNull(image),
  }
}
