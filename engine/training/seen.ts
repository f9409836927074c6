import { hashOf } from '../features/scopes.ts'
import type { Model } from '../model/model.ts'
import type { Page } from '../page/page.ts'

/** The `siteHash` of every page that has neither an address nor classes on its outermost elements. */
const NO_TEMPLATE = hashOf('')

/** Hashes that tell a page with no address: of its text, and of the site that its gold states or else its template. */
export function marksOf({ nodes }: Page, siteHash: number, statedSite?: string): number[] {
  const text = nodes.map((node) => node.text?.trim() ?? '').join('')
  const site = statedSite || (siteHash === NO_TEMPLATE ? '' : `template ${siteHash}`)
  return [`text ${text}`, site].filter(Boolean).map(hashOf)
}

/** A test of whether any of the models was trained on a page or its site. */
export function seenBy(...models: Model[]): (page: { siteHash: number; marks?: number[] }) => boolean {
  const records = models.flatMap(({ training, adaptations }) => [training, ...adaptations.map((each) => each.training)])
  const known = new Set(records.flatMap(({ sites, marks = [] }) => [...sites, ...marks]))
  // Without marks, a like template is all that there is to go by.
  const unmarked = new Set(records.flatMap(({ sites, marks }) => (marks ? [] : sites)))
  return ({ siteHash, marks = [siteHash] }) => unmarked.has(siteHash) || marks.some((mark) => known.has(mark))
}
