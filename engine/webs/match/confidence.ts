import { wordsOf } from '../../page/words.ts'
import { remembered } from '../../remembered.ts'
import { type Bag, bagOf, overlap, sizeLikeness } from '../bag.ts'
import { contentOf, type HptContent, type HptElement, type HptRegion, type StaticContent } from '../hpt.ts'
import { countsOf, signatureOf } from '../summary.ts'

// Section 4.3.1 of the Personal Webs paper. It gives no figures, so these are ours.
const WINDOW = 4
/** Two content elements match from this confidence on. */
export const CONTENT_MATCH = 0.6
const ATTRIBUTE_SHARE = 0.5
const SIGNATURE_SHARE = 0.1
/** Only so much of a region's content is compared. */
const MAX_SEQUENCE = 400

/** Confidences from 0 to 1 that two elements are the same. It remembers what it has worked out of each element. */
export class Matcher {
  private readonly strings = remembered(
    ({ text = '', links = [] }: StaticContent): Bag => bagOf([...wordsOf(text), ...links]),
  )
  private readonly sequence = remembered((element: HptElement) => contentOf(element).slice(0, MAX_SEQUENCE))
  private readonly attributes = remembered(({ tag, html }: HptRegion): Bag => {
    const values = Object.entries(html).flatMap(([name, value]) => value.split(' ').map((word) => `${name}=${word}`))
    return bagOf([tag, ...values])
  })

  /** Rises with the strings in common, and steeply with a picture in common. */
  matchStatic(a: StaticContent, b: StaticContent): number {
    const common = overlap(this.strings(a), this.strings(b))
    const pictures = overlap(bagOf(a.images ?? []), bagOf(b.images ?? []))
    return common + (1 - common) * 0.8 * pictures
  }

  /** Falls with the relative differences of the four counts. Either side may be any run of elements. */
  matchDynamic(a: HptElement[], b: HptElement[]): number {
    const [ours, theirs] = [countsOf(a), countsOf(b)]
    const names = (['numLines', 'numImages', 'numChars', 'numLinks'] as const).filter(
      (name) => ours[name] || theirs[name],
    )
    const counts = names.reduce((sum, name) => sum + sizeLikeness(ours[name], theirs[name]), 0) / names.length
    const topic = overlap(bagOf(signatureOf(a)), bagOf(signatureOf(b)))
    return names.length ? counts + (1 - counts) * SIGNATURE_SHARE * topic : 1
  }

  matchAttributes(a: HptRegion, b: HptRegion): number {
    return overlap(this.attributes(a), this.attributes(b))
  }

  /** The fraction of content elements that match, in order, each within a window of where it is expected. */
  matchSequences(a: HptContent[], b: HptContent[]): number {
    let matched = 0
    let size = b.length
    let next = 0
    for (const element of a) {
      if (element.kind === 'dynamic') {
        // Today's page has only static content, so a dynamic element is compared with a run of as many links.
        const run = runLike(element, b, next)
        if (run.length && this.matchDynamic([element], run) >= CONTENT_MATCH) matched++
        next += run.length
        size -= Math.max(0, run.length - 1)
        continue
      }
      const start = Math.max(0, next - 1)
      const near = b.slice(start, next + WINDOW + 1).findIndex((other) => this.match(element, other) >= CONTENT_MATCH)
      if (near >= 0) matched++
      next = near >= 0 ? start + near + 1 : next + 1
    }
    return a.length + size ? Math.min(1, (2 * matched) / (a.length + size)) : 1
  }

  /** `a` is from the template and `b` from today's page. */
  match(a: HptElement, b: HptElement): number {
    if (a.kind === 'region' && b.kind === 'region') {
      const content = this.matchSequences(this.sequence(a), this.sequence(b))
      return ATTRIBUTE_SHARE * this.matchAttributes(a, b) + (1 - ATTRIBUTE_SHARE) * content
    }
    if (a.kind === 'static' && b.kind === 'static') return this.matchStatic(a, b)
    return a.kind === 'dynamic' || b.kind === 'dynamic' ? this.matchDynamic([a], [b]) : 0
  }
}

/** The elements from `start` on that come to about the size of `model`. */
export function runLike<Element extends HptElement>(model: HptElement, elements: Element[], start: number): Element[] {
  const goal = countsOf([model])
  const measure = goal.numLinks ? 'numLinks' : 'numChars'
  let end = start
  for (let sum = 0; end < elements.length && (end === start || sum < goal[measure]); end++) {
    sum += countsOf([elements[end]])[measure]
  }
  return elements.slice(start, end)
}
