import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { labelEvents } from '../../engine/labels/label-events.ts'
import { Workspace } from '../../main/workspace/workspace.ts'
import { choosePath, expect, expectAccessible, goTo, rankedPageShown, test } from '../support/e2e.ts'

test('models are evaluated, trained, chosen and compared on the sample pages', async ({ page, workbench }) => {
  test.slow()
  await workbench.start(page)
  await goTo(page, 'Pages')
  await expect(page.getByText('8 pages').first()).toBeVisible({ timeout: 90_000 })
  // `learned` makes no mistake on the samples, so one label is made wrong.
  const workspace = await Workspace.open(join(workbench.home, 'workspace'))
  const [[{ id }], [labeller]] = [workspace.pages(), workspace.history.labellers()]
  const sample = await workspace.readPage(id)
  const prose = sample.nodes.findIndex(({ leaf, text }) => leaf && text.length > 100)
  await workspace.record(labelEvents(id, sample, [sample.nodes[prose].parent], 'form'), { labeller })
  await goTo(page, 'Model')
  const tab = (name) => page.getByRole('tab', { name }).click()
  const methodChoice = page.getByLabel('Method', { exact: true })
  async function submit(name) {
    await page.getByRole('dialog').getByRole('button', { name, exact: true }).click()
    await expect(page.getByRole('dialog')).toHaveCount(0)
  }
  const open = (name) => page.getByRole('button', { name, exact: true }).click()
  async function reloadInMidJob() {
    await page.getByRole('progressbar').first().waitFor()
    await page.reload()
  }

  await test.step('too few labels are named, and a job can be cancelled', async () => {
    await open('Train…')
    await page.getByLabel('Labels').selectOption('Gold, and what people agree on')
    await expectAccessible(page)
    await submit('Train')
    await expect(page.getByRole('alert')).toContainText('Too few labels')
    await open('Evaluate…')
    await submit('Evaluate')
    await open('Cancel')
    await expect(page.getByRole('progressbar')).toHaveCount(0)
    await expect(page.getByText('Nothing has been evaluated yet')).toBeVisible()
  })

  await test.step('the scores on screen are those of the export, whose folds split no site', async () => {
    await open('Evaluate…')
    await page.getByRole('dialog').getByLabel('Folds').fill('2')
    await submit('Evaluate')
    await reloadInMidJob()
    const scores = page.getByRole('table', { name: 'Macro F1' })
    await scores.waitFor({ timeout: 200_000 })
    await expectAccessible(page)
    const [download] = await Promise.all([page.waitForEvent('download'), open('Export scores and folds')])
    const { sets, folds, curve } = JSON.parse(readFileSync(await download.path(), 'utf8'))
    for (const method of ['tree', 'paper']) {
      await expect(scores.getByRole('row', { name: method })).toContainText(
        sets[0].blocks.methods[method].macroF1.value.toFixed(3).slice(1),
      )
    }
    const sites = folds.flatMap((fold) => [...new Set(fold.map(({ site }) => site))])
    expect([folds.length, sites.length]).toEqual([2, new Set(sites).size])
    await tab('Learning curve')
    await expect(page.getByRole('img', { name: 'Learning curve' }).locator('circle')).toHaveCount(curve.length)
  })

  await test.step('a cell of the confusion matrix leads to its blocks on their pages', async () => {
    await tab('Confusion')
    await methodChoice.selectOption('paper')
    await page
      .getByRole('button', { name: /labelled Content, ranked/ })
      .first()
      .click()
    const wrong = page.locator('.model-mistake').filter({ hasNotText: 'A picture' }).first()
    await wrong.click()
    const text = await wrong.locator('bdi').first().textContent()
    await page.locator('.frozen-page[data-ready=true]').waitFor()
    await expectAccessible(page)
    await page.keyboard.press('l')
    await rankedPageShown(page)
    await expect(page.getByRole('treeitem', { selected: true })).toContainText(text.slice(0, 20))
    await goTo(page, 'Model')
  })

  await test.step('Graphs shows a wrong block as it was evaluated', async () => {
    await page.getByRole('button', { name: /labelled Content, ranked/, pressed: true }).click()
    for (const method of ['paper', 'learned']) {
      await methodChoice.selectOption(method)
      const said = await page.locator('.model-mistake .category-chip').nth(1).getAttribute('data-category')
      await page.getByRole('button', { name: 'Graphs', exact: true }).last().click()
      await expect(methodChoice).toHaveValue(method)
      await expect(page.getByText('Ranked as it was evaluated')).toBeVisible()
      await expect(page.getByRole('tabpanel').getByRole('heading').first()).toHaveText(new RegExp(`^${said}`, 'i'))
      await goTo(page, 'Model')
    }
  })

  await test.step('a trained model is used, and is never scored on the sites that it saw', async () => {
    await tab('Scores')
    await open('Train…')
    await page.getByLabel('Name').fill('estuary')
    await submit('Train')
    await reloadInMidJob()
    await page.getByRole('button', { name: 'Use estuary' }).click({ timeout: 200_000 })
    await expect(page.getByRole('listitem', { name: 'estuary' })).toContainText('In use')
    await tab('Compare models')
    await open('Score 2 models')
    await expect(page.getByRole('alert')).toContainText('trained on')
    await page.getByRole('checkbox', { name: 'estuary' }).uncheck()
    await open('Score 1 model')
    await expect(page.getByRole('table', { name: 'F1 by model', exact: true })).toContainText('Shipped model')
  })

  await test.step('a damaged model file is refused', async () => {
    const file = join(workbench.scratch, 'cut.json')
    writeFileSync(file, readFileSync(join(workbench.home, 'workspace', 'models', 'estuary.json')).subarray(0, 5000))
    await open('Add a model file')
    await choosePath(page, file)
    await expect(page.getByRole('alert')).toContainText('is damaged')
  })
})
