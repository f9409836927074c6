import { z } from 'zod'
import { UserError } from '../errors.ts'
import { coverOf } from '../labels/anchors.ts'
import type { OutsideBlock, OutsidePage } from '../page/outside.ts'
import type { Page } from '../page/page.ts'
import { pathFinder, pathsOf } from '../page/paths.ts'
import { remembered } from '../remembered.ts'
import { type Category, LEFT_OUT, NONE } from '../scheme/categories.ts'
import type { Scheme } from '../scheme/scheme.ts'
import { count, shortened } from '../wording.ts'
import { categoryFinder } from './category-finder.ts'
import { firstFault } from './incoming.ts'
import { readLabelStudioTask } from './label-studio-import.ts'

/** All that a file of predictions may call a page by. */
export interface PageName {
  id?: string
  /** A path or an address. */
  source?: string
  url?: string
}

/** What a file says of one page, with the categories as it spells them. */
export interface PredictedPage extends PageName {
  /** `exact` says that the page is the very capture that `id` names. */
  on(page: Page, exact: boolean): OutsidePage & { unplaced?: number }
}

const numbers = z
  .record(z.string().min(1).max(100), z.union([z.number(), z.boolean().transform(Number), z.null()], 'Not a number'))
  .transform((own) =>
    Object.fromEntries(Object.entries(own).filter((entry): entry is [string, number] => entry[1] !== null)),
  )
  .nullish()
  .transform((own) => own ?? undefined)

export const outsidePageSchema = z.object({
  blocks: z
    .array(
      z.object({
        paths: z.union([z.array(z.string()), z.string().transform((path) => [path])], 'It needs a list of XPaths'),
        category: z.union([z.string(), z.number().transform(String), z.null().transform(() => NONE)]).optional(),
        scores: numbers,
        confidence: z.number().min(0).max(1).optional(),
        features: numbers,
      }),
    )
    .default([]),
  edges: z
    .array(
      z.object({
        term: z.string().trim().min(1).max(100),
        paths: z.tuple([z.string(), z.string()]),
        weight: z.number().nonnegative().default(1),
      }),
    )
    .default([]),
})

const text = z.string().optional().catch(undefined)
const lineSchema = outsidePageSchema.extend({ page: text, source: text, url: text })

const taskSchema = z.object({
  data: z.looseObject({ pagewalk_page: text, source: text, url: text }),
  predictions: z
    .array(
      z.object({ result: z.array(z.looseObject({ score: z.number().min(0).max(1).optional().catch(undefined) })) }),
    )
    .default([]),
})

/** Of a task's predictions, the last is taken. Its ranges are found as those of an annotation are. */
function readTask(json: unknown, scheme: Scheme): PredictedPage | undefined {
  const { data: task, error } = taskSchema.safeParse(json)
  if (error) throw new UserError(firstFault(error))
  const { data } = task
  const result = task.predictions.at(-1)?.result
  if (!result) return undefined
  const item = readLabelStudioTask({ data, annotations: [{ result }] }, 1, scheme)
  return {
    id: data.pagewalk_page,
    source: data.source,
    url: data.url,
    on(page, exact) {
      const outcomes = item?.resolve(page, exact, (name) => name) ?? []
      const blocks = outcomes.flatMap((outcome, at) => {
        if ('why' in outcome) return []
        const paths = pathsOf(page, coverOf(page, outcome.leaves))
        return { paths, category: outcome.category, confidence: result[at]?.score }
      })
      return { blocks, edges: [], unplaced: outcomes.length - blocks.length }
    },
  }
}

/** A line of `classify --json`, or a Label Studio task. Undefined for one that predicts nothing, as a failed page. */
export function readPredictedPage(json: object, scheme: Scheme): PredictedPage | undefined {
  if ('data' in json) return readTask(json, scheme)
  if (!('blocks' in json || 'edges' in json)) {
    if ('error' in json) return undefined
    throw new UserError('It has no “blocks”')
  }
  const { data, error } = lineSchema.safeParse(json)
  if (error) throw new UserError(firstFault(error))
  const { page, source = page, url, blocks, edges } = data
  if (!source && !url) throw new UserError('It names no page: give “source” or “url”')
  const bare = blocks.findIndex(({ category, scores, features }) => category === undefined && !scores && !features)
  if (bare >= 0) throw new UserError(`blocks.${bare}: It has no “category”`)
  return { id: page, source, url, on: () => ({ blocks, edges }) }
}

/** A page's predictions in the scheme's own names, and what had to be left out. */
export interface Placed {
  outside: OutsidePage
  problems: string[]
}

export function placePredictions(entries: readonly PredictedPage[], page: Page, id: string, scheme: Scheme): Placed {
  const parts = entries.map((entry) => entry.on(page, entry.id === id))
  const find = pathFinder(page)
  const named = categoryFinder(scheme)
  const unknown = new Set<string>()
  const known = remembered((name: string): Category | undefined => {
    const found = name === NONE ? NONE : named(name)
    return typeof found === 'string' && found !== LEFT_OUT ? found : undefined
  })
  const lost: string[] = []
  const blocks = parts
    .flatMap(({ blocks }) => blocks)
    .map(({ paths, category: said, scores: given, ...rest }): OutsideBlock => {
      for (const path of paths) if (find(path) === undefined) lost.push(path)
      const scored = Object.entries(given ?? {})
      const name = said ?? scored.toSorted((a, b) => b[1] - a[1])[0]?.[0]
      if (name !== undefined && known(name) === undefined) unknown.add(name)
      const scores = scored.flatMap(([own, score]) => (known(own) === undefined ? [] : [[known(own), score]]))
      const category = name === undefined ? undefined : (known(name) ?? NONE)
      return { paths, category, scores: scores.length ? Object.fromEntries(scores) : undefined, ...rest }
    })
  const unplaced = parts.reduce((total, part) => total + (part.unplaced ?? 0), 0)
  const problems = [...unknown].slice(0, 10).map((name) => `The scheme has no category “${shortened(name, 40)}”.`)
  if (lost.length)
    problems.push(`The page has no node for ${count(lost.length, 'path')}, such as “${shortened(lost[0], 200)}”.`)
  if (unplaced) problems.push(`The page has no place for ${count(unplaced, 'range')}.`)
  return { outside: { blocks, edges: parts.flatMap(({ edges }) => edges) }, problems }
}
