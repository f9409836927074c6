import { z } from 'zod'
import { UserError } from '../errors.ts'
import { FEATURES, featuresOf } from '../features/features.ts'
import { anchorFinder, anchorOf } from '../labels/anchors.ts'
import { blockLabels } from '../labels/resolve.ts'
import { pathOf } from '../page/paths.ts'
import { leavesOf } from '../page/tree.ts'
import { byCategory } from '../scheme/categories.ts'
import { CATEGORIES } from '../scheme/paper-scheme.ts'
import { type ExportedPage, labelledRuns, provenanceOf, rounded, type Stamp } from './exported-page.ts'
import { categoryNamed, firstFault, type IncomingItem, provenanceSchema, unknownCategory } from './incoming.ts'

export const JSON_LINES_FORMAT = 'pagewalk-labels'
const VERSION = 1

export function jsonLine(
  { facts, segmented, labels, layers, ranking, ranks }: ExportedPage,
  stamp: Stamp,
): { blocks: object[]; [field: string]: unknown } {
  const { page } = segmented
  const { categories, scores } = ranking()
  const walked = ranks()
  const features = featuresOf(segmented)
  const given = blockLabels(segmented, labels)
  return {
    format: JSON_LINES_FORMAT,
    version: VERSION,
    page: facts,
    stamp,
    featureNames: FEATURES.map(({ name }) => name),
    blocks: segmented.blocks.map(({ id, kind, nodes, text, rect }) => {
      const label = given[id]
      return {
        ...{ id, kind, paths: nodes.map((node) => pathOf(page, node)), text, rect },
        label: label ? { category: label.category, ...provenanceOf(label) } : null,
        prediction: categories[id],
        scores: byCategory(CATEGORIES, (category) => rounded(scores[id][category])),
        ranks: walked ? byCategory(CATEGORIES, (category) => rounded(walked[category][id])) : null,
        features: Array.from(features.subarray(id * FEATURES.length, (id + 1) * FEATURES.length), rounded),
      }
    }),
    labels: layers.flatMap((layer) =>
      labelledRuns(segmented, layer.labels).flatMap(({ label, nodes }) =>
        nodes.map((node) => {
          const { path, quote, rect } = anchorOf(page, node)
          return { path, quote, rect, category: label.category, ...provenanceOf(label) }
        }),
      ),
    ),
  }
}

const lineSchema = z.object({
  page: z.object({ id: z.string().optional(), url: z.string().optional() }),
  labels: z.array(z.unknown()),
})

const labelSchema = provenanceSchema
  .partial()
  .extend({ path: z.string(), quote: z.string().optional(), category: z.string() })

export function readJsonLine(json: unknown, number: number): IncomingItem {
  if (Number((json as { version?: unknown }).version) > VERSION) {
    throw new UserError('It comes from a newer version of Pagewalk. Update Pagewalk to read it.')
  }
  const { data: line, error } = lineSchema.safeParse(json)
  if (error) throw new UserError(firstFault(error))
  return {
    name: `line ${number}`,
    page: line.page,
    resolve(page) {
      const find = anchorFinder(page)
      return line.labels.map((entry, at) => {
        const { data: label, error } = labelSchema.safeParse(entry)
        if (error) return { what: `label ${at + 1}`, why: firstFault(error) }
        const category = categoryNamed(label.category)
        const node = find(label) ?? find({ ...label, quote: label.quote?.normalize() })
        const leaves = node === undefined ? [] : leavesOf(page, node)
        if (category && leaves.length) return { ...label, category, leaves }
        const why = category ? 'the page shows nothing with this path and quote' : unknownCategory(label.category)
        return { what: label.path, why }
      })
    },
  }
}
