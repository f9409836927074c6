import { type PageTemplate, templateOfPage } from '../create.ts'
import { type Hpt, type HptElement, holdingOf, setContains } from '../hpt.ts'
import type { Judged } from '../judged.ts'
import { linksAt, type Marks, markRegion, regionAt } from '../mark.ts'
import { templateMatch } from '../match/template-match.ts'
import { storiesAround } from '../proposals.ts'
import { locate } from '../relocate/locate.ts'
import { restoreHashes, revealed } from '../share/reveal.ts'
import {
  distinctLinks,
  type Group,
  groupOf,
  type Link,
  linksIn,
  type Place,
  type TemplateTree,
  templateTreeOf,
} from '../template-tree.ts'
import { markArticle } from './article-mark.ts'
import { carryOver } from './carry.ts'

/** A doubtful match may be shown, but it must not overwrite what the region is known to look like. */
const SURE = 0.6

export interface UpdateOptions {
  /** When the page was seen. */
  seen: string
  /** Where the person says that a destination is now. */
  mend?: Marks & { id: number }
}

type Whereabouts = { link: Link } | { region: Group | Place }

/** A static link whose place has a new story today is dynamic after all. */
function successorOf(
  place: Place,
  template: TemplateTree,
  made: PageTemplate,
  today: TemplateTree,
  judged: Judged,
): Group | undefined {
  const heir = templateMatch(template.places[0].element, made.hpt.root).get(place.element)
  const [link] = heir ? linksIn(today, today.placeOf.get(heir) as Place) : []
  return link && !template.links.some(({ key }) => key === link.key)
    ? storiesAround(made, today, judged, link)
    : undefined
}

function whereaboutsOf(
  place: Place,
  template: TemplateTree,
  made: PageTemplate,
  today: TemplateTree,
  judged: Judged,
): Whereabouts | undefined {
  const { status, confidence, links, places } = locate(template, place.element, today)
  if (place.element.kind === 'static' && place.element.links?.length === 1) {
    if (status !== 'missing') return { link: links[0] }
    const region = successorOf(place, template, made, today, judged)
    return region && { region }
  }
  if (status === 'missing' || confidence < SURE) return undefined
  if (holdingOf(place.element) === 'links') return links.length ? { region: groupOf(links) } : undefined
  return places[0]?.parent && { region: places[0].parent }
}

/** The same links or region in a newer tree, as far as another destination has not taken them. */
function renewed(region: Group | Place, tree: TemplateTree): Group | Place | undefined {
  if (!('links' in region)) return tree.placeOf.get(region.element)
  const elements = new Set(region.links.map(({ place }) => place.element))
  const links = tree.links.filter(({ place }) => elements.has(place.element) && !place.element.isDestination)
  return links.length ? groupOf(distinctLinks(links).sort((a, b) => a.index - b.index)) : undefined
}

/**
 * The paper's `templateUpdate`. Returns today's page as a template that has the old one's ids, interest and comments,
 * in which static content that has changed is dynamic. `stored` is not altered.
 */
export function templateUpdate(stored: Hpt, judged: Judged, { seen, mend }: UpdateOptions): PageTemplate {
  const made = templateOfPage(judged.page, stored.id)
  const old = revealed(stored, made)
  const [template, today] = [templateTreeOf(old), templateTreeOf(made.hpt)]
  // A list that has lapsed or is switched off keeps its place and its history for as long as the page has it.
  const tracked = template.places.filter(
    ({ element, parent }) => parent && (element.isDestination !== undefined || element.visits),
  )
  const [articles, others] = [true, false].map((is) =>
    tracked.filter(({ element }) => (holdingOf(element) === 'article') === is),
  )
  const located = others.map((place) => ({
    place,
    found:
      place.element.id === mend?.id
        ? mended(place, made, today, mend)
        : whereaboutsOf(place, template, made, today, judged),
  }))

  const heirs = new Map<HptElement, HptElement>()
  const size = (found?: Whereabouts): number =>
    !found || 'link' in found ? 0 : 'links' in found.region ? found.region.links.length : 1e6
  // The smallest first, since a destination inside another's items must be there before those are collapsed.
  for (const { place, found } of located.toSorted((a, b) => size(a.found) - size(b.found))) {
    if (found && 'link' in found) {
      const { element } = found.link.place
      if (!element.isDestination) heirs.set(place.element, Object.assign(element, { isDestination: true }))
    } else if (found) {
      const tree = templateTreeOf(made.hpt)
      const region = renewed(found.region, tree)
      if (region) heirs.set(place.element, Object.assign(markRegion(made, tree, region), { seen }))
    }
  }
  for (const { element } of articles) heirs.set(element, Object.assign(markArticle(made, judged, old), { seen }))
  const holdings = new Map([...heirs.values()].map((heir) => [heir, holdingOf(heir)]))

  const missing = others.filter(({ element }) => element.isDestination && !heirs.has(element))
  carryOver(old, template, made, heirs, missing)
  for (const [heir, holds] of holdings) if (heir.holds) heir.holds = holds
  const { url, title } = old.shared ? made.hpt : { ...made.hpt, ...old }
  made.hpt = { ...old, url, title, root: made.hpt.root }
  restoreHashes(made, stored)
  setContains(made.hpt.root)
  return made
}

function mended({ element }: Place, made: PageTemplate, today: TemplateTree, marks: Marks): Whereabouts {
  const link = element.kind === 'static' && element.links ? linksAt(made, today, marks.nodes[0])[0] : undefined
  return link ? { link } : { region: regionAt(made, today, marks) }
}
