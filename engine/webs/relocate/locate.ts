import { bagOf, overlap } from '../bag.ts'
import { type HptElement, type HptRegion, holdingOf } from '../hpt.ts'
import { Matcher } from '../match/confidence.ts'
import { eliminateAndMatch } from '../match/eliminate.ts'
import { groupOf, type Link, linkCount, linksIn, type Place, type TemplateTree, upFrom } from '../template-tree.ts'
import { chooseCandidate } from './choose.ts'
import { frequenciesOf } from './frequencies.ts'
import type { Examples } from './groups.ts'
import { weighCandidates } from './signals.ts'
import { openingOf, titleAgreement, titlesOf } from './titles.ts'
import weights from './weights.json' with { type: 'json' }

export const ALGORITHMS = ['signals', 'paper'] as const
export type Algorithm = (typeof ALGORITHMS)[number]
export type MatchStatus = 'matched' | 'moved' | 'missing'

/** Where a destination is on today's page. When it is missing, these are the nearest thing to it. */
interface Location {
  status: MatchStatus
  confidence: number
  places: Place[]
  links: Link[]
}

const NOWHERE: Location = { status: 'missing', confidence: 0, places: [], links: [] }
const TEXT_MATCH = 0.55

/** Undefined for a destination without links to go by. */
export function examplesOf(template: TemplateTree, destination: Place): Examples | undefined {
  const links = linksIn(template, destination).filter(({ sample }) => sample?.wanted !== false)
  if (!links.length) return undefined
  const wanted = groupOf(links)
  const addresses = new Set(links.map(({ url }) => url))
  return { wanted, unwanted: linksIn(template, wanted.container).filter(({ url }) => !addresses.has(url)) }
}

const selectorOf = (place: Place | undefined): string =>
  upFrom(place)
    .map(({ step }) => step)
    .join(' ')

function locateList(
  template: TemplateTree,
  examples: Examples,
  name: string | undefined,
  today: TemplateTree,
): Location {
  const { best, nearest, confidence } = chooseCandidate(weighCandidates(template, examples, name, today), weights)
  if (!nearest) return NOWHERE
  const { links, container, from, to } = nearest.group
  const inPlace = nearest.signals.selector > 0
  const status = !best ? 'missing' : inPlace ? 'matched' : 'moved'
  return { status, confidence, places: container.children.slice(from, to + 1), links }
}

/** A static link is known by its address, or if that has changed, by its text. */
function locateLink(link: Link, today: TemplateTree): Location {
  const selector = selectorOf(link.place.parent)
  const scored = today.links.map((other) => {
    const same = [other.key === link.key, link.text !== '' && other.text === link.text]
    const inPlace = (same[0] || same[1]) && selectorOf(other.place.parent) === selector
    return { other, inPlace, confidence: (same[0] ? 0.6 : 0) + (same[1] ? 0.3 : 0) + (inPlace ? 0.1 : 0) }
  })
  const best = scored.reduce((top, one) => (one.confidence > top.confidence ? one : top), scored[0])
  if (!best?.confidence) return NOWHERE
  const status = best.inPlace && best.confidence > 0.6 ? 'matched' : 'moved'
  return { status, confidence: best.confidence, places: [best.other.place], links: [best.other] }
}

/** A region of text is known by its title, its attributes, its ancestry and its size. */
function locateText(template: TemplateTree, destination: Place, today: TemplateTree): Location {
  const matcher = new Matcher()
  const isRegion = destination.element.kind === 'region'
  const region = isRegion ? destination : (destination.parent as Place)
  const titles = titlesOf(region, isRegion ? openingOf(region) : destination.at, linkCount(region))
  const ancestry = (place: Place): ReturnType<typeof bagOf> => bagOf(upFrom(place).map(({ step }) => step))
  let best = NOWHERE
  for (const place of today.places) {
    if (place.element.kind !== 'region' || !place.chars || place.chars > 10 * destination.chars + 200) continue
    const places = place.children.slice(openingOf(place))
    const markup =
      (matcher.matchAttributes(region.element as HptRegion, place.element) +
        overlap(ancestry(region), ancestry(place))) /
      2
    const theirs = titlesOf(place, openingOf(place), linkCount(place))
    const title = titles.length ? titleAgreement(titles, theirs) / titles[0].weight : markup
    // A box under a heading that the template knows from elsewhere is that other box.
    if (title < 0.5 && titles.length && frequenciesOf(template).titles.has(theirs[0]?.key)) continue
    const size = matcher.matchDynamic(
      [destination.element],
      places.map(({ element }) => element),
    )
    const confidence = Math.min(1, 0.4 * title + 0.35 * markup + 0.25 * size)
    if (confidence <= best.confidence) continue
    const status = confidence < TEXT_MATCH ? 'missing' : selectorOf(place) === selectorOf(region) ? 'matched' : 'moved'
    best = { status, confidence, places, links: [] }
  }
  return best
}

function locateByPaper(destination: Place, today: TemplateTree): Location {
  const line = upFrom(destination).map(({ element }) => element)
  const { elements, found, confidence } = eliminateAndMatch(line.reverse(), today.places[0].element as HptRegion)
  const places = elements.flatMap((element) => today.placeOf.get(element) ?? [])
  return {
    status: found ? 'matched' : 'missing',
    confidence,
    places,
    links: places.flatMap((place) => linksIn(today, place)),
  }
}

/** Finds a destination of links or text on today's page. */
export function locate(
  template: TemplateTree,
  element: HptElement,
  today: TemplateTree,
  algorithm: Algorithm = 'signals',
): Location {
  const destination = template.placeOf.get(element) as Place
  if (algorithm === 'paper' || !destination.parent) return locateByPaper(destination, today)
  if (holdingOf(element) !== 'links') return locateText(template, destination, today)
  const examples = examplesOf(template, destination)
  if (!examples) return locateByPaper(destination, today)
  if (element.kind === 'static' && element.links?.length === 1) return locateLink(examples.wanted.links[0], today)
  return locateList(template, examples, element.name, today)
}
