import { elementsOf, type HptElement, type HptRegion } from '../hpt.ts'
import { CONTENT_MATCH, Matcher, runLike } from './confidence.ts'
import { matchChildren } from './template-match.ts'

/** From this confidence on, an element is known to be another region. */
const ELIMINATION = 0.75

interface Elimination {
  /** The match, or if there is none, all that could not be eliminated. */
  elements: HptElement[]
  found: boolean
  confidence: number
}

/** A template that someone wrote may start below the body, as the paper's Figure 7 starts at a table. */
function startOf(matcher: Matcher, root: HptRegion, nowRoot: HptRegion): HptElement {
  const alike = elementsOf(nowRoot).filter((element) => element.kind === 'region' && element.tag === root.tag)
  const scored = alike.map((element) => ({ element, confidence: matcher.match(root, element) }))
  return scored.sort((a, b) => b.confidence - a.confidence)[0]?.element ?? nowRoot
}

/** The paper's eliminate and match. `line` runs from the template's root down to the destination. */
export function eliminateAndMatch(line: HptElement[], nowRoot: HptRegion): Elimination {
  const matcher = new Matcher()
  let elements: HptElement[] = [startOf(matcher, line[0] as HptRegion, nowRoot)]
  let confidence = 1
  for (let depth = 1; depth < line.length; depth++) {
    const wanted = line[depth]
    const { children } = elements[0] as HptRegion
    const siblings = (line[depth - 1] as HptRegion).children
    const others = matchChildren(matcher, siblings, children).filter(({ old }) => old !== wanted)
    const eliminated = new Set(others.filter((pair) => pair.confidence >= ELIMINATION).map(({ now }) => now))
    const left = children.filter((child) => !eliminated.has(child))

    if (wanted.kind === 'dynamic') {
      const runs = [left, ...left.slice(0, 50).map((_, start) => runLike(wanted, left, start))]
      const scores = runs.map((run) => (run.length ? matcher.matchDynamic([wanted], run) : 0))
      // What elimination left is taken whole if it fits, since a list may have grown.
      const best = scores[0] >= CONTENT_MATCH ? 0 : scores.indexOf(Math.max(...scores))
      if (scores[best] < CONTENT_MATCH) return { elements: left, found: false, confidence: scores[best] }
      elements = runs[best]
      confidence = Math.min(confidence, scores[best])
    } else {
      const rivals = siblings.filter(
        (sibling) => !others.some(({ old, now }) => old === sibling && eliminated.has(now)),
      )
      const match = matchChildren(matcher, rivals, left).find(({ old }) => old === wanted)
      if (!match) return { elements: left, found: false, confidence: 0 }
      elements = [match.now]
      confidence = match.confidence
    }
  }
  return { elements, found: true, confidence }
}
