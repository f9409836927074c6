import { sum } from '../numbers.ts'

export const SPLITS = ['train', 'validation', 'test'] as const

export type Split = (typeof SPLITS)[number]

const HELD_OUT_SHARE = 0.1

/**
 * Gives each site to one split, so that a model is never tested on a template that it was trained on. `sites` come
 * with their number of pages, in an order that has nothing to do with them. Training keeps at least one site, and with
 * three or more no split is empty.
 */
export function splitSites(sites: ReadonlyMap<string, number>): Map<string, Split> {
  const wanted = sum([...sites.values()]) * HELD_OUT_SHARE
  const training = new Map(sites)
  const splits = new Map<string, Split>([...sites.keys()].map((site) => [site, 'train']))
  for (const split of ['test', 'validation'] as const) {
    let held = 0
    const take = (site: string, pages: number): void => {
      splits.set(site, split)
      training.delete(site)
      held += pages
    }
    for (const [site, pages] of training) if (training.size > 2 && held + pages / 2 <= wanted) take(site, pages)
    if (held === 0 && training.size > 1)
      take(...[...training].reduce((least, site) => (site[1] < least[1] ? site : least)))
  }
  return splits
}
