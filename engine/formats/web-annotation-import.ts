import { z } from 'zod'
import { UserError } from '../errors.ts'
import { labellerNameSchema } from '../labels/events.ts'
import type { Page } from '../page/page.ts'
import { attached } from '../remembered.ts'
import { schemeSchema } from '../scheme/scheme-file.ts'
import { finishSchema, firstFault, type IncomingItem, provenanceSchema, timeSchema } from './incoming.ts'
import { SelectorFinder, selectorSchema } from './selectors.ts'
import { PAGE_URN } from './web-annotation.ts'

/** The model allows one value wherever it allows several. */
function oneOrMore<Schema extends z.ZodType>(schema: Schema): z.ZodType<z.output<Schema>[]> {
  return z.preprocess((value) => (value === undefined ? [] : [value].flat()), z.array(schema)).prefault([])
}

const text = z.string().optional().catch(undefined)
const name = labellerNameSchema.optional().catch(undefined)
const time = timeSchema.nullish()

const targetSchema = z.preprocess(
  (target) => (typeof target === 'string' ? { source: target } : target),
  z.object({
    source: z.union([z.string(), z.object({ id: z.string() }).transform(({ id }) => id)]),
    selector: oneOrMore(selectorSchema),
    state: oneOrMore(z.object({ cached: text })).catch([]),
  }),
)

const creatorSchema = z.preprocess(
  (creator) => (typeof creator === 'string' ? { id: creator } : creator),
  z.object({ type: text, nickname: name, name, id: name }),
)

const definitionSchema = z.unknown().transform((one) => schemeSchema.safeParse({ categories: [one] }).data?.categories)

const annotationSchema = z.object({
  body: oneOrMore(z.object({ value: text }).catch({})),
  bodyValue: text,
  target: oneOrMore(targetSchema),
  creator: oneOrMore(creatorSchema).catch([]),
  created: time,
  modified: time,
  pagewalk: provenanceSchema
    .pick({ origin: true, via: true })
    .extend({ category: definitionSchema, finished: finishSchema })
    .partial()
    .optional()
    .catch(undefined),
})

const finderOf = attached((page: Page) => new SelectorFinder(page))

/** An item for each of the annotation's targets. */
export function readWebAnnotation(json: unknown, number: number): IncomingItem[] {
  const { data: annotation, error } = annotationSchema.safeParse(json)
  if (error) throw new UserError(firstFault(error))
  if (annotation.target.length === 0) throw new UserError('It has no target.')
  const values = [annotation.bodyValue, ...annotation.body.map(({ value }) => value)].flatMap((value) => value || [])
  if (!values.length) throw new UserError('It has no text as its body.')
  const { category: categories, finished, ...how } = annotation.pagewalk ?? {}
  const [creator] = annotation.creator
  const provenance = {
    labeller: creator?.nickname ?? creator?.name ?? creator?.id,
    kind: creator?.type === 'Software' ? ('model' as const) : undefined,
    time: annotation.modified ?? annotation.created ?? undefined,
    ...how,
  }
  return annotation.target.map(({ source, selector, state }) => {
    const urn = [source, ...state.map(({ cached }) => cached)].find((address) => address?.startsWith(PAGE_URN))
    const item = {
      name: `annotation ${number}`,
      page: { id: urn?.slice(PAGE_URN.length), url: source === urn ? undefined : source },
    }
    if (finished) return { ...item, finished: [finished], resolve: () => [] }
    return {
      ...item,
      categories,
      resolve(page, _, categoryNamed) {
        const what = (selector[0]?.value ?? selector[0]?.exact ?? source).slice(0, 200)
        const category = categoryNamed(...values)
        if (typeof category !== 'string') return [{ what, ...category }]
        const leaves = finderOf(page).find(selector)
        return [typeof leaves === 'string' ? { what, why: leaves } : { category, leaves, ...provenance }]
      },
    }
  })
}
