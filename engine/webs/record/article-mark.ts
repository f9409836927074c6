import { longestSegment } from '../article.ts'
import type { PageTemplate } from '../create.ts'
import { type DynamicContent, type Hpt, type HptElement, type HptRegion, unusedId } from '../hpt.ts'
import type { Judged } from '../judged.ts'
import { countsOf, summariseElements } from '../summary.ts'

const PROSE = { chars: 400, charsPerLink: 200 }

/** Whether the page has something to read, and not only lists of teasers. */
export function hasProse(made: PageTemplate, { contentScore }: Judged): boolean {
  const { numChars, numLinks } = countsOf(longestSegment(made, made.hpt, contentScore))
  return numChars >= PROSE.chars && numChars >= PROSE.charsPerLink * numLinks
}

/** Puts one dynamic destination in the place of the page's longest text segment, whose words are not kept. */
export function markArticle(made: PageTemplate, { contentScore }: Judged, template?: Hpt): DynamicContent {
  const segment = longestSegment(made, template, contentScore)
  const article: DynamicContent = {
    ...summariseElements(unusedId(made.hpt), segment),
    isDestination: true,
    holds: 'article',
  }
  made.nodes.set(
    article,
    segment.flatMap((content) => made.nodes.get(content) ?? []),
  )
  // Links stay, since they can still be followed.
  const replaced = new Set<HptElement>(segment.filter(({ links }) => !links))
  const [first] = replaced
  const prune = (region: HptRegion): void => {
    region.children = region.children.flatMap((child) => {
      if (child.kind !== 'region') return child === first ? article : replaced.has(child) ? [] : child
      prune(child)
      return child.children.length ? child : []
    })
  }
  prune(made.hpt.root)
  if (!first) made.hpt.root.children.push(article)
  return article
}
