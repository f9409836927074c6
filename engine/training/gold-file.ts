import { z } from 'zod'
import { UserError } from '../errors.ts'
import { groupBy } from '../group-by.ts'
import type { Page } from '../page/page.ts'
import { pathFinder } from '../page/paths.ts'
import { leavesOf } from '../page/tree.ts'
import { type Category, LEFT_OUT, NONE } from '../scheme/categories.ts'
import { answersOf, type Scheme } from '../scheme/scheme.ts'
import { segmentPage } from '../segment/segment.ts'
import { type GoldNode, PAGE_WEIGHT } from './labelled-page.ts'

/** `NAME.gold.json` beside a saved page: labelled nodes by XPath, or the page's main text, or both. */
export interface GoldFile {
  url: string
  atoms?: { path: string; box?: number; label: Category[] }[]
  text?: string
  /** False for a page that was labelled without its styles, and so is not to be laid out. */
  layout: boolean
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
      layout: z.boolean().default(true),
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

/** The atoms of one layout box weigh 1 together. An atom with no box that lies over several blocks weighs 1 for each. */
export function goldNodesOf(page: Page, { atoms }: GoldFile, scheme: Scheme): GoldNode[] {
  if (!atoms) return []
  const find = pathFinder(page)
  const found = atoms.map(({ path, box, label }) => ({ node: find(path) ?? -1, box, accepted: label, weight: 1 }))
  if (scheme.sparse) return sparseGold(page, found)
  const blockOf = new Map(segmentPage(page).blocks.flatMap(({ id, leaves }) => leaves.map((leaf) => [leaf, id])))
  const listed = found.flatMap(({ node, box, accepted }, atom) => {
    const leaves = node < 0 ? [] : leavesOf(page, node)
    return (leaves.length ? leaves : [node]).map((leaf) => ({
      node: leaf,
      accepted,
      box: box ?? `${atom} ${blockOf.get(leaf)}`,
    }))
  })
  const boxes = groupBy(listed, ({ box }) => box)
  const weight = Math.min(1, PAGE_WEIGHT / boxes.size)
  return listed.map(({ node, accepted, box }) => ({ node, accepted, weight: weight / (boxes.get(box)?.length ?? 1) }))
}
