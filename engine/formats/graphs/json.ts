import { NONE } from '../../scheme/categories.ts'
import type { GraphFile } from './graph-file.ts'

const noneAsNull = (key: string, value: unknown): unknown =>
  value === NONE && ['category', 'seed', 'given'].includes(key) ? null : value

export function* graphJson({ about, nodes, edgesFrom }: GraphFile): Generator<string> {
  yield `${JSON.stringify({ version: 1, ...about, nodes }, noneAsNull).slice(0, -1)},"edges":[`
  let comma = ''
  for (const { id } of nodes) {
    const edges = edgesFrom(id)
    if (edges.length === 0) continue
    yield comma + JSON.stringify(edges, ['source', 'target', 'weight']).slice(1, -1)
    comma = ','
  }
  yield ']}\n'
}
