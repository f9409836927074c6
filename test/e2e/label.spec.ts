import { cpSync, mkdtempSync, renameSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import type { Page } from '@playwright/test'
import { leafCount } from '../../engine/labels/anchors.ts'
import { truthOf } from '../../engine/labels/truth.ts'
import { LEFT_OUT, NONE } from '../../engine/scheme/categories.ts'
import { Workspace } from '../../main/workspace/workspace.ts'
import { expect, expectAccessible, goTo, test } from '../support/e2e.ts'
import { captureWorkspace, centreOf, pageSeen, pageShown, press } from '../support/label-screen.ts'

const [FERRY, SEAGRASS] = ['Electric ferry', 'Seagrass meadow']
let captured: string

test.beforeAll(async () => {
  captured = mkdtempSync(join(tmpdir(), 'pagewalk-test-'))
  await captureWorkspace(
    captured,
    ['ferry', 'seagrass'].map((name) => `datasets/samples/news/${name}.html`),
  )
})

test.afterAll(() => rmSync(captured, { recursive: true }))

test.beforeEach(async ({ page, workbench }) => {
  workbench.workspace = join(workbench.scratch, 'study')
  cpSync(captured, workbench.workspace, { recursive: true })
  await workbench.start(page)
  await pageShown(page, FERRY)
  await expect(row(page, 'Monday')).toContainText('prediction')
})

const row = (page: Page, text: string) => page.getByRole('treeitem').filter({ hasText: text }).first()
const selection = (page: Page) => page.getByRole('region', { name: 'Selection' })
const saved = (page: Page) => expect(page.getByText('Saved', { exact: true })).toBeVisible()

/** For each page, the labels on disk: how many were given, how many accepted, and how many leaves have none. */
async function onDisk(folder = '') {
  const workspace = await Workspace.open(folder)
  const counted = workspace.pages().map(async ({ id }) => {
    const page = await workspace.readPage(id)
    const labels = [...truthOf(page, workspace.eventsOn(id)).values()]
    const given = labels.filter(({ origin }) => origin === 'given').length
    return { given, accepted: labels.length - given, none: leafCount(page) - labels.length }
  })
  return Promise.all(counted)
}

test('labels by keyboard alone, undoes across pages, and resumes after being killed', async ({ page, workbench }) => {
  await press(page, 'j', 'j', 'j', 'j', 'j', 'ArrowLeft')
  await expect(selection(page)).toContainText('Menu')
  await press(page, '2', 'ArrowRight', '4', 'ArrowDown', '0')
  await expect(row(page, 'Home')).toContainText('Advertisement label')
  await expect(row(page, 'Town')).toContainText(/prediction|suggestion/)
  await expect(row(page, 'Sport')).toContainText('Related links label')
  await saved(page)
  expect(await onDisk(workbench.workspace)).toMatchObject([
    { given: 5, accepted: 0 },
    { given: 0, accepted: 0 },
  ])
  await expectAccessible(page)

  await pageSeen(page)
  await press(page, 'Enter')
  await pageShown(page, SEAGRASS)
  await expect(row(page, 'Home')).toContainText('Advertisement suggestion')
  await saved(page)
  expect(await onDisk(workbench.workspace)).toMatchObject([
    { given: 5, none: 0 },
    { given: 0, accepted: 0 },
  ])

  await press(page, 'ControlOrMeta+z')
  await pageShown(page, FERRY)
  await press(page, 'ControlOrMeta+z', 'ControlOrMeta+z', 'ControlOrMeta+Shift+Z')
  await expect(row(page, 'Town')).toContainText('Related links label')
  await saved(page)
  await expect(selection(page).getByRole('heading')).toHaveText('Home')
  await pageSeen(page)
  await press(page, 'f')
  await page.keyboard.type('Is 1 menu item an ad?\n')
  await saved(page)

  await workbench.stop('SIGKILL')
  await workbench.start(page)
  await pageShown(page, FERRY)
  await expect(selection(page).getByRole('heading')).toHaveText('Home')
  await expect(row(page, 'Home')).toContainText('Advertisement label')
  await expect(page.getByText('Is 1 menu item an ad?')).toBeVisible()
  expect(await onDisk(workbench.workspace)).toMatchObject([{ given: 6, accepted: 0 }, { given: 0 }])
  await pageSeen(page)
  await press(page, 's')
  await pageShown(page, SEAGRASS)
  await expect(page.getByText('1 page to do')).toBeVisible()
})

test('a double click neither finishes nor removes the next page', async ({ page, workbench }) => {
  await page.getByRole('button', { name: 'Accept the rest' }).dblclick({ delay: 60 })
  await pageShown(page, SEAGRASS)
  await pageSeen(page)
  await saved(page)
  expect(await onDisk(workbench.workspace)).toMatchObject([{ none: 0 }, { accepted: 0 }])

  await goTo(page, 'Pages')
  await page.getByRole('button', { name: 'Remove', exact: true }).dblclick({ delay: 60 })
  await expect(page.getByText('Removed 1 page.')).toBeVisible()
  await page.getByRole('button', { name: 'Undo' }).click()
  await expect(page.getByRole('listbox', { name: 'Pages' }).getByRole('option')).toHaveCount(2)
})

test('splits, merges, applies across the site and edits the guide', async ({ page, workbench }) => {
  await page.mouse.move(...(await centreOf(page, 'h1')))
  await expect(page.getByRole('tooltip')).toContainText(/Prediction(.+\d%){5}/i)
  await page.getByRole('button', { name: 'Hide navigation' }).click()
  await expect(page.getByRole('treeitem', { name: 'About us' })).toBeHidden()
  await press(page, 'Shift+Digit3')

  await row(page, 'Home').click()
  await row(page, 'Transport').click({ modifiers: ['Shift'] })
  await press(page, 'm')
  await expect(selection(page).getByRole('heading')).toHaveText(/^Home ?Town ?Transport$/)
  await press(page, 'x')
  await expect(selection(page).getByRole('heading')).toHaveText('3 blocks')

  await press(page, 'r', 'w')
  await expect(page.getByRole('treeitem', { selected: true })).toContainText(['Menu'])
  await page.getByRole('region', { name: 'Legend' }).getByTitle('Label as form').click()
  await press(page, 'e')
  const dialog = page.getByRole('dialog', { name: 'Apply across courier.example' })
  await expect(dialog.getByRole('checkbox', { name: SEAGRASS })).toBeChecked()
  await expect(dialog.locator('.frozen-page')).toHaveAttribute('data-ready', 'true')
  await expectAccessible(page)
  await press(page, 'Enter')
  await expect(page.getByText('Labelled 6 blocks on 1 page.')).toBeVisible()
  await saved(page)
  expect(await onDisk(workbench.workspace)).toMatchObject([{ given: 6 }, { accepted: 6 }])

  await press(page, 'g')
  await page.getByRole('button', { name: 'Edit' }).click()
  await page.getByLabel('Guide, in Markdown').fill('## Dates\n\nA date is <b>content</b>.')
  await page.getByRole('button', { name: 'Save as version 2' }).click()
  await expect(page.getByRole('heading', { name: 'Dates' })).toBeVisible()
  await expect(page.getByText('A date is <b>content</b>.')).toBeVisible()
})

test('a correction spreads as a suggestion, which is no label until it is accepted', async ({ page, workbench }) => {
  for (const item of ['Home', 'Town', 'Transport']) {
    await row(page, item).click()
    await press(page, '4')
  }
  await expect(page.getByRole('button', { name: /\d+ suggested/ })).toBeVisible()
  await press(page, 'u')
  await expect(selection(page)).toContainText('Suggested by your labels on this page')
  await saved(page)
  expect(await onDisk(workbench.workspace)).toMatchObject([
    { given: 3, accepted: 0 },
    { given: 0, accepted: 0 },
  ])
  await press(page, 'a')
  await expect(selection(page)).toContainText('Accepted by you')
})

test('blind mode shows no prediction, and a failed save loses nothing', async ({ page, workbench }) => {
  const folder = workbench.workspace ?? ''
  await page.getByRole('switch', { name: 'Blind' }).click()
  await expect(row(page, 'Monday')).toContainText('no label')
  await press(page, 'n', '3', 'n')
  await expect(selection(page).getByRole('heading')).toHaveText('The Estuary Courier')
  await saved(page)
  await expect(page.getByRole('main')).not.toContainText(/prediction|suggestion|doubt/i)
  await expect(page.getByRole('region', { name: 'Legend' })).not.toContainText('%')

  renameSync(folder, `${folder}-away`)
  await press(page, '3')
  await expect(page.getByRole('button', { name: '1 edit not saved' })).toBeVisible()
  await expect(page.getByText('Saved', { exact: true })).toBeHidden()
  await expect(row(page, 'The Estuary Courier')).toContainText('Navigation label')
  renameSync(`${folder}-away`, folder)
  await pageSeen(page)
  await press(page, 'Enter')
  await pageShown(page, SEAGRASS)
  await saved(page)
  expect(await onDisk(folder)).toMatchObject([{ given: 2, accepted: 0 }, { given: 0 }])
})

test('follows a change of scheme in mid-page, and finishes a sparse page with negatives', async ({
  page,
  workbench,
}) => {
  const workspace = await Workspace.open(workbench.workspace)
  const { categories } = workspace.scheme
  await workspace.addCategories([{ name: 'dateline' }])
  for (const { id } of categories) await workspace.changeScheme({ type: 'retire', id })
  await workspace.changeScheme({ type: 'scheme', sparse: true })
  await expect(page.getByText('Blocks are listed here once they have a category.')).toBeVisible()
  await expect(page.getByRole('contentinfo')).not.toContainText('doubtful')
  await expect(selection(page)).not.toContainText('doubtful')
  await press(page, 'ArrowDown', '/')
  await page.getByRole('combobox', { name: 'Find a category' }).fill('date')
  await press(page, 'Enter', 'ArrowDown', 'z')
  await expect(page.getByRole('treeitem')).toContainText([/dateline/, /Left out/])
  await pageSeen(page)
  await press(page, 'Enter')
  await pageShown(page, SEAGRASS)
  await saved(page)
  await workspace.refresh()
  const [{ id, leaves }] = workspace.pages()
  const labels = [...truthOf(await workspace.readPage(id), workspace.eventsOn(id)).values()]
  expect(labels.map(({ category }) => category)).toEqual(['dateline', LEFT_OUT, ...new Array(leaves - 2).fill(NONE)])
})
