// Does a frozen copy look like the live page? Usage: npx tsx test/bench/likeness.ts [--pictures FOLDER] [PAGE…]
import { writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { parseArgs } from 'node:util'
import { Capturer } from '../../main/browser/capturer.ts'
import { openChromium } from '../../main/hosts/chromium/browser.ts'
import { readSources } from '../../main/sources/read.ts'
import { compareWithCopy } from '../support/likeness.ts'
import { serveAsLive } from '../support/saved-as-live.ts'
import { TRICKY_PAGES } from '../support/tricky-site/pages.ts'
import { serveTrickySite } from '../support/tricky-site/server.ts'

const TARGET = 0.99
const TABS = 5

process.env.PAGEWALK_LOOPBACK_ONLY = '1'
const { values, positionals } = parseArgs({ options: { pictures: { type: 'string' } }, allowPositionals: true })
const site = await serveTrickySite()
const browser = openChromium({ trustedKey: site.trustedKey })
const capturer = new Capturer(browser, TABS)

/** A page that cannot be captured counts as a miss. */
async function agrees(name, url, steps) {
  const {
    agreement = 0,
    error = '',
    ...pictures
  } = await compareWithCopy(browser, capturer, url, steps).catch((error) => ({ error }))
  console.log(`${name}: ${(100 * agreement).toFixed(2)}% ${error}`)
  if (values.pictures && !error && agreement < TARGET)
    for (const side of ['live', 'copy'])
      writeFileSync(join(values.pictures, `${basename(name)}.${side}.png`), pictures[side])
  return agreement >= TARGET
}
const report = (set, results) =>
  console.log(
    `${set}: ${results.filter(Boolean).length} of ${results.length} pages agree in ${100 * TARGET}% of pixels`,
  )

if (!positionals.length) {
  const results = []
  for (const [path, steps] of Object.entries(TRICKY_PAGES)) results.push(await agrees(path, site.url + path, steps))
  report('test site', results)
}
const results = []
const pages = readSources(positionals.length ? positionals : ['../shared/data/modern'])
async function work() {
  for await (const page of pages) {
    if (!('saved' in page)) continue
    const served = await serveAsLive(page.saved)
    results.push(await agrees(page.source, served.url))
    await served.close()
  }
}
await Promise.all(Array.from({ length: TABS }, work))
report('saved pages', results)
await Promise.all([browser.close(), site.close()])
