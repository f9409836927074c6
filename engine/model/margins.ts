import { type Pairs, pairsOf } from '../features/edges.ts'
import { FEATURES, featureTable } from '../features/features.ts'
import { hashOf, shapeOf } from '../features/scopes.ts'
import type { Survey } from '../features/survey.ts'
import type { Evidence } from '../graph/graph.ts'
import { CATEGORIES } from '../scheme/categories.ts'
import { ruleContributions, ruleMargins } from '../training/rules.ts'
import { type Forest, forestContributions, forestMargins, type Table } from '../trees/forest.ts'
import { type Model, partFor } from './model.ts'

/** All that a model reads of a page. */
export interface PageInput {
  hasLayout: boolean
  siteHash: number
  table: Table
  pairs: Pairs
}

const TEMPLATE_DEPTH = 3

/** A page that does not know its address is known by the outermost elements of its template. */
function siteHashOf({ own, segmented: { page } }: Survey): number {
  if (own.domain) return hashOf(own.domain)
  const outermost = page.nodes.filter(({ parent, attrs }) => {
    let at = parent
    for (let level = 0; level < TEMPLATE_DEPTH && at >= 0; level++) at = page.nodes[at].parent
    return at < 0 && parent > 0 && attrs.class
  })
  return hashOf([...new Set(outermost.map(shapeOf))].join(' '))
}

export function inputOf(survey: Survey): PageInput {
  return {
    hasLayout: survey.segmented.page.hasLayout,
    siteHash: siteHashOf(survey),
    table: featureTable(survey),
    pairs: pairsOf(survey),
  }
}

function forestsFor(model: Model, { hasLayout, siteHash }: PageInput): [forest: Forest, strength: number][] {
  const part = partFor(hasLayout)
  const added = model.adaptations.map((each): [Forest, number] => [
    each[part],
    each.training.sites.includes(siteHash) ? 1 : each.elsewhere,
  ])
  return [[model[part].forest, 1], ...added]
}

/** The log-odds of each category for each block by itself, before any walk: the rules, corrected by the trees. */
export function restartMargins(model: Model, input: PageInput): Float64Array {
  const margins = ruleMargins(input.table)
  for (const [forest, strength] of forestsFor(model, input)) {
    const added = forestMargins(forest, input.table, CATEGORIES.length)
    for (let at = 0; at < margins.length; at++) margins[at] += strength * added[at]
  }
  return margins
}

/** The parts of one of those log-odds, largest first. */
export function restartEvidence(
  model: Model,
  input: PageInput,
  block: number,
  category: number,
  margins: Float64Array,
): Evidence[] {
  const { table } = input
  const sums = ruleContributions(table, block, category)
  for (const [forest, strength] of forestsFor(model, input))
    for (const [feature, part] of forestContributions(forest, table, block, category, CATEGORIES.length).entries())
      sums[feature] += strength * part
  const evidence = FEATURES.flatMap(({ description }, feature) => {
    const value = table.cells[block * table.width + feature]
    return sums[feature]
      ? { feature: `${description}: ${Number(value.toPrecision(2))}`, contribution: sums[feature] }
      : []
  })
  const constant = margins[block * CATEGORIES.length + category] - sums.reduce((sum, part) => sum + part)
  return [...evidence, { feature: 'Any block', contribution: constant }].sort(
    (a, b) => Math.abs(b.contribution) - Math.abs(a.contribution),
  )
}
