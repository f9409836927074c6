import { z } from 'zod'
import { UserError } from '../errors.ts'
import type { Category } from './categories.ts'
import { spelledKey } from './keys.ts'
import { withLooks } from './looks.ts'
import { PAPER_SCHEME, ROLES } from './paper-scheme.ts'
import type { CategoryDefinition, Scheme } from './scheme.ts'

export const MOST_CATEGORIES = 100

export const categoryNameSchema = z
  .string()
  .trim()
  .normalize()
  .overwrite((name) => name.replace(/\p{Zs}+/gu, ' '))
  .min(1, 'A category needs a name')
  .max(80, 'A category’s name may have 80 characters at most')
  .regex(/^[^\p{Cc}|]*$/u, 'A category’s name may not hold “|”, a tab, a line break or another control character')
  .refine((name) => !/^(\(.*\)|__proto__)$/.test(name), 'That name is kept for Pagewalk’s own use')

export function checkCategoryName(name: string): Category {
  const { data, error } = categoryNameSchema.safeParse(name)
  if (error) throw new UserError(`${error.issues[0].message}.`)
  return data
}

/** What a category that is named as one of the paper's has without saying. */
export function paperDefaults(id: string): Partial<CategoryDefinition> | undefined {
  const paper = PAPER_SCHEME.categories.find((category) => category.id === id)
  return paper && { title: paper.title, colour: paper.colour, guide: paper.guide, role: paper.role }
}

const COLOUR = 'A colour is written as #rrggbb or #rgb'

const colourSchema = z
  .string(COLOUR)
  .trim()
  .toLowerCase()
  .regex(/^#?([\da-f]{3}){1,2}$/, COLOUR)
  .transform((colour) => colour.replace('#', ''))
  .transform((digits) => `#${digits.length === 3 ? digits.replace(/./g, '$&$&') : digits}`)

const textSchema = z.union([z.string(), z.number().transform(String)], 'It must be text in quotes')

const definitionSchema = z.object(
  {
    id: categoryNameSchema.optional(),
    merged: z.array(categoryNameSchema).optional(),
    name: z.union([z.string(), z.number().transform(String)], 'A category needs a name').pipe(categoryNameSchema),
    title: z.string().optional(),
    colour: colourSchema.optional(),
    key: textSchema.transform(spelledKey).optional(),
    guide: textSchema.optional(),
    role: z
      .string()
      .trim()
      .toLowerCase()
      .pipe(z.enum(ROLES, `A role is one of ${ROLES.join(', ')}`))
      .optional(),
  },
  'A category is a name, or an object with a "name"',
)

const SYNONYMS = new Map([
  ['color', 'colour'],
  ['description', 'guide'],
  ['hotkey', 'key'],
])

/** An object's fields as we spell them, without those left blank. Anything else is the value of the field `bare`. */
const fieldsOf =
  (bare: string) =>
  (value: unknown): unknown => {
    if (typeof value !== 'object' || !value || Array.isArray(value)) return { [bare]: value }
    const fields = Object.entries(value).map(([field, own]) => [field.trim().toLowerCase(), own])
    const filled = fields.filter(([field, own]) => own !== null && (own !== '' || field === 'key'))
    return Object.fromEntries(filled.map(([field, own]) => [SYNONYMS.get(field) ?? field, own]))
  }

/** What is left out is filled in, from the paper's category of that name if there is one. */
function completed(given: z.output<typeof definitionSchema>[]): CategoryDefinition[] {
  return withLooks(
    given.map((own) => ({
      id: own.name,
      merged: [],
      guide: '',
      ...(own.id === undefined && paperDefaults(own.name)),
      ...own,
    })),
  )
}

function refuseRepeats(what: string, names: string[], context: z.RefinementCtx): void {
  const lower = names.map((name) => name.toLowerCase())
  const repeated = names.find((_, at) => lower.indexOf(lower[at]) < at)
  if (repeated) context.addIssue({ code: 'custom', message: `Two categories have the same ${what}, “${repeated}”` })
}

export const schemeSchema: z.ZodType<Scheme> = z.preprocess(
  fieldsOf('categories'),
  z.object({
    name: textSchema.default(''),
    sparse: z.boolean('It is true or false, without quotes').default(false),
    categories: z
      .array(z.preprocess(fieldsOf('name'), definitionSchema), 'A scheme needs a list of "categories"')
      .min(1, 'A scheme needs a category')
      .max(MOST_CATEGORIES, `A scheme may have ${MOST_CATEGORIES} categories at most`)
      .transform((given, context) => {
        const categories = completed(given)
        refuseRepeats(
          'name',
          categories.map(({ name }) => name),
          context,
        )
        refuseRepeats(
          'id',
          categories.flatMap(({ id, merged }) => [...new Set([id, ...merged].map((own) => own.toLowerCase()))]),
          context,
        )
        return categories
      }),
  }),
)

/** The contents of a `scheme.json`. `name` is how messages speak of the file. */
export function checkScheme(value: unknown, name: string): Scheme {
  const { data, error } = schemeSchema.safeParse(value)
  if (data) return data
  const [{ path, message }] = error.issues
  throw new UserError(`${name} is not a scheme. ${path.length ? `At ${path.join('.')}: ` : ''}${message}.`)
}
