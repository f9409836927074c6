import { z } from 'zod'
import { UserError } from '../errors.ts'
import { anchorFinder, anchorOf, leavesBefore } from '../labels/anchors.ts'
import { labellerNameSchema } from '../labels/events.ts'
import type { Page } from '../page/page.ts'
import { parsePage } from '../page/parse.ts'
import { pathFinder } from '../page/paths.ts'
import type { Scheme } from '../scheme/scheme.ts'
import { type BodyNode, codePoints, indexBody, shownLeaves } from './body-index.ts'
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
  meta: z
    .object({ stamp: stampSchema, capture: z.string().optional(), finished: z.array(finishSchema).optional() })
    .catch({}),
  annotations: annotationsSchema,
  /** What annotations were called before version 1.0. */
  completions: annotationsSchema,
})

type Value = z.infer<typeof resultSchema>['value']

/** Finds the nodes of a task's HTML in another capture of its page. */
function nodeFinder(html: string, page: Page): (node: BodyNode) => number | undefined {
  const parsed = parsePage(html)
  const [inParsed, inPage, before] = [pathFinder(parsed), anchorFinder(page), leavesBefore(parsed)]
  return ({ path }) => {
    const node = inParsed(`/html/body${path}`)
    if (node === undefined) return undefined
    // Only a browser knows that CSS draws a picture in an empty element.
    const mayBeLeaf = parsed.nodes[node].leaf || before[node] === before[parsed.nodes[node].end]
    return mayBeLeaf ? inPage(anchorOf(parsed, node)) : undefined
  }
}

/** Paths count nodes as the sanitiser leaves them, or in older files as the HTML has them. `globalOffsets` tells which. */
function rangeFinder(body: BodyNode[]): (value: Value) => { start: number; end: number; whole?: string } | undefined {
  const readings = [
    new Map(body.filter(({ start, shownStart }) => start === shownStart).map((node) => [node.shownPath, node])),
    new Map(body.map((node) => [node.path, node])),
  ]
  return ({ start = '', end = '', startOffset, endOffset, globalOffsets }) => {
    const ranges = readings.flatMap((byPath) => {
      const [first, last] = [byPath.get(start.toLowerCase()), byPath.get(end.toLowerCase())]
      if (!first || !last) return []
      const range = { start: first.start + startOffset, end: last.start + endOffset }
      const isWhole = first === last && range.start === first.start && range.end === first.end
      return { ...range, whole: isWhole ? first.path : undefined }
    })
    const agreeing = ranges.find((range) => range.start === globalOffsets?.start && range.end === globalOffsets.end)
    return agreeing ?? ranges[0] ?? globalOffsets
  }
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
  const rangeOf = rangeFinder(body)
  const leaves = shownLeaves(body, page, exact ? undefined : nodeFinder(html, page))
  const firstEndingAfter = (position: number): number => {
    let [low, high] = [0, leaves.length]
    while (low < high) {
      const middle = (low + high) >> 1
      if (leaves[middle].end < position) low = middle + 1
      else high = middle
    }
    return low
  }
  return (value) => {
    const range = rangeOf(value)
    if (!range) return 'the task’s HTML has no node with this path'
    const found = new Set<number>()
    const touched: number[] = []
    for (let at = firstEndingAfter(range.start); at < leaves.length && leaves[at].start <= range.end; at++) {
      const { path, leaf } = leaves[at]
      const covered = range.whole
        ? `${path}/`.startsWith(`${range.whole}/`)
        : isCovered(leaves[at], range.start, range.end)
      if (covered) found.add(leaf)
      if (leaves[at].start === leaves[at].end) touched.push(leaf)
    }
    // A range over a picture comes back empty, between two texts.
    if (range.start === range.end && !found.size && touched.length === 1) return touched
    return found.size ? [...found] : 'it covers no visible picture, and no more than half of any visible text'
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
    page: { id: text(task.data.pagewalk_page), url: text(task.data.url), html, capture: task.meta.capture },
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
