import { z } from 'zod'
import { UserError } from '../errors.ts'
import { FEATURES, featuresOf } from '../features/features.ts'
import { anchorFinder, anchorOf } from '../labels/anchors.ts'
import { pathsOf } from '../page/paths.ts'
import { leavesOf } from '../page/tree.ts'
import { byCategory, NONE } from '../scheme/categories.ts'
import { namesOf } from '../scheme/scheme.ts'
import {
  countedLabels,
  type ExportedPage,
  labelledRuns,
  orNull,
  provenanceOf,
  rounded,
  type Stamp,
} from './exported-page.ts'
import { finishSchema, firstFault, type IncomingItem, provenanceSchema, stampSchema } from './incoming.ts'

export const JSON_LINES_FORMAT = 'pagewalk-labels'
const VERSION = 1

export function jsonLine(exported: ExportedPage, stamp: Stamp): { blocks: object[]; [field: string]: unknown } {
  const { facts, segmented, layers, finished, ranking, ranks } = exported
  const { page } = segmented
  const names = namesOf(stamp.scheme)
  const { categories, scores } = ranking()
  const walked = ranks()
  const features = featuresOf(segmented)
  const given = countedLabels(exported)
  return {
    format: JSON_LINES_FORMAT,
    version: VERSION,
    page: facts,
    stamp,
    featureNames: FEATURES.map(({ name }) => name),
    blocks: segmented.blocks.map(({ id, kind, nodes, text, rect }) => {
      const label = given[id]
      return {
        ...{ id, kind, paths: pathsOf(page, nodes), text, rect },
        label: label ? { category: orNull(label.category), ...provenanceOf(label) } : null,
        prediction: orNull(categories[id]),
        scores: byCategory(names, (category) => rounded(scores[id][category])),
        ranks: walked ? byCategory(names, (category) => rounded(walked[category][id])) : null,
        features: Array.from(features.subarray(id * FEATURES.length, (id + 1) * FEATURES.length), rounded),
      }
    }),
    finished,
    labels: layers.flatMap((layer) =>
      labelledRuns(segmented, layer.labels).flatMap(({ label, nodes }) =>
        nodes.map((node) => {
          const { path, quote, rect } = anchorOf(page, node)
          return { path, quote, rect, category: orNull(label.category), ...provenanceOf(label) }
        }),
      ),
    ),
  }
}

const lineSchema = z.object({
  page: z.object({ id: z.string().optional(), url: z.string().optional() }),
  stamp: stampSchema,
  finished: z.array(finishSchema).optional(),
  labels: z.array(z.unknown()),
})

const labelSchema = provenanceSchema
  .partial()
  .extend({ path: z.string(), quote: z.string().optional(), category: z.string().nullable() })

export function readJsonLine(json: unknown, number: number): IncomingItem {
  if (Number((json as { version?: unknown }).version) > VERSION) {
    throw new UserError('It comes from a newer version of Pagewalk. Update Pagewalk to read it.')
  }
  const { data: line, error } = lineSchema.safeParse(json)
  if (error) throw new UserError(firstFault(error))
  return {
    name: `line ${number}`,
    page: line.page,
    categories: line.stamp,
    finished: line.finished,
    resolve(page, _, categoryNamed) {
      const find = anchorFinder(page)
      return line.labels.map((entry, at) => {
        const { data: label, error } = labelSchema.safeParse(entry)
        if (error) return { what: `label ${at + 1}`, why: firstFault(error) }
        const category = categoryNamed(label.category ?? NONE)
        if (typeof category !== 'string') return { what: label.path, ...category }
        const node = find(label) ?? find({ ...label, quote: label.quote?.normalize() })
        const leaves = node === undefined ? [] : leavesOf(page, node)
        if (leaves.length) return { ...label, category, leaves }
        return { what: label.path, why: 'the page shows nothing with this path and quote' }
      })
    },
  }
}
