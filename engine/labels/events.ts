import { z } from 'zod'
import { ROLES } from '../scheme/paper-scheme.ts'
import { categoryNameSchema } from '../scheme/scheme-file.ts'

const count = z.int().nonnegative()

const anchorSchema = z.object({
  node: count,
  /** The node covers the page's leaves `from … to - 1`, counted in document order. */
  leaves: z.tuple([count, count]),
  path: z.string(),
  quote: z.string(),
  rect: z.tuple([z.number(), z.number(), z.number(), z.number()]).optional(),
})

/** A node of a captured page. With `leaves`, labels can be counted and compared without reading the page. */
export type Anchor = z.infer<typeof anchorSchema>

export const labellerNameSchema = z
  .string()
  .trim()
  .normalize()
  .min(1, 'A labeller needs a name.')
  .max(200, 'A labeller’s name may have 200 characters at most.')
  .regex(/^\P{Cc}*$/u, 'A labeller’s name may not hold line breaks or other control characters.')

const labellerSchema = z.object({ name: labellerNameSchema, kind: z.enum(['person', 'model']) })

export type Labeller = z.infer<typeof labellerSchema>

const page = z.string()
const anchor = anchorSchema
/** Null clears. In the log it is the category's id, and everywhere else its name. */
const category = z.string().min(1).nullable()

/** Who first said it and when, if it was carried over from the page as it was before it was unfolded. */
const by = z.object({ labeller: labellerSchema, time: z.iso.datetime() }).optional()

export const pageEventSchema = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('label'),
    page,
    by,
    anchor,
    category,
    origin: z.enum(['given', 'accepted', 'imported']),
    /** The ranker whose prediction was accepted, or the file that the label was imported from. */
    via: z.string().optional(),
  }),
  z.object({ type: z.literal('settle'), page, by, anchor, category }),
  z.object({
    type: z.literal('status'),
    page,
    by,
    status: z.enum(['open', 'done', 'skipped']),
    /** Of a page that is done: the categories that there were to choose from. */
    among: z.array(z.string()).optional(),
    /** Whether what the labeller left unlabelled has none of them. */
    sparse: z.boolean().optional(),
    /** The ranker whose predictions were accepted with it. */
    via: z.string().optional(),
  }),
  /** A null note takes the flag down. */
  z.object({ type: z.literal('flag'), page, by, note: z.string().nullable(), anchor: anchor.optional() }),
  /** Splits and merges: for this labeller, each list of nodes is one block. */
  z.object({ type: z.literal('group'), page, by, groups: z.array(z.array(count)) }),
  z.object({ type: z.literal('hide'), page, by, anchor, hidden: z.boolean() }),
  z.object({ type: z.literal('assign'), page, to: z.array(labellerNameSchema), blind: z.boolean() }),
  /** `successor` is the capture that takes its place: the unfolded one, or again the folded one. */
  z.object({ type: z.literal('remove'), page, removed: z.boolean(), successor: page.optional() }),
])

/** Each holds only the fields that it changes, so that changes to different fields merge. */
const schemeEventSchema = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('category'),
    id: categoryNameSchema,
    name: categoryNameSchema.optional(),
    title: z.string().nullable().optional(),
    colour: z
      .string()
      .regex(/^#[\da-f]{6}$/, 'A colour is written as #rrggbb.')
      .optional(),
    key: z.string().optional(),
    guide: z.string().optional(),
    role: z.enum(ROLES).nullable().optional(),
    retired: z.boolean().optional(),
    /** The id of the category that it is merged into. */
    into: z.string().nullable().optional(),
  }),
  z.object({
    type: z.literal('scheme'),
    name: z.string().optional(),
    sparse: z.boolean().optional(),
    /** The workspace began with categories of its own, and not with the paper's. */
    own: z.literal(true).optional(),
  }),
])

const eventSchema = z.discriminatedUnion('type', [
  pageEventSchema,
  schemeEventSchema,
  z.object({ type: z.enum(['undo', 'redo']), edit: z.string() }),
  z.object({ type: z.literal('guide'), text: z.string() }),
  /** Named rank settings; null deletes them. */
  z.object({ type: z.literal('settings'), name: z.string().min(1), settings: z.json() }),
  /** The labeller's earlier edits now go by this name. */
  z.object({ type: z.literal('rename'), to: labellerNameSchema }),
])

/** Any RFC 3339 time, in the one spelling that sorts as text. */
const timeSchema = z
  .string()
  .transform((time) => time.replace(' ', 'T'))
  .pipe(z.iso.datetime({ offset: true }))
  .transform((time) => (/\.\d{3}Z$/.test(time) ? time : new Date(time).toISOString()))

export const editSchema = z.object({
  id: z.string().min(1),
  time: timeSchema,
  labeller: labellerSchema,
  events: z.array(eventSchema).min(1),
})

export const outlineSchema = z.object({ page, undoable: z.boolean(), categories: z.array(z.string()).optional() })

/** All that a history needs of an edit until someone asks for its page. */
export type EditOutline = z.infer<typeof outlineSchema>

export type PageEvent = z.infer<typeof pageEventSchema>
export type SchemeEvent = z.infer<typeof schemeEventSchema>
export type CategoryEvent = Extract<SchemeEvent, { type: 'category' }>
export type LogEvent = z.infer<typeof eventSchema>
export type LabelEvent = Extract<PageEvent, { type: 'label' }>
export type Origin = LabelEvent['origin']

/** One line of a log: events that are saved, undone and redone together. */
export type Edit = z.infer<typeof editSchema> & { outline?: EditOutline }

/** An event with its own id, its author and its time. */
export type Stamped<Event = PageEvent> = Event & { id: string; labeller: Labeller; time: string }

export const isSchemeEvent = (event: LogEvent): event is SchemeEvent =>
  event.type === 'category' || event.type === 'scheme'
