import { z } from 'zod'
import { UserError } from '../errors.ts'
import { PAPER_SCHEME, ROLES } from './paper-scheme.ts'
import type { CategoryDefinition, Scheme } from './scheme.ts'

export const MOST_CATEGORIES = 100

export const categoryNameSchema = z
  .string()
  .trim()
  .normalize()
  .min(1, 'A category needs a name')
  .max(80, 'A category’s name may have 80 characters at most')
  .regex(/^[^\p{Cc}|]*$/u, 'A category’s name may not hold “|” or a line break')
  .refine((name) => !/^(\(.*\)|__proto__)$/.test(name), 'That name is kept for Pagewalk’s own use')

const definitionSchema = z.object({
  id: z.string().min(1).optional(),
  merged: z.array(z.string()).optional(),
  name: categoryNameSchema,
  title: z.string().optional(),
  colour: z
    .string()
    .regex(/^#[\da-f]{6}$/i, 'A colour is written as #rrggbb')
    .optional(),
  key: z.string().optional(),
  guide: z.string().optional(),
  role: z.enum(ROLES).optional(),
})

/** What is left out is filled in, from the paper's category of that name if there is one. */
function completed(given: z.output<typeof definitionSchema>[]): CategoryDefinition[] {
  return given.map((own, index) => {
    const paper = own.id === undefined ? PAPER_SCHEME.categories.find(({ name }) => name === own.name) : undefined
    const key = index < 9 ? `${index + 1}` : ''
    return { id: own.name, merged: [], colour: '#777777', guide: '', ...paper, key, ...own }
  })
}

export const schemeSchema: z.ZodType<Scheme> = z.object({
  name: z.string().default(''),
  sparse: z.boolean().default(false),
  categories: z
    .array(definitionSchema)
    .min(1, 'A scheme needs a category')
    .max(MOST_CATEGORIES, `A scheme may have ${MOST_CATEGORIES} categories at most`)
    .refine(
      (categories) => new Set(categories.map(({ name }) => name.toLowerCase())).size === categories.length,
      'Two categories have the same name',
    )
    .transform(completed),
})

/** The contents of a `scheme.json`. `name` is how messages speak of the file. */
export function checkScheme(value: unknown, name: string): Scheme {
  const { data, error } = schemeSchema.safeParse(value)
  if (data) return data
  const [{ path, message }] = error.issues
  throw new UserError(`${name} is not a scheme. ${path.length ? `At ${path.join('.')}: ` : ''}${message}.`)
}
