import { pageAddress } from '../address.ts'
import { linkTarget, type PageTemplate } from '../create.ts'
import { type Address, addressOf, elementsOf, type Hpt, type HptElement, splitAddress } from '../hpt.ts'
import { type Judged, withOwnLinksTrusted } from '../judged.ts'
import { nodeOfLink } from '../mark.ts'
import { storiesAround } from '../proposals.ts'
import { templateTreeOf } from '../template-tree.ts'
import { type EntryPoint, entryOf, type PersonalWeb, resolveAddress, templateById } from '../web.ts'
import { hasProse, markArticle } from './article-mark.ts'
import { primaryLink } from './equivalence.ts'
import { destinationFor } from './follow.ts'
import { decay, filterTime, noteVisit } from './interest.ts'
import { addArticle, addPage, templateAt, updateIn } from './pages.ts'
import type { Recorded } from './visit.ts'

/** A link of the page that is being left. If the page has several to one address, `occurrence` says which. */
export interface FollowedLink {
  url: string
  occurrence?: number
}

/**
 * How a page was reached: by a link; by an address that was entered or kept, which makes it an entry point; by neither,
 * as by a form, but still as a visit; or otherwise, as by going back.
 */
export type WayReached = FollowedLink | 'entered' | 'visited' | 'other'

interface Arrival {
  judged: Judged
  way: WayReached
  time: string
}

/** After this long on a page with prose, its text is a destination too. */
const READING_SECONDS = 10
/** After this long a pause, coming back to the same entry point starts a new session. */
export const SESSION_GAP_MILLISECONDS = 30 * 60_000
export const MAX_VISITS = 5000

interface Stay {
  template: number
  judged: Judged
  time: string
  visit?: string
  /** The destinations that the time here counts for, with their recency from before. */
  credited: [Address, number][]
}

const articleOf = (hpt: Hpt): HptElement | undefined => elementsOf(hpt.root).find(({ holds }) => holds === 'article')

/** Whether `nextElement` addresses lead from the one template to the other, lapsed ones included. */
function leadsTo(web: PersonalWeb, from: number, to: number): boolean {
  const reached = new Set([from])
  for (const id of reached) {
    const hpt = templateById(web, id)
    for (const { nextElement } of hpt ? elementsOf(hpt.root) : [])
      if (nextElement) reached.add(splitAddress(nextElement)[0])
  }
  return reached.has(to)
}

/** The paper's client-side module. It holds the state of one run of browsing, and alters the records that it is given. */
export class Recorder {
  private stay: Stay | undefined
  private session: { entry: number; visited: Set<Address>; time: string } | undefined
  /** So that going back to an article finds its shared template. */
  private readonly articles = new Map<string, number>()

  /** Records a page, and returns its template; undefined if it has no place in the web. Call `leave` first. */
  arrive(records: Recorded, { judged, way, time }: Arrival): Hpt | undefined {
    const { web } = records
    const from = this.stay
    this.stay = undefined
    const via = typeof way === 'object' && from ? this.destinationFollowed(web, from, way, judged.page.url) : undefined
    const made = this.templateFor(web, judged, way, via, time)
    if (!made) return undefined
    const { hpt } = made
    const entry = entryOf(web, hpt.id) as EntryPoint
    this.joinSession(web, entry, time)
    const stay: Stay = { template: hpt.id, judged, time, credited: [] }
    this.stay = stay
    if (way === 'other') return hpt

    const article = hpt.shared ? articleOf(hpt) : undefined
    const source = via && entryOf(web, via.hpt.id) === entry && !leadsTo(web, hpt.id, via.hpt.id) ? via : undefined
    if (source) {
      source.element.nextElement = addressOf(hpt, article ?? hpt.root)
      this.credit(stay, source.hpt, source.element)
    }
    if (article) this.credit(stay, hpt, article)
    const url = pageAddress(judged.page.url)
    if (hpt.shared) this.articles.set(url, hpt.id)
    stay.visit = crypto.randomUUID()
    const visit = { id: stay.visit, time, url, title: judged.page.title, template: hpt.id, seconds: 0 }
    records.visits.push(source ? { ...visit, via: addressOf(source.hpt, source.element) } : visit)
    records.visits.splice(0, records.visits.length - MAX_VISITS)
    return hpt
  }

  /** The page has changed in place, as when it loads more. */
  refresh(judged: Judged): void {
    if (this.stay) this.stay.judged = judged
  }

  /** Records the time that was spent on the present page. */
  leave({ web, visits }: Recorded, seconds: number): void {
    const { stay } = this
    const [hpt, entry] = stay ? [templateById(web, stay.template), entryOf(web, stay.template)] : []
    if (!stay?.visit || !hpt || !entry) return
    if (!hpt.shared && seconds >= READING_SECONDS) {
      const made = updateIn(entry, hpt, stay.judged, { seen: stay.time })
      const article = articleOf(made.hpt) ?? (hasProse(made, stay.judged) && markArticle(made, stay.judged, made.hpt))
      if (article) this.credit(stay, made.hpt, article)
    }
    for (const [address, recency] of stay.credited.splice(0)) {
      const element = resolveAddress(web, address)?.element
      if (element?.visits) element.timeSpent = filterTime(element.timeSpent, seconds, recency)
    }
    const visit = visits.find(({ id }) => id === stay.visit)
    if (visit) visit.seconds = Math.round(seconds)
    stay.visit = undefined
  }

  /** The person is now on a page that is not recorded, or whose record was forgotten. */
  lose(): void {
    this.stay = undefined
  }

  /** Lets the destinations that this session did not visit fade. */
  endSession(web: PersonalWeb): void {
    const entry = this.session && entryOf(web, this.session.entry)
    if (entry && this.session) decay(entry, this.session.visited)
    this.session = undefined
  }

  private joinSession(web: PersonalWeb, { templates: [{ id }] }: EntryPoint, time: string): void {
    const { session } = this
    if (session?.entry !== id || Date.parse(time) - Date.parse(session.time) > SESSION_GAP_MILLISECONDS)
      this.endSession(web)
    this.session = { visited: new Set(), ...this.session, entry: id, time }
  }

  private credit(stay: Stay, hpt: Hpt, element: HptElement): void {
    stay.credited.push([addressOf(hpt, element), noteVisit(hpt, element)])
    this.session?.visited.add(addressOf(hpt, element))
  }

  /** The primary element of a link: the list of stories that it is in, or else the first static link like it. */
  private destinationFollowed(
    web: PersonalWeb,
    from: Stay,
    { url, occurrence = 0 }: FollowedLink,
    reached: string,
  ): Followed | undefined {
    const [old, entry] = [templateById(web, from.template), entryOf(web, from.template)]
    const { page } = from.judged
    const anchors = page.nodes.flatMap((_, node) => (linkTarget(page, node) === url ? node : []))
    const node = anchors[occurrence] ?? anchors[0]
    if (!old || !entry || node === undefined) return undefined
    const judged = withOwnLinksTrusted(from.judged)
    const leavesSite = new URL(reached).host !== new URL(page.url).host
    if ((leavesSite ? from.judged : judged).roleAt(node) === 'advertisement') return undefined
    // An article is pure content, so only its menus lead on, through their primary elements.
    if (old.shared) return primaryLink(entry, url)

    const made = updateIn(entry, old, from.judged, { seen: from.time })
    const tree = templateTreeOf(made.hpt)
    const link = tree.links.find((one) => nodeOfLink(made, one) === node) ?? tree.links.find((one) => one.url === url)
    if (!link) return undefined
    const { element } = link.place
    if (element.isDestination || element.holds) return { hpt: made.hpt, element }
    const stories = storiesAround(made, tree, judged, link)
    if (stories) return { hpt: made.hpt, element: destinationFor(made, tree, stories, from.time) }
    return primaryLink(entry, url) ?? { hpt: made.hpt, element }
  }

  private templateFor(
    web: PersonalWeb,
    judged: Judged,
    way: WayReached,
    via: Followed | undefined,
    seen: string,
  ): Pick<PageTemplate, 'hpt'> | undefined {
    const entry = via && entryOf(web, via.hpt.id)
    const own = templateAt(web, judged.page.url, entry)
    const ownEntry = own && entryOf(web, own.id)
    // A story that had a template of its own, from when its link seemed static, joins the other articles.
    const isEntryPage = own && own === ownEntry?.templates[0]
    if (entry && via.element.kind === 'dynamic' && !isEntryPage) return addArticle(web, entry, judged, seen)
    if (way === 'entered' && !isEntryPage) return addPage(web, judged)
    if (own && ownEntry) return updateIn(ownEntry, own, judged, { seen })
    if (entry) return addPage(web, judged, entry)
    const hpt = templateById(web, this.articles.get(pageAddress(judged.page.url)) ?? -1)
    return hpt?.shared ? { hpt } : undefined
  }
}

interface Followed {
  hpt: Hpt
  element: HptElement
}
