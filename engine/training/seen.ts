import { fnv1a } from '../hash.ts'
import type { Model } from '../model/model.ts'
import type { Page } from '../page/page.ts'

/** The `siteHash` of every page that has neither an address nor classes on its outermost elements. */
const NO_TEMPLATE = fnv1a('')

/** What a page is known again by. */
export interface PageMarks {
  siteHash: number
  textHash: number
  /** For a page with no address: the hash of the site that its gold states, or else of its template. */
  standIns?: number[]
}

export const textHashOf = ({ nodes }: Page): number => fnv1a(`text ${nodes.map(({ text }) => text.trim()).join('')}`)

export function standInsFor(siteHash: number, statedSite?: string): number[] {
  const site = statedSite || (siteHash === NO_TEMPLATE ? '' : `template ${siteHash}`)
  return site ? [fnv1a(site)] : []
}

/** Tests of whether any of the models was trained on a page's site, and on the page itself. */
export function seenBy(...models: Model[]): Record<'site' | 'page', (page: PageMarks) => boolean> {
  const records = models.flatMap(({ stages }) => stages.map(({ training }) => training))
  const known = new Set(records.flatMap(({ sites, marks = [] }) => [...sites, ...marks]))
  // Without marks, a like template is all that there is to go by.
  const unmarked = new Set(records.flatMap(({ sites, marks }) => (marks ? [] : sites)))
  const page = ({ siteHash, textHash }: PageMarks): boolean => unmarked.has(siteHash) || known.has(textHash)
  return { page, site: (own) => page(own) || (own.standIns ?? [own.siteHash]).some((mark) => known.has(mark)) }
}
