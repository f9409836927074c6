import { afterAll, expect, it } from 'vitest'
import { segmentPage } from '../../../engine/segment/segment.ts'
import { Capturer } from '../../../main/browser/capturer.ts'
import { withStampedStates } from '../../../main/browser/states.ts'
import { openChromium } from '../../../main/hosts/chromium/browser.ts'
import { savedPage } from '../../support/browser.ts'
import { displacedLeaves } from '../../support/frozen-boxes.ts'
import { compareWithCopy } from '../../support/likeness.ts'
import { TRICKY_PAGES } from '../../support/tricky-site/pages.ts'
import { serveTrickySite } from '../../support/tricky-site/server.ts'

process.env.PAGEWALK_LOOPBACK_ONLY = '1'
const site = await serveTrickySite()
const browser = openChromium({ trustedKey: site.trustedKey })
const capturer = new Capturer(browser)
afterAll(() => Promise.all([browser.close(), site.close()]))

const textsOf = (page) => segmentPage(page).blocks.map(({ text }) => text)

/** Captures a page of the site, and checks that its copy looks like it. */
async function captured(path) {
  const { snapshot, agreement } = await compareWithCopy(browser, capturer, site.url + path, TRICKY_PAGES[path])
  expect(agreement).toBeGreaterThan(0.995)
  expect(await displacedLeaves(capturer, snapshot)).toEqual([])
  return {
    texts: textsOf(snapshot.page),
    frozen: [...snapshot.files.values()].map((bytes) => Buffer.from(bytes)).join(),
  }
}

it.each(['/popover', '/modal', '/rules', '/film'])('freezes %s as it looks', async (path) => {
  expect((await captured(path)).texts).toContain('Tide table 1')
})

it('keeps the sprite that an icon uses', async () => {
  expect((await captured('/sprite')).frozen).toContain('tomato')
})

it('keeps what is below the first screen behind a wall, live or saved', async () => {
  expect((await captured('/wall')).texts).toContain('Tide table 12')
  const saved = savedPage(TRICKY_PAGES['/wall'].html.replace('<body>', '<body class=locked>'))
  expect(textsOf(await capturer.page(saved))).toContain('Tide table 12')
})

it('keeps a tick that dismissed a banner, and no other', async () => {
  const { texts, frozen } = await captured('/checkbox')
  expect(texts.join()).not.toContain('cookies')
  expect(frozen.match(/<input[^>]* checked/g)).toEqual([expect.stringContaining('id="shut"')])
})

it('loads what an inner scroll area has put off', async () => {
  const { texts, frozen } = await captured('/inner-scroll')
  expect(texts).toContain('Loaded on sight')
  expect(frozen).toContain('olive')
})

it("drops the copies of what was typed, but not the page's own use of the word", async () => {
  const { frozen } = await captured('/theme')
  expect(frozen).toContain('data-theme="dark"')
  expect(frozen).toContain('Leave dark mode')
  expect(frozen).not.toContain('data-query')
})

it('takes no declaration or class name for a state', () => {
  const others = String.raw`a{animation:modal 1s}.md\:modal,p::target-text{top:0}`
  expect(withStampedStates(`${others}:modal p{top:0}`)).toBe(`${others}[data-pw-state~=modal] p{top:0}`)
})
