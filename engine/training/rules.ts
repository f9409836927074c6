import { FEATURES } from '../features/features.ts'
import { type ByCategory, CATEGORIES } from '../scheme/categories.ts'
import { rowCount, type Table } from '../trees/forest.ts'

/**
 * Log-odds that common knowledge of the web gives to features that run from 0 to 1. The trees start from these and
 * correct them, so a sign that is rare in training still counts on other sites.
 */
const RULES: ByCategory<Record<string, number>> = {
  content: {
    'in.mainTag': 0.5,
    'in.body': 0.5,
    inCore: 0.5,
    inBulk: 0.5,
    isTitle: 2,
    sentence: 0.5,
    'in.asideTag': -1,
    'in.sidebar': -1,
    leftColumn: -1,
    rightColumn: -1,
    'in.footerTag': -1,
    'in.navTag': -1,
  },
  related: {
    'under.related': 4,
    'under.popular': 2,
    'in.related': 2,
    'in.popular': 2,
    'in.neighbour': 2.5,
    pointerWords: 4,
    'under.pointer': 2,
    relatedWords: 1,
    'under.tags': 1.5,
    'in.tags': 2,
    teaser: 1,
    sideTeaser: 1,
  },
  navigation: {
    'in.navTag': 1,
    'in.menu': 0.5,
    'in.footerTag': 0.5,
    'in.footer': 0.5,
    'in.trail': 1.5,
    'in.logo': 1,
    'in.consent': 2.5,
    'in.share': 0.5,
    'under.sections': 1,
    'zone.localLink': 1,
    navigationWords: 1,
    legal: 0.5,
    social: 1,
  },
  advertisement: {
    'in.ad': 3,
    'beside.ad': 5,
    'under.ad': 1,
    adAddress: 2.5,
    adSize: 2.5,
    frame: 2,
    'in.promotion': 1,
    offer: 1,
    bannerFile: 1,
    pitch: 0.5,
    'group.campaignLink': 1,
    'beside.offer': 0.5,
  },
  form: {
    field: 4,
    submits: 2.5,
    'in.labelTag': 2,
    'in.formTag': 1.5,
    'in.entry': 0.5,
    'in.filter': 1,
    entryWords: 0.5,
  },
}
const CONSTANTS: ByCategory<number> = { content: 0, related: -2, navigation: -0.5, advertisement: -3, form: -3 }

/**
 * What the rules of the rare categories gain once the trees are grown, as a share of their weights and a constant.
 * Trees explain the few sites that have these by accidents of those sites; on a new site the rules know better.
 */
const EMPHASIS: Partial<ByCategory<[share: number, constant: number]>> = {
  related: [0.5, -0.7],
  advertisement: [0.5, -1],
}

const COLUMNS = new Map(FEATURES.map(({ name }, column) => [name, column]))

export function columnOf(name: string): number {
  const column = COLUMNS.get(name)
  if (column === undefined) throw new Error(`There is no feature ${name}.`)
  return column
}

const WEIGHTS = CATEGORIES.map((category) =>
  Object.entries(RULES[category]).map(([name, weight]) => ({ column: columnOf(name), weight })),
)

/** By category and feature: 1 where the trees may only agree with the rule's direction. */
export const DIRECTIONS: Int8Array[] = WEIGHTS.map((weights) => {
  const directions = new Int8Array(FEATURES.length)
  for (const { column, weight } of weights) directions[column] = Math.sign(weight)
  return directions
})

function margins(table: Table, emphasis: typeof EMPHASIS): Float64Array {
  const { width, cells } = table
  const sums = new Float64Array(rowCount(table) * CATEGORIES.length)
  for (const [index, category] of CATEGORIES.entries()) {
    const [share, constant] = emphasis[category] ?? [0, 0]
    for (let row = 0; row * width < cells.length; row++) {
      let sum = 0
      for (const { column, weight } of WEIGHTS[index]) sum += weight * cells[row * width + column]
      sums[row * CATEGORIES.length + index] = (1 + share) * sum + CONSTANTS[category] + constant
    }
  }
  return sums
}

/** What the trees are grown from. */
export const startingMargins = (table: Table): Float64Array => margins(table, {})

/** What the trees are added to. */
export const ruleMargins = (table: Table): Float64Array => margins(table, EMPHASIS)

export function ruleContributions({ width, cells }: Table, row: number, category: number): Float64Array {
  const contributions = new Float64Array(width)
  const [share] = EMPHASIS[CATEGORIES[category]] ?? [0]
  for (const { column, weight } of WEIGHTS[category])
    contributions[column] = (1 + share) * weight * cells[row * width + column]
  return contributions
}
