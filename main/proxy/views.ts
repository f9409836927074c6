import { type Language, languageAttrs } from '../../engine/clean-html/language.ts'
import type { Picture } from '../../engine/clean-html/options.ts'
import { type CleanNode, element } from '../../engine/clean-html/tree.ts'
import type { UserError } from '../../engine/errors.ts'
import type { Device } from '../../engine/handheld/devices.ts'
import { contentPictures, reducePage } from '../../engine/handheld/reduce.ts'
import { OUR_LANGUAGE, ourLine, type ReducedPage } from '../../engine/handheld/reduced-page.ts'
import { searchForms } from '../../engine/handheld/search-forms.ts'
import type { Role } from '../../engine/scheme/paper-scheme.ts'
import { destinationsOf, type Hpt, holdingOf, nameOf } from '../../engine/webs/hpt.ts'
import { judge } from '../../engine/webs/judged.ts'
import { retrieve, retrieveArticle } from '../../engine/webs/retrieve.ts'
import { type EntryPoint, nextTemplate, type PersonalWeb, resolveAddress } from '../../engine/webs/web.ts'
import { joinedStory } from './joined-story.ts'
import type { Copy } from './library.ts'
import {
  blocksUnder,
  interestIn,
  isUnread,
  type Listing,
  listingsUnder,
  listPageBehind,
  type ReadPage,
  type Target,
  type WebLink,
} from './listings.ts'
import { foundPdf, originalOf, pdfLink, pdfPage } from './originals.ts'
import { outageOf } from './outages.ts'
import { resultsPage, signedForms } from './search.ts'

/** What the pages of one entry point need, whether they are served, previewed or exported. */
export interface Setting {
  web: PersonalWeb
  read: ReadPage
  pictures(copy: Copy, nodes: number[]): Promise<Map<number, Picture>>
  /** Undefined leaves the link's text alone. */
  hrefOf(link: WebLink): string | undefined
  /** Signs a search form. Absent where nothing could answer one, as in an export. */
  formHrefOf?(form: Target): string | undefined
  /** The page's own link, by which a reader has its sites asked again. Absent in an export too. */
  self?: string
}

/** A shorter block is kept as a byline or a cell even where the longest segment leaves it out. */
const SHORTEST_ELIMINATED = 40

export function entriesByInterest({ entryPoints }: PersonalWeb): EntryPoint[] {
  const interest = ({ templates }: EntryPoint): number =>
    templates.flatMap(destinationsOf).reduce((sum, destination) => sum + interestIn(destination), 0)
  return entryPoints.toSorted((a, b) => interest(b) - interest(a))
}

export function plainPage(title: string, body: CleanNode[], exits: ReducedPage['exits'] = []): ReducedPage {
  return { title, language: OUR_LANGUAGE, body: [element('h1', [title]), ...body], folds: [], exits }
}

function linkList(links: { label: string; href?: string }[]): CleanNode {
  return element(
    'ul',
    links.map(({ label, href }) => element('li', [href ? element('a', [label], { href }) : label])),
  )
}

export function homePage(web: PersonalWeb, hrefOf: (entry: EntryPoint) => string): ReducedPage {
  const links = entriesByInterest(web).map((entry) => ({ label: entry.title, href: hrefOf(entry) }))
  const empty = element('p', ['No sites yet. Record some browsing in Pagewalk, or follow a region of a page.'])
  return plainPage(web.name, [links.length > 0 ? linkList(links) : empty])
}

export function devicesPage(devices: Device[]): ReducedPage {
  const links = devices.map(({ id, name, width, height }) => ({
    label: `${name}, ${width}×${height}`,
    href: `../${id}/`,
  }))
  return plainPage('Screen size', [linkList(links)], [{ label: 'Today', href: './' }])
}

export function tryAgain(href: string): CleanNode {
  return element('a', ['Try again'], { href })
}

/** In place of the page at `self`, which could not be had. */
export function outagePage(error: UserError, self: string, exits: ReducedPage['exits']): ReducedPage {
  const { title, lines, mayPass } = outageOf(error)
  const body = [...lines, ...(mayPass ? [tryAgain(self)] : [])].map((line) => element('p', [line]))
  return plainPage(title, body, exits)
}

function notice(language: Language, text: string, again?: string): CleanNode {
  return ourLine(language, [element('i', [text]), ...(again ? [' ', tryAgain(again)] : [])])
}

function staleNotice(language: Language, since: Date | undefined, again?: string): CleanNode[] {
  const time = since?.toISOString().slice(0, 16).replace('T', ' ')
  return time ? [notice(language, `The site is not answering. This copy is from ${time} UTC.`, again)] : []
}

export function titleOfListing({ via, name }: Listing): string {
  return [via?.text, name].filter(Boolean).join(': ')
}

export function listingsPage(
  title: string,
  listings: Listing[],
  setting: Pick<Setting, 'hrefOf' | 'formHrefOf' | 'self'>,
): ReducedPage {
  const anchor = (link: WebLink, text = link.text || 'Open'): CleanNode => {
    const href = pdfLink(link.url) ?? setting.hrefOf(link)
    return href ? element('a', [text], { href }) : text
  }
  const item = (link: WebLink): CleanNode =>
    element('li', [...(link.context ? [`${link.context} `] : []), anchor(link)])
  const language = listings.find((listing) => listing.language)?.language ?? OUR_LANGUAGE
  const body = listings.flatMap((listing, at): CleanNode[] => {
    const { via, links, problem, staleSince, dynamic } = listing
    const name = titleOfListing(listing) || (dynamic || at === 0 ? '' : 'More')
    const attrs = languageAttrs(listing.language ?? language, language)
    const again = isUnread(listing) ? setting.self : undefined
    return [
      ...(name ? [element('h2', [via ? anchor(via, name) : name], attrs)] : []),
      ...(staleSince?.getTime() === listings[at - 1]?.staleSince?.getTime()
        ? []
        : staleNotice(language, staleSince, setting.self)),
      ...(problem
        ? [notice(language, links.length > 0 ? `${problem} These links are only a guess:` : problem, again)]
        : []),
      ...(links.length > 0 ? [element('ul', links.map(item), attrs)] : []),
      ...(listing.text?.body ?? []),
      ...signedForms(listing.forms ?? [], setting),
      ...(listing.formAt
        ? [ourLine(language, [element('a', ['Use this form at its site'], { href: originalOf(listing.formAt).href })])]
        : []),
    ]
  })
  const empty = notice(language, 'Nothing is followed on this site at present.')
  return { ...plainPage(title, body.length > 0 ? body : [empty]), language }
}

/** Content by CategoryRank, less what the template eliminates. A person's label stands either way. */
function storyRoles(copy: Copy, hpt: Hpt | undefined): Role[] {
  const { segmented, roles, labelled } = copy
  const { contentScore } = judge(segmented, copy)
  const pointed = hpt && destinationsOf(hpt).some((destination) => holdingOf(destination) === 'text')
  const chosen = pointed
    ? retrieve(hpt, segmented.page, { contentScore }).flatMap((one) => (one.holds === 'links' ? [] : one.nodes))
    : []
  const kept = blocksUnder(copy, chosen.length > 0 ? chosen : retrieveArticle(segmented.page, hpt, contentScore).nodes)
  return segmented.blocks.map(({ id, text, element }) => {
    const spared = text.length < SHORTEST_ELIMINATED || segmented.page.nodes[element].tag === 'h1' || kept.size === 0
    const isContent = labelled.has(id) || (spared && chosen.length === 0) ? roles[id] === 'content' : kept.has(id)
    return isContent ? 'content' : 'related'
  })
}

/** Pure content, without links. The rest of the page is folded away, in case something was misjudged. */
async function contentOf(copy: Copy, link: Target, { web, pictures, self }: Setting): Promise<ReducedPage> {
  const source = resolveAddress(web, link.from)?.element
  const roles = storyRoles(copy, source && nextTemplate(web, source))
  const reduced = reducePage(copy.segmented, roles, {
    shown: roles.includes('content') ? ['content'] : ['related'],
    link: pdfLink,
    pictures: await pictures(copy, contentPictures(copy.segmented, roles)),
  })
  return {
    ...reduced,
    body: [...staleNotice(reduced.language, copy.staleSince, self), ...reduced.body],
    folds: reduced.folds.map(({ body }) => ({ name: 'rest', label: 'Rest of page', body })),
  }
}

/** The story behind a link, with all its pages. A static link may have been followed for the search form on its page. */
export async function storyPage(link: Target, setting: Setting): Promise<ReducedPage> {
  if (pdfLink(link.url)) return pdfPage(link.url)
  const copy = await setting.read(link.url).catch((error) => (foundPdf(error) ? undefined : Promise.reject(error)))
  if (!copy) return pdfPage(link.url)
  const story = await joinedStory(copy, setting.read, (page) => contentOf(page, link, setting))
  const isStatic = resolveAddress(setting.web, link.from)?.element.kind === 'static'
  const forms = isStatic ? signedForms(searchForms(copy.segmented.page), setting) : []
  return { ...story, body: story.body.toSpliced(1, 0, ...forms), exits: [originalOf(link.url)] }
}

/** What a link leads to: links or content if it is static, and pure content if it is dynamic. */
export async function linkedPage(link: Target, setting: Setting): Promise<ReducedPage> {
  if (link.kind === 'results') return resultsPage(link.url, setting)
  const source = resolveAddress(setting.web, link.from)?.element
  const hpt = source && listPageBehind(setting.web, source)
  if (!hpt) return storyPage(link, setting)
  return listingsPage(nameOf(source), await listingsUnder(setting.web, hpt, link.url, setting.read), setting)
}
