import { UserError } from '../errors.ts'
import { seededRandom, shuffled } from '../random.ts'
import type { LabelledPage } from '../training/labelled-page.ts'

type Placed = Pick<LabelledPage, 'site' | 'fold'>

export interface Fold<Page> {
  test: Page[]
  /** No page here is of a site in `test`. */
  train: Page[]
}

/** Pages keep the fold that their set fixes. Other sites go whole, largest first, to the fold with fewest pages. */
export function foldsOf<Page extends Placed>(pages: Page[], wanted: number, seed: number): Fold<Page>[] {
  const bySite = new Map<string, Page[]>()
  for (const page of pages) if (!bySite.get(page.site)?.push(page)) bySite.set(page.site, [page])
  if (bySite.size < 2)
    throw new UserError(
      'The labelled pages are all of one site. A fold never splits a site, so label pages of at least two.',
    )
  const fixed = pages.reduce((most, { fold = -1 }) => Math.max(most, fold + 1), 0)
  const tests = Array.from({ length: fixed || Math.min(wanted, bySite.size) }, (_, index) =>
    pages.filter(({ fold }) => fold === index),
  )
  const sites = shuffled([...bySite.keys()].sort(), seededRandom(seed)).map((site) => bySite.get(site) ?? [])
  for (const site of sites.sort((a, b) => b.length - a.length)) {
    const given = site.find(({ fold }) => fold !== undefined)?.fold
    const test =
      given === undefined ? tests.reduce((least, each) => (each.length < least.length ? each : least)) : tests[given]
    for (const page of site) if (page.fold === undefined) test.push(page)
  }
  return tests.map((test) => {
    const held = new Set(test.map(({ site }) => site))
    return { test, train: pages.filter(({ site }) => !held.has(site)) }
  })
}
