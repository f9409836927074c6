import { FEATURES, featuresOf } from '../features/features.ts'
import { pathsOf } from '../page/paths.ts'
import { NONE } from '../scheme/categories.ts'
import { namesOf, type Scheme } from '../scheme/scheme.ts'
import { countedLabels, type ExportedPage, predictorOf, rounded, type Stamp } from './exported-page.ts'

export interface Column {
  name: string
  type: 'text' | 'category' | 'integer' | 'number'
}

/** Null where there is no value. */
export type Cell = string | number | null

const typed = (type: Column['type'], names: readonly string[]): Column[] => names.map((name) => ({ name, type }))

/** The label comes last, where WEKA looks for the class. */
export const blockColumns = (scheme: Scheme): Column[] => [
  ...typed('text', ['page', 'url', 'site', 'device', 'page_hash']),
  ...typed('integer', ['block']),
  ...typed('text', ['kind', 'paths', 'text']),
  ...typed('number', ['x', 'y', 'width', 'height']),
  ...typed('text', ['predictor', 'settings_hash']),
  ...typed('category', ['prediction']),
  ...typed(
    'number',
    namesOf(scheme).map((category) => `score_${category}`),
  ),
  ...typed(
    'number',
    namesOf(scheme).map((category) => `rank_${category}`),
  ),
  ...typed(
    'number',
    FEATURES.map(({ name }) => `feature_${name}`),
  ),
  ...typed('text', ['labeller', 'labeller_kind', 'label_origin', 'label_via', 'label_time']),
  ...typed('category', ['label']),
]

/** A row of `blockColumns` for each block. An empty cell is a missing value, so a negative is spelt out. */
export function blockRows(exported: ExportedPage, stamp: Stamp): Cell[][] {
  const { facts, segmented, ranking, ranks } = exported
  const names = namesOf(stamp.scheme)
  const { categories, scores } = ranking()
  const walked = ranks()
  const features = featuresOf(segmented)
  const given = countedLabels(exported)
  const finite = (value: number): Cell => (Number.isFinite(value) ? rounded(value) : null)
  return segmented.blocks.map(({ id, kind, nodes, text, rect }) => {
    const label = given[id]
    return [
      ...[facts.id, facts.url, facts.site, facts.device ?? null, facts.hash, id, kind],
      pathsOf(segmented.page, nodes).join(' | '),
      text,
      ...rect.map(rounded),
      ...[
        predictorOf(stamp),
        stamp.settingsHash,
        categories[id] === NONE && !stamp.scheme.sparse ? null : categories[id],
      ],
      ...names.map((category) => finite(scores[id][category])),
      ...names.map((category) => (walked ? finite(walked[category][id]) : null)),
      ...Array.from(features.subarray(id * FEATURES.length, (id + 1) * FEATURES.length), finite),
      ...[label?.labeller.name, label?.labeller.kind, label?.origin, label?.via, label?.time, label?.category].map(
        (value) => value ?? null,
      ),
    ]
  })
}
