import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { unzipSync } from 'fflate'
import { choosePath, expect, expectAccessible, goTo, rankedPageShown, test } from '../support/e2e.ts'
import { serveNewsSite } from '../support/news-site/server.ts'
import { topStories } from '../support/news-site/stories.ts'
import { recordTopStory } from '../support/recording.ts'

test("a recorded web is served, and a 160×160 client reaches the next day's story in one tap", async ({
  page,
  workbench,
  browser,
}) => {
  const site = await serveNewsSite()
  workbench.workspace = 'empty'
  await workbench.start(page)
  await recordTopStory(page, site.url)

  site.edition.day = 2
  await goTo(page, 'Personal Webs')
  await page.getByRole('button', { name: 'Serve…' }).click()
  await page.getByRole('switch', { name: 'Serve my personal web' }).click()
  await expect(page.getByRole('img', { name: 'QR code of the address' })).toBeVisible()
  await expectAccessible(page)

  const palm = await browser.newPage({ viewport: { width: 160, height: 160 }, hasTouch: true, userAgent: 'Elaine/3.0' })
  const [, story] = topStories(2)
  await palm.goto(await page.getByLabel('Address to read at').inputValue())
  await palm.getByRole('link', { name: story.headline }).tap()
  await expect(palm.getByRole('heading', { name: story.headline })).toBeInViewport()
  await expect(palm.getByText(story.body[0])).toBeVisible()
  await expect(palm.getByRole('img')).toHaveJSProperty('naturalWidth', 154)
  expect(await palm.evaluate(() => document.documentElement.scrollWidth)).toBe(160)
  await palm.close()
  await page.keyboard.press('Escape')

  // The preview walks the same pages by keyboard.
  await goTo(page, 'Handheld')
  const frame = page.getByLabel('Personal web on Palm VII')
  const cost = (name) =>
    page.getByRole('table', { name: 'Palm VII' }).getByRole('row', { name }).getByRole('cell').last()
  await expect(cost('Bytes')).toContainText('B')
  await frame.press('ArrowRight')
  await frame.press('Enter')
  await expect(cost('Taps to story')).toHaveText('1 (2 on the site)')

  await goTo(page, 'Personal Webs')
  await page.getByRole('button', { name: 'Export for reading…' }).click()
  await page.getByRole('dialog').getByRole('button', { name: 'Export…' }).click()
  await choosePath(page, join(workbench.scratch, 'today.epub'))
  await expect(page.getByText('Wrote 4 stories')).toBeVisible()
  await site.close()
})

test('relabelling a block updates the reduced page, links work, and devices and screenshots can be made', async ({
  page,
  workbench,
}) => {
  await workbench.start(page)
  await rankedPageShown(page)
  await goTo(page, 'Handheld')
  await page.getByRole('checkbox', { name: 'Android phone' }).uncheck()
  const bytes = page
    .getByRole('table', { name: 'Palm VII' })
    .getByRole('row', { name: 'Bytes' })
    .getByRole('cell')
    .nth(1)
  await expect(bytes).toContainText('%')
  const before = Number.parseFloat(await bytes.innerText())
  await page.getByRole('tab', { name: 'Blocks' }).click()
  await page.getByRole('option', { name: 'The first battery boat' }).click()
  await page.keyboard.press('3')
  await expect(page.getByText('A label decides this block.')).toBeVisible()
  await expect.poll(async () => Number.parseFloat(await bytes.innerText())).toBeLessThan(before)
  await expectAccessible(page)

  // The first link of the original is the masthead, which leads to another page of the workspace.
  await expect(page.getByRole('combobox', { name: 'Page' }).getByRole('option')).toHaveCount(8)
  await page.getByLabel('Original on Palm VII').press('ArrowRight')
  await page.keyboard.press('Enter')
  await expect(page.getByLabel('Address')).toHaveValue('https://courier.example/')

  await page.getByRole('tab', { name: 'Devices' }).click()
  await page.getByRole('button', { name: 'Add a device' }).click()
  await page.getByLabel('Name', { exact: true }).fill('Wrist watch')
  await page.getByLabel('Width (px)').fill('200')
  await page.getByLabel('Height').fill('240')
  await page.keyboard.press('Enter')
  await page.getByRole('button', { name: 'Rotate the devices' }).click()
  const reduced = page.getByLabel('Reduced page on Wrist watch')
  await expect
    .poll(() => reduced.evaluate(({ width, height, hidden }) => !hidden && (width / height).toFixed(1)))
    .toBe('1.2')
  const download = page.waitForEvent('download')
  await page.getByRole('button', { name: 'Save screenshots' }).click()
  const png = Buffer.from(unzipSync(readFileSync(await (await download).path()))['wrist-watch-reduced-page.png'])
  expect([png.readUInt32BE(16), png.readUInt32BE(20)]).toEqual([720, 600])

  await page.getByText('Page sizes').click()
  await expect(page.getByRole('img', { name: /Bytes of HTML.*median \d+%/ })).toBeVisible()
  await expectAccessible(page)
})
