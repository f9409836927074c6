import { leavesOf } from '../page/tree.ts'
import type { PageTemplate } from './create.ts'
import { contentOf, elementsOf, type Hpt, type HptContent, type HptElement, type StaticContent } from './hpt.ts'

/** How much a leaf of the page is content, from 0 to 1, by CategoryRank. */
export type ContentScore = (leaf: number) => number

/** What each element costs a segment, in characters, so that scraps at its ends drop off. */
const SCRAP = 8
const ASIDE_TAGS = new Set(['nav', 'aside', 'footer', 'form', 'button'])

export function contentKey({ text = '', links = [], images = [] }: StaticContent): string {
  return `${text}\n${links.join(' ')}\n${images.join(' ')}`
}

/** The content that the template knows from other pages too. */
function repeatedIn(hpt: Hpt | undefined): Set<string> {
  const secondary = hpt ? elementsOf(hpt.root).filter(({ equivalentTo }) => equivalentTo) : []
  return new Set(
    secondary.flatMap(contentOf).flatMap((content) => (content.kind === 'static' ? contentKey(content) : [])),
  )
}

/** Without ranks, a line is content as far as it is not made of links. */
function guessScores(top: HptElement, scores: Map<HptContent, number>, aside: boolean): void {
  if (top.kind !== 'region') return
  const inAside = aside || ASIDE_TAGS.has(top.tag)
  const line = top.children.filter((child) => child.kind === 'static')
  const chars = (contents: StaticContent[]): number => contents.reduce((sum, { text = '' }) => sum + text.length, 0)
  const plain = top.tag === 'h1' ? 1 : chars(line.filter(({ links }) => !links)) / (chars(line) || 1)
  for (const content of line) scores.set(content, inAside ? 0 : chars(line) ? Math.min(1, plain * 1.5) : 0.5)
  for (const child of top.children) guessScores(child, scores, inAside)
}

/**
 * The paper's retrieval of text: eliminates what the template knows to be equivalent to another page's content,
 * and returns the longest segment of what is left. Text counts for a segment as far as it is content, else against.
 */
export function longestSegment(today: PageTemplate, hpt?: Hpt, contentScore?: ContentScore): StaticContent[] {
  const repeated = repeatedIn(hpt)
  const guesses = new Map<HptContent, number>()
  if (!contentScore) guessScores(today.hpt.root, guesses, false)
  const left = contentOf(today.hpt.root).flatMap((content) => {
    if (content.kind !== 'static') return []
    const leaves = (today.nodes.get(content) ?? []).flatMap((node) => leavesOf(today.page, node))
    // A link in a sentence may well be in a menu too.
    const inSentence = content.links && (contentScore ? contentScore(leaves[0]) : (guesses.get(content) ?? 0)) > 0.5
    if (!leaves.length || (repeated.has(contentKey(content)) && !inSentence)) return []
    const score = contentScore
      ? leaves.reduce((sum, leaf) => sum + contentScore(leaf), 0) / leaves.length
      : (guesses.get(content) ?? 0)
    return [{ content, score, worth: (content.text?.length ?? 0) * (score >= 0.5 ? score : score - 0.5) - SCRAP }]
  })

  let best = { start: 0, end: 0, worth: 0 }
  let [start, worth] = [0, 0]
  left.forEach((piece, at) => {
    if (worth <= 0) [start, worth] = [at, 0]
    worth += piece.worth
    if (worth > best.worth) best = { start, end: at + 1, worth }
  })
  return left.slice(best.start, best.end).flatMap(({ content, score }) => (score >= 0.5 ? content : []))
}
