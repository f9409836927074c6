import type { Page } from '../page/page.ts'
import { CATEGORIES, type Category } from '../scheme/categories.ts'

/** A node whose category is known. */
export interface GoldNode {
  /** -1 if the page no longer has it, which counts as a miss. */
  node: number
  /** Any of these is right. */
  accepted: Category[]
  weight: number
}

/** A page to learn from or to test on. */
export interface LabelledPage {
  /** A workspace's page id, or the path of a saved page. */
  id: string
  name: string
  /** The workspace or folder that it comes from. */
  set: string
  /** Pages of one site are never parted by a fold. */
  site: string
  /** The site of the address that its gold file gives, if any. */
  statedSite?: string
  /** Its fold, if its set fixes one. */
  fold?: number
  page: Page
  gold: GoldNode[]
  /** The page's main text, where that is known. */
  mainText?: string
}

/** So that a few long pages do not decide everything. */
export const PAGE_WEIGHT = 200

/** Sets of categories are held as one bit for each. */
export const bitsOf = (categories: readonly Category[]): number =>
  categories.reduce((bits, category) => bits | (1 << CATEGORIES.indexOf(category)), 0)

export const isSingle = (bits: number): boolean => bits > 0 && (bits & (bits - 1)) === 0

/** The place in `CATEGORIES` of the first category in a set. */
export const firstOf = (bits: number): number => 31 - Math.clz32(bits & -bits)
