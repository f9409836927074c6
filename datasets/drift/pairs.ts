import { join } from 'node:path'
import { siteOf } from '../../engine/page/site.ts'
import { PAPER_SCHEME } from '../../engine/scheme/paper-scheme.ts'
import { Capturer } from '../../main/browser/capturer.ts'
import { openChromium } from '../../main/hosts/chromium/browser.ts'
import { goldFolderPages } from '../../main/training/gold-folder.ts'
import type { Pair } from './lessons.ts'
import { madePairs } from './made-pairs.ts'
import { realPairs } from './real-pairs.ts'

/** The real pairs of `drift`, then those made from the pages of other sites in `modern`. */
export async function* pairsIn(data: string): AsyncGenerator<Pair> {
  const realSites = new Set<string>()
  for (const pair of realPairs(join(data, 'drift'))) {
    realSites.add(siteOf(pair.real?.page.page.url ?? ''))
    yield pair
  }
  const browser = openChromium()
  const capturer = new Capturer(browser)
  try {
    for (const read of await goldFolderPages(join(data, 'modern'), PAPER_SCHEME, (saved) => capturer.page({ saved }))) {
      const labelled = await read()
      if (labelled && !realSites.has(labelled.site)) yield* madePairs(labelled)
    }
  } finally {
    await browser.close()
  }
}
