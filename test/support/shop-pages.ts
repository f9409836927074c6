import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { parsePage } from '../../engine/page/parse.ts'
import { pathOf } from '../../engine/page/paths.ts'
import { leavesOf } from '../../engine/page/tree.ts'
import { times } from './labelled-sites.ts'

const MAKERS = ['Quillfeather Works', 'Marrowby and Sons', 'Thistlewick', 'Old Pennyroyal Mill', 'Larkspur Forge']

/** The fields are lines of one paragraph, and other prices stand around them. */
export function productPage(index) {
  const fields = { maker: MAKERS[index % MAKERS.length], price: `£${12 + 7 * index}.50` }
  const html = `<!doctype html><title>Kettle ${index}</title><nav>${times(4, (at) => `<a href="/aisle${at}">Aisle ${at}</a>`)}</nav>
    <main><h1>Kettle number ${index}</h1>
    <p class="facts">Made by<br>${fields.maker}<br>Our price<br>${fields.price}<br>Postage<br>£3.${index}5</p></main>
    <aside>${times(3 + (index % 3), (at) => `<div class="other"><a href="/pot${at}">Pot ${at}</a><span>£${at + 4}.00</span></div>`)}</aside>`
  return { html, fields }
}

/** A folder of gold files in a sparse scheme, all of one shop. */
export function writeShop(folder, indexes) {
  mkdirSync(folder, { recursive: true })
  const scheme = { name: 'shop', categories: [{ name: 'maker' }, { name: 'price' }], sparse: true }
  writeFileSync(join(folder, 'scheme.json'), JSON.stringify(scheme))
  for (const index of indexes) {
    const { html, fields } = productPage(index)
    const page = parsePage(html)
    const atoms = Object.entries(fields).map(([label, text]) => {
      const leaf = leavesOf(page, 0).find((id) => page.nodes[id].text === text)
      return { path: pathOf(page, leaf), label }
    })
    writeFileSync(join(folder, `${index}.html`), html)
    writeFileSync(join(folder, `${index}.gold.json`), JSON.stringify({ url: `https://shop.example/${index}`, atoms }))
  }
  return folder
}
