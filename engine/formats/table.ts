import { FEATURES, featuresOf } from '../features/features.ts'
import { blockLabels } from '../labels/resolve.ts'
import { pathOf } from '../page/paths.ts'
import { CATEGORIES } from '../scheme/paper-scheme.ts'
import { type ExportedPage, predictorOf, rounded, type Stamp } from './exported-page.ts'

export interface Column {
  name: string
  type: 'text' | 'category' | 'integer' | 'number'
}

/** Null where there is no value. */
export type Cell = string | number | null

const typed = (type: Column['type'], names: readonly string[]): Column[] => names.map((name) => ({ name, type }))

/** The label comes last, where WEKA looks for the class. */
export const BLOCK_COLUMNS: Column[] = [
  ...typed('text', ['page', 'url', 'site', 'page_hash']),
  ...typed('integer', ['block']),
  ...typed('text', ['kind', 'paths', 'text']),
  ...typed('number', ['x', 'y', 'width', 'height']),
  ...typed('text', ['predictor', 'settings_hash']),
  ...typed('category', ['prediction']),
  ...typed(
    'number',
    CATEGORIES.map((category) => `score_${category}`),
  ),
  ...typed(
    'number',
    CATEGORIES.map((category) => `rank_${category}`),
  ),
  ...typed(
    'number',
    FEATURES.map(({ name }) => `feature_${name}`),
  ),
  ...typed('text', ['labeller', 'labeller_kind', 'label_origin', 'label_via', 'label_time']),
  ...typed('category', ['label']),
]

/** A row of `BLOCK_COLUMNS` for each block. */
export function blockRows({ facts, segmented, labels, ranking, ranks }: ExportedPage, stamp: Stamp): Cell[][] {
  const { categories, scores } = ranking()
  const walked = ranks()
  const features = featuresOf(segmented)
  const given = blockLabels(segmented, labels)
  const finite = (value: number): Cell => (Number.isFinite(value) ? rounded(value) : null)
  return segmented.blocks.map(({ id, kind, nodes, text, rect }) => {
    const label = given[id]
    return [
      ...[facts.id, facts.url, facts.site, facts.hash, id, kind],
      nodes.map((node) => pathOf(segmented.page, node)).join(' | '),
      text,
      ...rect.map(rounded),
      ...[predictorOf(stamp), stamp.settingsHash, categories[id]],
      ...CATEGORIES.map((category) => finite(scores[id][category])),
      ...CATEGORIES.map((category) => (walked ? finite(walked[category][id]) : null)),
      ...Array.from(features.subarray(id * FEATURES.length, (id + 1) * FEATURES.length), finite),
      ...[label?.labeller.name, label?.labeller.kind, label?.origin, label?.via, label?.time, label?.category].map(
        (value) => value ?? null,
      ),
    ]
  })
}
