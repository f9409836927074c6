import type { Page } from '../page/page.ts'
import type { Category } from '../scheme/categories.ts'

/** A node whose category is known. */
export interface GoldNode {
  /** -1 if the page no longer has it, which counts as a miss. */
  node: number
  /** Any of these is right. */
  accepted: Category[]
  /** Categories that were added since it was labelled. It may be one of them, so they are neither right nor wrong. */
  unasked?: Category[]
  weight: number
  /** Its label is a prediction that somebody accepted. */
  predicted?: boolean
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
