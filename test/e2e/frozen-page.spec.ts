import { readdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect, runCommand, test } from '../support/e2e.ts'
import {
  boxOnScreen,
  captureWorkspace,
  centreOf,
  colourAt,
  isPainted,
  pageShown,
  press,
} from '../support/label-screen.ts'

test('the overlay stays on the page through scrolling, bars, zoom and hiding', async ({ page, workbench }) => {
  workbench.workspace = join(workbench.scratch, 'study')
  await captureWorkspace(
    workbench.workspace,
    ['layouts', 'right-to-left'].map((name) => `test/fixtures/labelling/${name}.html`),
  )
  // An emulated scheme would override that of every frame.
  await page.emulateMedia({ colorScheme: null })
  await workbench.start(page)
  await pageShown(page, 'Layouts')
  await runCommand(page, 'Use the dark theme')
  const selected = page.getByRole('region', { name: 'Selection' }).getByRole('heading')
  const frame = page.locator('iframe[data-shown]')
  const inFrame = (selector) =>
    frame
      .contentFrame()
      .locator(selector)
      .evaluate((element) => element.getBoundingClientRect().toJSON())
  async function expectBlock(selector, text) {
    const centre = await centreOf(page, selector)
    await page.mouse.click(...centre)
    await expect(selected).toHaveText(text)
    expect(await isPainted(page, centre)).toBe(true)
  }
  async function wheel(over, x, y) {
    const before = await centreOf(page, over)
    await page.mouse.move(...before)
    await page.mouse.wheel(x, y)
    await expect.poll(() => centreOf(page, over)).not.toEqual(before)
  }

  await test.step('it lays out as captured, in a dark window too, and links are inert', async () => {
    expect(await inFrame('#hero')).toMatchObject({ x: 0, width: 1280, height: 200 })
    await expectBlock('#home', 'Home')
    await expectBlock('#first', 'Below the hero')
    await expectBlock('news-card >> span', 'In the shadow')
    expect(await isPainted(page, await centreOf(page, '#hero'))).toBe(false)
  })

  await test.step('a scroll area clips its blocks, and scrolls under the wheel', async () => {
    expect(await isPainted(page, await centreOf(page, '#three'))).toBe(false)
    await wheel('#one', 0, 200)
    await expectBlock('#three', 'Row three')
    expect((await inFrame('#hero')).y).toBe(120)
  })

  await test.step('a banner covers what is under it until it is hidden', async () => {
    expect(await isPainted(page, await centreOf(page, '#under'))).toBe(false)
    await expectBlock('#cookies', 'We use cookies')
    await press(page, 'h')
    await expect(page.getByText('1 block hidden')).toBeVisible()
    await expectBlock('#under', 'Under the banner')
    await press(page, 'Shift+H')
    await expect(page.getByText('1 block hidden')).toBeHidden()
    await expectBlock('#cookies', 'We use cookies')
  })

  await test.step('a dragged box selects what it holds', async () => {
    const [x, y] = await boxOnScreen(page, '#first')
    await page.mouse.move(x + 300, y - 10)
    await page.mouse.down()
    await page.mouse.move(x + 1, (await centreOf(page, '#three'))[1] + 12, { steps: 3 })
    await page.mouse.up()
    await expect(page.getByRole('treeitem', { selected: true })).toHaveText([/Below the hero/, /Row three/])
  })

  await test.step('a sticky bar stays, and hides what scrolls under it', async () => {
    await wheel('#first', 0, 190)
    expect((await inFrame('#first')).bottom).toBeLessThan(110)
    expect(await isPainted(page, await centreOf(page, '#first'))).toBe(false)
    await expectBlock('#home', 'Home')
  })

  await test.step('the list scrolls a block into view, at any zoom', async () => {
    await page.getByRole('button', { name: 'Zoom in' }).dblclick()
    await page.getByRole('treeitem', { name: 'At the end' }).click()
    await press(page, 'Escape')
    await expectBlock('#last', 'At the end')
    await page.getByTitle('Fit the pane').click()
  })

  await test.step('zooming out gives an overview that keeps `vh` lengths, and a drag may start beside it', async () => {
    for (let step = 0; step < 4; step++) await page.getByRole('button', { name: 'Zoom out' }).click()
    await expect.poll(() => frame.evaluate((element) => element.clientHeight)).toBeGreaterThan(1600)
    expect((await inFrame('#hero')).height).toBe(200)
    const [, y, , height] = await boxOnScreen(page, '#last')
    const sheet = await frame.boundingBox()
    await press(page, 'Escape')
    await page.mouse.move(sheet.x - 40, y - 4)
    await page.mouse.down()
    await page.mouse.move(sheet.x + sheet.width + 40, y + height + 4, { steps: 3 })
    await page.mouse.up()
    await expect(selected).toHaveText('At the end')
    await page.getByTitle('Fit the pane').click()
  })

  await test.step('a right-to-left page scrolls to the left of its origin', async () => {
    await press(page, ']')
    await pageShown(page, 'Right to left')
    await expectBlock('#near', 'البداية')
    await wheel('#near', -2000, 0)
    await expectBlock('#far', 'النهاية')
  })

  await test.step('a missing copy is reported, and cannot be accepted unseen', async () => {
    const name = (await frame.getAttribute('src'))?.split('/').at(-1) ?? ''
    const files = join(workbench.scratch, 'study', 'files')
    rmSync(
      join(files, readdirSync(files, { recursive: true, encoding: 'utf8' }).find((file) => file.endsWith(name)) ?? ''),
    )
    await workbench.start(page)
    await expect(page.getByRole('alert')).toContainText('frozen copy is missing')
    await expect(page.getByRole('button', { name: 'Skip' })).toBeEnabled()
    await press(page, 'Enter', 's')
    await pageShown(page, 'Layouts')
    await expect(page.getByText('1 page to do')).toBeVisible()
  })
})

test('a banner fixed to the bottom is painted in a frame that has grown', async ({ page, workbench }) => {
  workbench.workspace = join(workbench.scratch, 'study')
  await captureWorkspace(workbench.workspace, ['test/fixtures/labelling/bottom-banner.html'])
  await page.setViewportSize({ width: 1440, height: 900 })
  await workbench.start(page)
  // Whether it is lost depends on when the frame is first painted.
  for (let load = 0; load < 4; load++) {
    if (load) await page.reload()
    await pageShown(page, 'Bottom banner')
    expect(await page.locator('iframe[data-shown]').evaluate((frame) => frame.clientHeight)).toBeGreaterThan(1000)
    await expect.poll(async () => colourAt(page, await centreOf(page, '#banner'))).toEqual([192, 0, 0])
  }
})
