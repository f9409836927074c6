import { z } from 'zod'
import { UserError } from '../errors.ts'
import type { Page } from '../page/page.ts'
import { pathFinder } from '../page/paths.ts'
import { leavesOf } from '../page/tree.ts'
import { type Category, LEFT_OUT, NONE } from '../scheme/categories.ts'
import { answersOf, type Scheme } from '../scheme/scheme.ts'
import { type GoldNode, PAGE_WEIGHT } from './labelled-page.ts'

/** `NAME.gold.json` beside a saved page: labelled nodes by XPath, or the page's main text, or both. */
export interface GoldFile {
  url: string
  atoms?: { path: string; box?: number; label: Category[] }[]
  text?: string
}

function goldFileSchema(scheme: Scheme): z.ZodType<GoldFile> {
  const known = [...answersOf(scheme), LEFT_OUT]
  const byLowerCase = new Map(known.map((category) => [category.toLowerCase(), category]))
  const label = z
    .string()
    .transform((text) => text.split('|').map((name) => byLowerCase.get(name.trim().normalize().toLowerCase()) ?? name))
    .pipe(z.array(z.enum(known)))
  return z
    .object({
      url: z.string().default(''),
      atoms: z.array(z.object({ path: z.string(), box: z.number().optional(), label })).optional(),
      text: z.string().optional(),
    })
    .refine(({ atoms, text }) => atoms || text !== undefined, 'It has neither “atoms” nor “text”')
}

export function checkGoldFile(value: unknown, scheme: Scheme, name: string): GoldFile {
  const { data, error } = goldFileSchema(scheme).safeParse(value)
  if (data) return data
  const [{ path, message }] = error.issues
  throw new UserError(`${name} is not a gold file. ${path.length ? `At ${path.join('.')}: ` : ''}${message}.`)
}

/** Every leaf counts 1, and has no category unless an atom over it gives one. */
function sparseGold(page: Page, listed: GoldNode[]): GoldNode[] {
  const accepted = new Map<number, Category[]>()
  const unseen: GoldNode[] = []
  for (const { node, accepted: own } of listed.toSorted((a, b) => a.node - b.node)) {
    const leaves = node < 0 ? [] : leavesOf(page, node)
    for (const leaf of leaves) accepted.set(leaf, own)
    if (!leaves.length) unseen.push({ node, accepted: own, weight: 1 })
  }
  const none = [NONE]
  // What lies within a leaf, as a button's text does, speaks for the leaf.
  const within = (leaf: number): GoldNode | undefined =>
    unseen.find(({ node }) => leaf < node && node < page.nodes[leaf].end)
  const leaves = leavesOf(page, 0).flatMap((node) =>
    page.nodes[node].end > node + 1 && within(node) ? [] : { node, accepted: accepted.get(node) ?? none, weight: 1 },
  )
  return [...leaves, ...unseen]
}

/** The atoms of one layout box weigh 1 together. An atom over several leaves labels them all. */
export function goldNodesOf(page: Page, { atoms }: GoldFile, scheme: Scheme): GoldNode[] {
  if (!atoms) return []
  const find = pathFinder(page)
  const boxOf = (index: number): number => atoms[index].box ?? -1 - index
  const boxes = new Map<number, number>()
  for (const index of atoms.keys()) boxes.set(boxOf(index), (boxes.get(boxOf(index)) ?? 0) + 1)
  const listed = atoms.map(({ path, label }, index) => ({
    node: find(path) ?? -1,
    accepted: label,
    weight: Math.min(1, PAGE_WEIGHT / boxes.size) / (boxes.get(boxOf(index)) ?? 1),
  }))
  if (scheme.sparse) return sparseGold(page, listed)
  return listed.flatMap((atom) => {
    const leaves = atom.node < 0 ? [] : leavesOf(page, atom.node)
    return leaves.length ? leaves.map((node) => ({ ...atom, node, weight: atom.weight / leaves.length })) : atom
  })
}
