import { z } from 'zod'
import { UserError } from '../errors.ts'
import type { Page } from '../page/page.ts'
import { pathFinder } from '../page/paths.ts'
import { CATEGORIES } from '../scheme/categories.ts'
import { type GoldNode, PAGE_WEIGHT } from './labelled-page.ts'

const label = z
  .string()
  .transform((text) => text.split('|').map((name) => name.trim().toLowerCase()))
  .pipe(z.array(z.enum(CATEGORIES)))

const goldFileSchema = z
  .object({
    url: z.string().default(''),
    atoms: z.array(z.object({ path: z.string(), box: z.number().optional(), label })).optional(),
    text: z.string().optional(),
  })
  .refine(({ atoms, text }) => atoms || text !== undefined, 'It has neither “atoms” nor “text”')

/** `NAME.gold.json` beside a saved page: labelled nodes by XPath, or the page's main text, or both. */
type GoldFile = z.output<typeof goldFileSchema>

export function checkGoldFile(value: unknown, name: string): GoldFile {
  const { data, error } = goldFileSchema.safeParse(value)
  if (data) return data
  const [{ path, message }] = error.issues
  throw new UserError(`${name} is not a gold file. ${path.length ? `At ${path.join('.')}: ` : ''}${message}.`)
}

/** The atoms of one layout box weigh 1 together. */
export function goldNodesOf(page: Page, { atoms = [] }: GoldFile): GoldNode[] {
  const find = pathFinder(page)
  const boxOf = (index: number): number => atoms[index].box ?? -1 - index
  const boxes = new Map<number, number>()
  for (const index of atoms.keys()) boxes.set(boxOf(index), (boxes.get(boxOf(index)) ?? 0) + 1)
  return atoms.map(({ path, label }, index) => ({
    node: find(path) ?? -1,
    accepted: label,
    weight: Math.min(1, PAGE_WEIGHT / boxes.size) / (boxes.get(boxOf(index)) ?? 1),
  }))
}
