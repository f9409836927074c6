import { join } from 'node:path'
import { expect, test } from '../support/e2e.ts'
import { captureWorkspace, isPainted, pageShown } from '../support/label-screen.ts'

test('blocks within a frame are drawn and picked, as it scrolls too', async ({ page, workbench }) => {
  workbench.workspace = join(workbench.scratch, 'study')
  await captureWorkspace(workbench.workspace, ['test/fixtures/labelling/frames.html'])
  await workbench.start(page)
  await pageShown(page, 'Frames')
  const copy = page.locator('iframe[data-shown]').contentFrame()
  const story = copy.locator('#story').contentFrame()
  async function pick(within, text) {
    const { x, y, height } = await within.getByText(text).boundingBox()
    const point: [number, number] = [x + 10, y + height / 2]
    await page.mouse.click(...point)
    await expect(page.getByRole('region', { name: 'Selection' }).getByRole('heading')).toHaveText(text)
    expect(await isPainted(page, point)).toBe(true)
  }
  await pick(copy, 'Crossings')
  await pick(copy, 'Dogs travel free.')
  await pick(story, 'Timetable')
  await page.mouse.wheel(0, 120)
  await expect.poll(() => story.locator('html').evaluate((html) => html.scrollTop)).toBeGreaterThan(100)
  await pick(story, 'Winter sailings')
})
