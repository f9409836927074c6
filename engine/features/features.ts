import type { SegmentedPage } from '../segment/blocks.ts'
import type { Table } from '../trees/forest.ts'
import { CUE_FEATURES } from './cue-features.ts'
import { LAYOUT_FEATURES } from './layout-features.ts'
import { WORD_LISTS } from './lexicon/word-lists.ts'
import { PAGE_FEATURES } from './page-features.ts'
import { PLACE_FEATURES } from './place-features.ts'
import { SCOPE_FEATURES } from './scope-features.ts'
import { type Feature, type Survey, surveyPage } from './survey.ts'

const READ: Feature[] = [...SCOPE_FEATURES, ...CUE_FEATURES, ...PLACE_FEATURES, ...PAGE_FEATURES, ...LAYOUT_FEATURES]

/** The columns of `featuresOf`. Model files know a feature by its name, so one that is to change needs a new name. */
export const FEATURES: Pick<Feature, 'name' | 'description'>[] = READ

const COLUMNS = new Map(FEATURES.map(({ name }, column) => [name, column]))

/** -1 for an unknown name. */
export const featureColumn = (name: string): number => COLUMNS.get(name) ?? -1

/** Word lists in English alone, whose work tokens do, and the age of the markup, which only told benchmark sets apart. */
const RETIRED = /^under\.(reviews|details)$|consentWords$|^bylineWords$|^page\.(thread|era)$/

/** Saved models read them, but no training does. */
export const RETIRED_COLUMNS: ReadonlySet<number> = new Set(
  FEATURES.flatMap(({ name }, column) => (RETIRED.test(name) ? column : [])),
)

export function featureTable(survey: Survey): Table {
  const rows = survey.facts.length
  const width = FEATURES.length
  const cells = new Float32Array(rows * width)
  READ.forEach(({ read }, column) => {
    const value = read(survey)
    for (let row = 0; row < rows; row++) cells[row * width + column] = value(row)
  })
  return { width, cells }
}

/** A row of `FEATURES` for each block, one after another. */
export function featuresOf(segmented: SegmentedPage): Float32Array {
  return featureTable(surveyPage(segmented, WORD_LISTS)).cells
}
