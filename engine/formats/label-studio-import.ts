import { z } from 'zod'
import { UserError } from '../errors.ts'
import { anchorFinder, anchorOf } from '../labels/anchors.ts'
import { labellerNameSchema } from '../labels/events.ts'
import type { Page } from '../page/page.ts'
import { parsePage } from '../page/parse.ts'
import { pathFinder } from '../page/paths.ts'
import type { Scheme } from '../scheme/scheme.ts'
import { type BodyNode, codePoints, indexBody } from './body-index.ts'
import {
  finishSchema,
  firstFault,
  type IncomingItem,
  type IncomingLabel,
  provenanceSchema,
  stampSchema,
  timeSchema,
  type Unresolved,
} from './incoming.ts'

const names = z.array(z.string()).optional()
const offset = z.coerce.number().nonnegative()

const resultSchema = z.object({
  origin: z.string().optional(),
  meta: z
    .object({ pagewalk: provenanceSchema.extend({ category: z.string() }) })
    .optional()
    .catch(undefined),
  value: z.object({
    start: z.string().optional().catch(undefined),
    end: z.string().optional().catch(undefined),
    startOffset: offset.catch(0),
    endOffset: offset.catch(0),
    globalOffsets: z.object({ start: offset, end: offset }).optional().catch(undefined),
    text: z.string().optional().catch(undefined),
    hypertextlabels: names,
    htmllabels: names,
    labels: names,
  }),
})

const userSchema = z.union([
  z.union([z.number(), z.string().regex(/^\d{1,20}$/)]).transform((id) => `Label Studio user ${id}`),
  z.email(),
  z.object({ email: labellerNameSchema }).transform(({ email }) => email),
  z.object({ id: z.number() }).transform(({ id }) => `Label Studio user ${id}`),
])

const annotationsSchema = z
  .array(
    z.object({
      result: z.array(z.unknown()).catch([]),
      completed_by: userSchema.optional().catch(undefined),
      was_cancelled: z.boolean().catch(false),
      ground_truth: z.boolean().catch(false),
      created_at: timeSchema.nullish(),
      updated_at: timeSchema.nullish(),
    }),
  )
  .optional()

const taskSchema = z.object({
  id: z.union([z.number(), z.string()]).optional(),
  data: z.record(z.string(), z.unknown()),
  meta: z.object({ stamp: stampSchema, finished: z.array(finishSchema).optional() }).catch({}),
  annotations: annotationsSchema,
  /** What annotations were called before version 1.0. */
  completions: annotationsSchema,
})

type Value = z.infer<typeof resultSchema>['value']

/** A leaf of the page, with its place in the task's HTML. */
type ShownLeaf = BodyNode & { leaf: number }

function shownLeaves(body: BodyNode[], html: string, page: Page, exact: boolean): ShownLeaf[] {
  let nodeOf = ({ stamp }: BodyNode): number | undefined => stamp
  if (!exact) {
    const parsed = parsePage(html)
    const [inParsed, inPage] = [pathFinder(parsed), anchorFinder(page)]
    nodeOf = ({ path }) => {
      const node = inParsed(`/html/body${path}`)
      return node !== undefined && parsed.nodes[node].leaf ? inPage(anchorOf(parsed, node)) : undefined
    }
  }
  return body.flatMap((node) => {
    const leaf = nodeOf(node)
    return leaf !== undefined && page.nodes[leaf]?.leaf ? [{ ...node, leaf }] : []
  })
}

/** A label belongs to whole nodes, so a text counts if the range holds over half of it. */
function isCovered({ start, end, text }: BodyNode, from: number, to: number): boolean {
  if (text === undefined) return start === end ? from < start && end < to : from <= start && end <= to
  const first = start + text.length - text.trimStart().length
  const length = codePoints(text.trim())
  return Math.min(to, first + length) - Math.max(from, first) > length / 2
}

function leafFinder(html: string, page: Page, exact: boolean): (value: Value) => number[] | string {
  const body = indexBody(html)
  const byPath = new Map(body.map((node) => [node.path, node]))
  const leaves = shownLeaves(body, html, page, exact)
  const firstEndingAfter = (position: number): number => {
    let [low, high] = [0, leaves.length]
    while (low < high) {
      const middle = (low + high) >> 1
      if (leaves[middle].end < position) low = middle + 1
      else high = middle
    }
    return low
  }
  return ({ start = '', end = '', startOffset, endOffset, globalOffsets }) => {
    const [first, last] = [byPath.get(start.toLowerCase()), byPath.get(end.toLowerCase())]
    const range = first && last ? { start: first.start + startOffset, end: last.start + endOffset } : globalOffsets
    if (!range) return 'the task’s HTML has no node with this path'
    const isWholeElement = first && first === last && range.start === first.start && range.end === first.end
    const found: number[] = []
    for (let at = firstEndingAfter(range.start); at < leaves.length && leaves[at].start <= range.end; at++) {
      const { path, leaf } = leaves[at]
      const covered = isWholeElement
        ? `${path}/`.startsWith(`${first.path}/`)
        : isCovered(leaves[at], range.start, range.end)
      if (covered) found.push(leaf)
    }
    return found.length ? found : 'it covers no visible picture, and no more than half of any visible text'
  }
}

const isOurs = (result: unknown): boolean => resultSchema.safeParse(result).data?.meta !== undefined

/** Reads a task's annotations. Its predictions are nobody's labels, and stay out. */
export function readLabelStudioTask(json: unknown, number: number, scheme: Scheme): IncomingItem | undefined {
  const { data: task, error } = taskSchema.safeParse(json)
  if (error) throw new UserError(firstFault(error))
  const annotations = (task.annotations ?? task.completions ?? []).filter(({ was_cancelled }) => !was_cancelled)
  // Whoever submits an annotation over there has finished the page. Those that we wrote say so themselves.
  const submitted = annotations
    .filter(
      ({ result, ground_truth, completed_by }) =>
        !ground_truth && !result.some(isOurs) && (completed_by || !task.meta.stamp),
    )
    .map(({ completed_by, created_at, updated_at }) => ({
      labeller: completed_by,
      time: updated_at ?? created_at ?? undefined,
      sparse: true,
    }))
  const finished = [...(task.meta.finished ?? []), ...(scheme.sparse ? submitted : [])]
  if (!finished.length && !annotations.some(({ result }) => result.length)) return undefined
  const texts = [task.data.html, ...Object.values(task.data)].filter((value) => typeof value === 'string')
  const html = texts.find((text) => /<[a-z!]/i.test(text))
  if (!html) throw new UserError('The task holds no HTML, so its paths cannot be followed.')
  const text = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined)
  return {
    name: `task ${task.id ?? number}`,
    page: { id: text(task.data.pagewalk_page), url: text(task.data.url), html },
    categories: task.meta.stamp,
    finished,
    resolve(page, exact, categoryNamed) {
      const find = leafFinder(html, page, exact)
      return annotations.flatMap(({ result, completed_by, ground_truth, created_at, updated_at }) =>
        result.map((entry, at): IncomingLabel | Unresolved => {
          const { data } = resultSchema.safeParse(entry)
          const [name] = data?.value.hypertextlabels ?? data?.value.htmllabels ?? data?.value.labels ?? []
          if (!data || name === undefined)
            return { what: `result ${at + 1}`, why: 'it is not a labelled range of HTML' }
          const category = categoryNamed(name)
          const what = data.value.start || `result ${at + 1}`
          if (typeof category !== 'string') return { what, ...category }
          const leaves = find(data.value)
          if (typeof leaves === 'string') return { what, why: leaves }
          // A label that was changed over there is no longer the first labeller's.
          const ours = data.meta?.pagewalk
          if (ours?.category === name) return { ...ours, category, leaves }
          const accepted = data.origin === 'prediction' ? { origin: 'accepted' as const, via: 'Label Studio' } : {}
          const how = ground_truth ? { origin: 'settled' as const } : accepted
          return { category, leaves, labeller: completed_by, time: updated_at ?? created_at ?? undefined, ...how }
        }),
      )
    },
  }
}
