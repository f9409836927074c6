import { afterAll, expect, it } from 'vitest'
import { Capturer } from '../../../main/browser/capturer.ts'
import { openChromium } from '../../../main/hosts/chromium/browser.ts'
import { savedPage, serveRoutes } from '../../support/browser.ts'

process.env.PAGEWALK_LOOPBACK_ONLY = '1'
const browser = openChromium()
const capturer = new Capturer(browser, 1)
afterAll(() => browser.close())

const TWICE = 'KEPT-once, and the same words again for a narrow screen.'
const PAGE = `<!doctype html><title>Ferry</title><style>
.off { display: none } .slide { max-height: 0; overflow: hidden; transition: all 9s } .dim { visibility: hidden; opacity: 0 }
.rows { display: grid; grid-template-rows: 0fr; transition: all 9s } .rows > div { overflow: hidden; min-height: 0 }
.sheet:not(.on), .body { display: none }</style>
<nav><button>Menu</button><div class="off collapse">SHUT-menu</div></nav><main>
<details name=a><summary>Dogs</summary>KEPT-details<details><summary>Cats</summary><p>KEPT-nested</p></details></details>
<dl><dt>Bicycles</dt><dd class=off>KEPT-definition</dd></dl>
<section><h3><button aria-controls=a>Fares</button></h3><div id=a hidden><p>KEPT-controlled</p></div></section>
<section><h3>Prams</h3><div class=slide><p>KEPT-slide</p></div></section>
<section><h3>Fog</h3><div class=rows><div><p>KEPT-grid</p></div></div></section>
<section><h3>Is there tea?</h3><div class=dim><p>KEPT-invisible</p></div></section>
<section><h4>Spring</h4><div class=body>KEPT-spring</div><h4>Autumn</h4><div class=body>KEPT-autumn</div></section>
<ul><li><a href=#s>Summer</a><li><a href=#w>Winter</a></ul>
<div><div id=s class="sheet on">KEPT-summer</div><div id=w class=sheet>KEPT-winter</div></div>
<section><p>${TWICE}</p><button>More</button><p class=off>${TWICE}</p></section>
<section><h2>Piers</h2><p class=off>SHUT-stray</p></section>
<section><button>Routes</button><div class=off><a href=/1>SHUT-links</a><a href=/2>North</a><a href=/3>South</a></div></section>
<section><button>Join</button><div class=off role=dialog>SHUT-dialog</div></section>
<section><button>Send</button><div class="off form-success">SHUT-thanks</div></section>
<section><button>Help</button><div class=off style="position: fixed">SHUT-floating</div></section></main>
<div class=cookie-banner><details><summary>Choices</summary>SHUT-cookies</details></div>`

const marks = (text) => text.match(/(KEPT|SHUT)-[a-z]+/g)
const shown = ({ nodes }) => marks(nodes.map(({ leaf, text }) => (leaf ? text : '')).join(' '))
const KEPT = [...new Set(marks(PAGE))].filter((mark) => `${mark}`.startsWith('KEPT'))

it('opens the folds of a saved page for a reader, and only for one', async () => {
  const source = savedPage(PAGE)
  expect(shown(await capturer.page({ ...source, unfolded: true }))).toEqual(KEPT)
  expect(shown((await capturer.snapshot({ ...source, unfolded: true })).page)).toEqual(KEPT)
  expect(shown(await capturer.page(source))).toEqual(['KEPT-summer', 'KEPT-once'])
}, 60_000)

it('opens those of a live page, and of its frames', async () => {
  const site = await serveRoutes({ '/': '<iframe src=/in width=900 height=900></iframe>', '/in': PAGE })
  const page = await capturer.page({ address: site.url, unfolded: true }).finally(site.close)
  expect(shown(page)).toEqual(KEPT)
}, 60_000)
