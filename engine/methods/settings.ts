import { z } from 'zod'
import { UserError } from '../errors.ts'
import { WORD_LISTS } from '../features/lexicon/word-lists.ts'

const SETTINGS_VERSION = 1

/** The paper gives no coefficients and no word lists. These are ours; docs/ranking.md says what each one does. */
const TERM_WEIGHTS = { Pm: 1, Pd: 1, Nb: 1, Pr: 1, Eg: 1, Tg: 1, category: 10 }

/** Log-odds that each feature adds to a block's pull on the walk of a category. */
const FEATURE_WEIGHTS = {
  content: {
    constant: -0.5,
    size: 2,
    central: 1,
    textTag: 1.5,
    mainTag: 1.5,
    menuTag: -4.5,
    textLength: 2,
    anchorTag: -1,
  },
  related: {
    constant: -3,
    listTag: 0.5,
    anchorTag: 1,
    asideTag: 1.5,
    menuTag: -1,
    longAnchor: 0.5,
    internalLink: 0.5,
    externalLink: 0,
  },
  navigation: {
    constant: -3,
    menuTag: 3,
    mainTag: -1,
    anchorTag: 1,
    listTag: 1.5,
    pageTop: 3.5,
    pageBottom: 3,
    shortAnchor: 1.5,
  },
  advertisement: { constant: -5.5, embedTag: 4, adWord: 4, adName: 4, adHost: 6.5, adPath: 4 },
  form: { constant: -4.5, fieldTag: 6, formTag: 5.5, buttonTag: 2, formWord: 1, formName: 2 },
}

function between(least: number, most: number): z.ZodNumber {
  const error = `must be a number from ${least} to ${most}`
  return z.number({ error }).min(least, { error }).max(most, { error })
}

/** An object with these keys and no others, each of which may be left out for its default. */
function named<Key extends string, Value>(
  defaults: Record<Key, Value>,
  value: z.ZodType<Value>,
): z.ZodPrefault<z.ZodType<Record<Key, Value>, object>> {
  const shape = Object.entries<Value>(defaults).map(([key, fallback]) => [key, value.prefault(fallback)])
  return (z.strictObject(Object.fromEntries(shape)) as z.ZodType<Record<Key, Value>, object>).prefault({})
}

const termWeight = between(0, 1000)
const featureWeight = between(-20, 20)
const wordList = z
  .array(z.string().trim().toLowerCase().min(1, 'must not be blank').max(100, 'must be at most 100 characters'))
  .max(2000, 'must hold at most 2000 entries')

export const rankSettingsSchema = z.strictObject({
  version: z
    .int()
    .min(1)
    .max(SETTINGS_VERSION, 'is that of a newer Pagewalk; update to read these settings')
    .default(SETTINGS_VERSION),
  damping: between(0.01, 1).default(0.85),
  threshold: between(1e-12, 0.1).default(0.0001),
  maxRounds: between(1, 1000).int('must be a whole number').default(500),
  terms: named(TERM_WEIGHTS, termWeight),
  features: z
    .strictObject({
      content: named(FEATURE_WEIGHTS.content, featureWeight),
      related: named(FEATURE_WEIGHTS.related, featureWeight),
      navigation: named(FEATURE_WEIGHTS.navigation, featureWeight),
      advertisement: named(FEATURE_WEIGHTS.advertisement, featureWeight),
      form: named(FEATURE_WEIGHTS.form, featureWeight),
    })
    .prefault({}),
  words: named(WORD_LISTS, wordList),
  learned: z
    .strictObject({
      /** In place of the model's own d. */
      damping: between(0, 0.99).optional(),
      /** Factors on the model's edge terms, by name; 1 where none is given. */
      terms: z.record(z.string(), termWeight).default({}),
    })
    .prefault({}),
})

/** Each method says which of these it reads. */
export type RankSettings = z.output<typeof rankSettingsSchema>

export const DEFAULT_SETTINGS: RankSettings = rankSettingsSchema.parse({})

export class BadSetting extends UserError {
  constructor(
    path: readonly PropertyKey[],
    readonly reason: string,
  ) {
    super(`${path.length ? `The setting ${path.join('.')}` : 'Settings'}: ${reason}.`)
  }
}

/** Fills in the defaults for whatever is left out, and refuses unknown names and values out of range. */
export function checkSettings(value: unknown): RankSettings {
  const result = rankSettingsSchema.safeParse(value)
  if (result.success) return result.data
  const { issues } = result.error
  const { path, message } = issues.find((issue) => issue.path[0] === 'version') ?? issues[0]
  throw new BadSetting(path, message)
}
