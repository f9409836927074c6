import { cpSync, mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import type { Page } from '@playwright/test'
import { labelEvents } from '../../engine/labels/label-events.ts'
import { Workspace } from '../../main/workspace/workspace.ts'
import { expect, expectAccessible, goTo, test } from '../support/e2e.ts'
import { chooseView, settled } from '../support/graphs.ts'
import { captureWorkspace, centreOf } from '../support/label-screen.ts'

const FERRY = resolve('datasets/samples/news/ferry.html')
let captured: string

test.beforeAll(async () => {
  captured = mkdtempSync(join(tmpdir(), 'pagewalk-test-'))
  await captureWorkspace(captured, ['datasets/samples/news/ferry.html'])
  const workspace = await Workspace.open(captured)
  const [{ id }] = workspace.pages()
  const page = await workspace.readPage(id)
  const tagged = (tag) => [page.nodes.findIndex((node) => node.tag === tag)]
  const events = [...labelEvents(id, page, tagged('h1'), 'content'), ...labelEvents(id, page, tagged('form'), 'form')]
  await workspace.record(events, { labeller: { name: 'test labels', kind: 'model' } })
})

test.afterAll(() => rmSync(captured, { recursive: true }))

test.beforeEach(async ({ page, workbench }) => {
  workbench.workspace = join(workbench.scratch, 'study')
  cpSync(captured, workbench.workspace, { recursive: true })
  await workbench.start(page)
  await goTo(page, 'Graphs')
  await settled(page)
})

const panel = (page: Page) => page.getByRole('tabpanel')
const pixels = (page: Page, selector: string) =>
  page
    .locator(selector)
    .first()
    .evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL())

async function usePaper(page: Page) {
  await page.getByLabel('Method', { exact: true }).selectOption('paper')
  await settled(page)
}

async function find(page: Page, text: string) {
  const search = page.getByLabel('Search the blocks')
  await search.fill(text)
  await search.press('Enter')
  await search.clear()
  await search.blur()
}

async function exported(page: Page, what: string, format: string) {
  await page.getByRole('button', { name: 'Export…' }).click()
  await page.getByLabel('What to export').selectOption({ label: what })
  await page.getByRole('radio', { name: format }).check()
  const download = page.waitForEvent('download')
  await page.getByRole('button', { name: 'Export', exact: true }).click()
  return readFileSync(await (await download).path())
}

test('selects in one view and shows it in all, with parts that add up', async ({ page }) => {
  await page.mouse.click(...(await centreOf(page, 'h1')))
  await expect(panel(page).locator('.graphs-quote')).toContainText('Electric ferry cuts the crossing')
  const ledger = page.getByRole('table', { name: 'Mass by term' })
  await ledger.waitFor()
  const amounts = (await ledger.locator('.number').allTextContents()).map(Number)
  const total = amounts.pop()
  expect(amounts.reduce((sum, amount) => sum + amount) / total).toBeCloseTo(1, 1)
  await expectAccessible(page)

  for (const view of ['Force', 'Matrix']) {
    await page.keyboard.press('Escape')
    await chooseView(page, view)
    const plain = [await pixels(page, '.graphs-canvas'), await pixels(page, '.frozen-overlay')]
    await panel(page).getByRole('button').first().click()
    await expect.poll(() => pixels(page, '.graphs-canvas')).not.toBe(plain[0])
    await expect.poll(() => pixels(page, '.frozen-overlay')).not.toBe(plain[1])
  }

  const { x, y, width, height } = await page.locator('.graphs-canvas').boundingBox()
  await page.mouse.move(x + width / 2, y + height * 0.7)
  const row = await page.getByRole('tooltip').locator('.truncate').first().textContent()
  await expect(panel(page).locator('.graphs-quote')).not.toContainText(row.slice(0, 20))
  await page.mouse.click(x + width / 2, y + height * 0.7)
  await expect(panel(page).locator('.graphs-quote')).toContainText(row.slice(0, 20))
})

test('scrubs, steps and plays the walk, and sends a walker', async ({ page }) => {
  await usePaper(page)
  await chooseView(page, 'Force')
  const slider = page.getByRole('slider', { name: 'Round' })
  await expect(slider).toBeHidden()
  await page.keyboard.press('.')
  await expect(slider).toBeVisible()
  await settled(page)
  const end = await pixels(page, '.graphs-canvas')
  await page.getByRole('button', { name: 'To the start' }).click()
  await expect.poll(() => pixels(page, '.graphs-canvas')).not.toBe(end)
  await page.mouse.move(...(await centreOf(page, 'h1')))
  const blocks = Number((await panel(page).textContent()).match(/(\d+) blocks/)[1])
  await expect(page.getByRole('tooltip')).toContainText(`rank ${Number((1 / blocks).toPrecision(3))}`)
  await page.keyboard.press('.')
  await expect(slider).toHaveValue('1')
  await slider.fill(String(Number(await slider.getAttribute('max')) - 1))
  await page.keyboard.press('Space')
  await expect(slider).toHaveValue(await slider.getAttribute('max'))
  await expect.poll(() => pixels(page, '.graphs-canvas')).toBe(end)

  await find(page, 'Electric ferry cuts')
  await page.keyboard.press('w')
  await expect(panel(page).getByRole('button', { name: /Electric ferry.*starts/ })).toBeVisible()
  await expect(panel(page).getByRole('button', { name: /1 · (walks|stays)/ })).toBeVisible()
  await expectAccessible(page)
})

test('changes a label by a weight, and saves the settings for the command line', async ({ page, workbench }) => {
  await usePaper(page)
  await find(page, 'Electric ferry cuts')
  await expect(panel(page).getByRole('heading').first()).toHaveText('Content')
  await page.getByRole('tab', { name: 'What if?' }).click()
  const effects = page.getByRole('region', { name: 'Effects' })
  await expect(effects).toContainText('Label some pages')
  await page.getByLabel('Count model-labelled labels').check()
  await expect(effects).toContainText('Macro F1 on 1 page1.000')

  const enter = async (field, text) => {
    await field.clear()
    await field.pressSequentially(`${text}\n`)
  }
  await enter(page.getByLabel('d', { exact: true }), '1,5')
  await expect(page.getByRole('alert')).toContainText('Not applied: it must be a number from 0.01 to 1. It is still 0.')
  await expect(effects).toContainText('0 settings differ')
  await enter(page.getByLabel('Most rounds'), '2')
  await expect(page.getByText('5 walks did not converge')).toBeVisible()
  await page.getByRole('button', { name: 'Discard the changes' }).click()

  await enter(page.getByLabel('The category’s pull', { exact: true }), '0')
  await expect(effects).toContainText(/[1-9]\d* blocks changed category/)
  await page.getByLabel('Use The category’s pull').check()
  await expect(effects).toContainText('0 settings differ')

  await panel(page).locator('summary', { hasText: 'Navigation' }).first().click()
  await page.getByRole('textbox', { name: 'Lies in main or article' }).fill('15')
  await page.locator('summary', { hasText: /^Content$/ }).click()
  await enter(page.getByRole('textbox', { name: 'Lies in main or article' }).first(), '-15')
  await expect(effects).toContainText(/1\.000 → 0\.\d+/)
  await expectAccessible(page)
  await page.getByRole('button', { name: 'Save as…' }).click()
  await page.getByLabel('Name').fill('upside down')
  await page.keyboard.press('Enter')
  await expect(page.getByLabel('Shown', { exact: true })).toHaveValue('upside down')
  await page.getByRole('tab', { name: 'Why this category?' }).click()
  await expect(panel(page).getByRole('heading').first()).toHaveText('Navigation')

  const shown = JSON.parse(String(await exported(page, 'Data: Content graph', 'JSON')))
  const options = ['--method', 'paper', '--category', 'content', '--settings', 'upside down']
  const printed = JSON.parse(await workbench.run('graph', FERRY, ...options))
  const outcome = ({ nodes }) => nodes.map(({ category, rank }) => [category, rank.toFixed(4)])
  expect(outcome(printed)).toEqual(outcome(shown))
})

test('keeps unsaved settings through a reload and a restart', async ({ page, workbench }) => {
  await page.getByRole('tab', { name: 'What if?' }).click()
  await page.getByLabel('Most rounds').fill('77')
  await page.keyboard.press('Enter')
  await expect(page.getByRole('region', { name: 'Effects' })).toContainText('1 setting differs')
  for (const loadAgain of [() => page.reload(), () => workbench.start(page)]) {
    await loadAgain()
    await goTo(page, 'Graphs')
    await page.getByRole('tab', { name: 'What if? •' }).click()
    await expect(page.getByLabel('Most rounds')).toHaveValue('77')
  }
})

test('exports views as SVG and PNG', async ({ page }) => {
  const figure = 'Figure: this view, as it is zoomed'
  await chooseView(page, 'Matrix', '(all)')
  const svg = String(await exported(page, figure, 'SVG'))
  const parts = await page.evaluate((text) => {
    const parsed = new DOMParser().parseFromString(text, 'image/svg+xml')
    return ['parsererror', 'image'].map((tag) => parsed.querySelectorAll(tag).length)
  }, svg)
  expect(parts).toEqual([0, 6])
  await chooseView(page, 'On the page')
  const png = await exported(page, figure, 'PNG')
  expect([png.toString('latin1', 1, 4), png.readUInt32BE(16)]).toEqual(['PNG', 2400])
})
