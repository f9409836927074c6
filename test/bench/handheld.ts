// Reduced pages against gold: npx tsx test/bench/handheld.ts 'MODELS/{fold}.json' [FOLDER]
// Each page is ranked by the model that was trained without its fold.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { mean, median } from 'd3'
import { DEVICES } from '../../engine/handheld/devices.ts'
import { contentPictures, reducePage } from '../../engine/handheld/reduce.ts'
import { documentParts } from '../../engine/handheld/reduced-page.ts'
import { parsePage } from '../../engine/page/parse.ts'
import { pathFinder } from '../../engine/page/paths.ts'
import { Capturer } from '../../main/browser/capturer.ts'
import { categorise } from '../../main/handheld/labelled.ts'
import { PictureScaler } from '../../main/handheld/picture-scaler.ts'
import { frozenPictures, placePictures, scalePictures } from '../../main/handheld/pictures.ts'
import { openChromium } from '../../main/hosts/chromium/browser.ts'
import { loadRanker } from '../../main/ranking/ranker.ts'
import { readSources } from '../../main/sources/read.ts'
import { widestOf } from '../support/sideways.ts'

const [models, folder = '../shared/data/modern'] = process.argv.slice(2)
if (!models?.includes('{fold}')) throw new Error("Name the out-of-fold models, as in 'MODELS/{fold}.json'.")

const readJson = (name) => JSON.parse(readFileSync(join(folder, name), 'utf8'))
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0)
const squeezed = (text) => text.replace(/[\s\ue000-\uf8ff]/g, '')
const percent = (share) => `${(100 * share).toFixed(1)}%`
const devices = [160, 240, 360].map((width) => DEVICES.find((device) => device.width === width))

/** The characters that a part shows, read back from its HTML, without the links at its foot. */
function textOf(html) {
  const { nodes } = parsePage(html.slice(0, html.lastIndexOf('<hr>')))
  return squeezed(nodes.map(({ leaf, text }) => (leaf ? text : '')).join(''))
}

function scoreText({ segmented: { page, blocks }, roles }, reduced, parts, atoms) {
  const text = parts.map(textOf).join('')
  const isShown = ({ id }) => !reduced.folds.some(({ name }) => name === roles[id])
  const shownLeaves = new Set(blocks.filter(isShown).flatMap(({ leaves }) => leaves))
  const find = pathFinder(page)
  const tally = { content: 0, kept: 0, shown: 0, wanted: 0, all: text.length }
  for (const { path, label } of atoms.filter(({ kind }) => kind === 'text')) {
    const node = find(path)
    const own = squeezed(page.nodes[node]?.text ?? '')
    const shown = shownLeaves.has(node) && text.includes(own) ? own.length : 0
    if (label === 'content') Object.assign(tally, { content: tally.content + own.length, kept: tally.kept + shown })
    tally.shown += shown
    if (/content|related/.test(label)) tally.wanted += shown
  }
  return tally
}

const browser = openChromium()
const capturer = new Capturer(browser, 1)
const scaler = new PictureScaler(capturer)
const tab = await browser.openTab('saved')
const results = []
for (const [fold, names] of readJson('folds.json').entries()) {
  const ranker = await loadRanker({ model: models.replace('{fold}', `${fold}`) })
  for (const name of names) {
    const { value: source } = await readSources([join(folder, `${name}.mhtml`)])
      [Symbol.asyncIterator]()
      .next()
    const snapshot = await capturer.snapshot(source)
    const ranked = await categorise(snapshot.page, ranker)
    const wanted = contentPictures(ranked.segmented, ranked.roles)
    const result = { name, sideways: [], overBudget: 0, documents: 0 }
    for (const device of devices) {
      const pictures = await scalePictures(snapshot.page, wanted, frozenPictures(snapshot), scaler, device)
      const reduced = reducePage(ranked.segmented, ranked.roles, { pictures: placePictures(pictures) })
      const documents = documentParts(reduced, device, (part) => part)
      if ((await widestOf(tab, device, documents.values())) > device.width) result.sideways.push(device.width)
      result.overBudget += [...documents.values()].filter((html) => Buffer.byteLength(html) > device.partBytes).length
      result.documents += documents.size
      if (device.id !== 'palm-vii') continue
      const parts = [...documents].flatMap(([part, html]) => (/^\d/.test(part) ? html : []))
      const bytes = sum(parts.map((html) => Buffer.byteLength(html)))
      const pictureBytes = sum([...new Set(pictures.values())].map((picture) => picture.bytes.length))
      const original = Buffer.byteLength(source.saved.html)
      Object.assign(result, scoreText(ranked, reduced, parts, readJson(`${name}.gold.json`).atoms))
      Object.assign(result, { bytes: bytes / original, withPictures: (bytes + pictureBytes) / original })
    }
    results.push(result)
    const { bytes, kept, content, wanted: right, shown, sideways } = result
    console.error(`${name}: bytes ${percent(bytes)}, kept ${kept}/${content}, wanted ${right}/${shown} ${sideways}`)
  }
}
await browser.close()

const total = (key) => sum(results.map((result) => result[key]))
const shares = (part, whole) =>
  `${percent(total(part) / total(whole))} of all characters, ${percent(mean(results, (one) => one[part] / one[whole]))} as a mean over pages`
console.log(`pages: ${results.length}; the Palm VII's parts before anything is unfolded`)
console.log(`median bytes against the original's HTML: ${percent(median(results, ({ bytes }) => bytes))}`)
console.log(`the same with our pictures counted: ${percent(median(results, ({ withPictures }) => withPictures))}`)
console.log(`gold content text kept: ${shares('kept', 'content')}`)
console.log(`gold text shown that is content or related: ${shares('wanted', 'shown')}`)
console.log(`the same with all text that gold leaves out counted against it: ${shares('wanted', 'all')}`)
console.log(`documents at 160, 240 and 360 pixels, folds included: ${total('documents')}`)
console.log(`over their byte budget: ${total('overBudget')}`)
console.log(`pages that scroll sideways: ${results.filter(({ sideways }) => sideways.length > 0).length}`)
