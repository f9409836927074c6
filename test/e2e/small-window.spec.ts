import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Page } from '@playwright/test'
import { Workspace } from '../../main/workspace/workspace.ts'
import { expect, goTo, rankedPageShown, test } from '../support/e2e.ts'
import { settled } from '../support/graphs.ts'
import { captureWorkspace } from '../support/label-screen.ts'

const METHOD = 'a fine-tuned language model in its second run'

/** The bars and sections that are too narrow for what they hold. */
const overflowing = (page: Page) =>
  page
    .locator('.toolbar, .toolbar > h2:not(.truncate), .toolbar > .row, .section, .status-bar')
    .evaluateAll((all) => all.filter((one) => one.scrollWidth > one.clientWidth + 1).map((one) => one.textContent))

test('long names fit a small window, and outside predictions can be removed', async ({ page, workbench }) => {
  workbench.workspace = join(workbench.scratch, 'a study of the furniture of pages, with a name that goes on and on')
  await captureWorkspace(workbench.workspace, ['datasets/samples/news/ferry.html'])
  const workspace = await Workspace.open(workbench.workspace)
  await workspace.addCategories([{ name: 'Legal boilerplate in the footer, and the notices that go with it' }])
  const file = join(workbench.scratch, 'mine.csv')
  writeFileSync(file, `page,path,category\n${workspace.pages()[0].id},/html[1]/body[1],content\n`)
  await workbench.run('import', file, '--into', workbench.workspace, '--predictions', METHOD)
  await page.setViewportSize({ width: 1024, height: 700 })
  await workbench.start(page)
  await rankedPageShown(page)
  await page.keyboard.press('ArrowDown')
  await page.keyboard.press('6')
  await expect(page.getByRole('region', { name: 'Selection' })).toContainText('Your label: Legal')
  expect(await overflowing(page)).toEqual([])

  await page.keyboard.press('i')
  await settled(page)
  await expect(page.getByLabel('Graph', { exact: true })).toHaveValue(/^Legal/)
  await page.getByText('You labelled it “legal').waitFor()
  expect(await overflowing(page)).toEqual([])
  for (const [screen, text] of [
    ['Pages', 'Class balance'],
    ['Agreement', 'Nothing to compare yet'],
    ['Model', 'What another program says of 1 page'],
  ]) {
    await goTo(page, screen)
    await page.getByText(text).waitFor()
    expect(await overflowing(page), screen).toEqual([])
  }

  const models = page.getByRole('complementary', { name: 'Models' })
  const { width } = await models.boundingBox()
  await page.setViewportSize({ width: 1920, height: 1080 })
  await expect.poll(async () => (await models.boundingBox()).width).toBeCloseTo(width, -1)

  const method = page.getByLabel('Method that ranks the pages')
  await method.selectOption(METHOD)
  await expect(page.getByRole('listitem', { name: METHOD })).toContainText('In use')
  await page.getByRole('button', { name: `Remove ${METHOD}` }).click()
  await page.getByRole('button', { name: 'Remove', exact: true }).click()
  await expect(method).toHaveValue('learned')
  await expect(models).not.toContainText(METHOD)
})
