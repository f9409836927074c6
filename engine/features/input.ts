import type { Pairs } from '../graph/sparse-graph.ts'
import { fnv1a } from '../hash.ts'
import type { Table } from '../trees/forest.ts'
import { pairsOf } from './edges.ts'
import { featureTable } from './features.ts'
import { type OwnInput, ownInputOf } from './own.ts'
import { SCOPES, type Scope, shapeOf } from './scopes.ts'
import type { Spans } from './score-features.ts'
import type { Survey } from './survey.ts'
import { type Tokens, tokensOf } from './tokens.ts'

/** All that a model reads of a page. Plain data, in a small part of the page's own memory. */
export interface PageInput {
  hasLayout: boolean
  siteHash: number
  table: Table
  tokens: Tokens
  spans: Spans
  pairs: Pairs
  own?: OwnInput
}

const TEMPLATE_DEPTH = 3

/** A page that does not know its address is known by the outermost elements of its template. */
function siteHashOf({ own, segmented: { page } }: Survey): number {
  if (own.domain) return fnv1a(own.domain)
  const outermost = page.nodes.filter(({ parent, attrs }) => {
    let at = parent
    for (let level = 0; level < TEMPLATE_DEPTH && at >= 0; level++) at = page.nodes[at].parent
    return at < 0 && parent > 0 && attrs.class
  })
  return fnv1a([...new Set(outermost.map(shapeOf))].join(' '))
}

function spansOf({ scopes }: Survey): Spans {
  return (Object.keys(SCOPES) as Scope[]).map((scope) => {
    const ends = new Int32Array(2 * scopes[scope].length)
    scopes[scope].forEach(({ firstBlock, endBlock }, block) => {
      ends[2 * block] = firstBlock
      ends[2 * block + 1] = endBlock
    })
    return ends
  })
}

export function inputOf(survey: Survey): PageInput {
  return {
    hasLayout: survey.segmented.page.hasLayout,
    siteHash: siteHashOf(survey),
    table: featureTable(survey),
    tokens: tokensOf(survey),
    spans: spansOf(survey),
    pairs: pairsOf(survey),
    own: ownInputOf(survey.segmented),
  }
}
