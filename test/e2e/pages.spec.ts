import { appendFileSync, cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, expectAccessible, goTo, test } from '../support/e2e.ts'
import { press } from '../support/label-screen.ts'

test('a first run shows a ranked sample, and loses nothing to a kill or cleared storage', async ({
  page,
  workbench,
}) => {
  const progress = page.locator('.label-progress')
  const selected = page.getByRole('treeitem', { selected: true })
  const rows = page.getByRole('listbox', { name: 'Pages' }).getByRole('option')
  await workbench.start(page)
  await expect(page.getByRole('heading', { name: /^Electric ferry/ })).toBeVisible()
  await expect(progress).toContainText(/8 pages to do\s*0 of .* doubtful/)

  await goTo(page, 'Pages')
  await expect(rows.filter({ hasText: '% doubt' })).toHaveCount(8)
  const doubts = (await page.locator('.pages-doubt').allTextContents()).map((text) => Number.parseInt(text, 10))
  expect(doubts).toEqual(doubts.toSorted((a, b) => b - a))
  await expect(page.getByText('Model-labelled')).toBeVisible()
  await expect(page.getByText(/^No labels yet/)).toBeVisible()
  await expectAccessible(page)

  await press(page, '/')
  await page.keyboard.type('fellgate')
  await expect(rows).toHaveCount(2)
  await press(page, 'Enter', 'ControlOrMeta+a', 'Delete')
  await expect(page.getByText('No page matches')).toBeVisible()
  await page.getByRole('button', { name: 'Undo' }).click()
  await rows.filter({ hasText: 'Ridgeway' }).dblclick()

  await expect(progress).toContainText('doubtful')
  await press(page, 'ArrowDown', 'ArrowDown', '5')
  await expect(page.getByText('Saved', { exact: true })).toBeVisible()
  const labelled = await selected.textContent()
  await page.keyboard.press('ArrowDown')
  await expect(selected).not.toHaveAccessibleName(/Form/)
  const reached = await selected.textContent()
  await workbench.stop('SIGKILL')
  await workbench.start(page)
  await expect(selected).toHaveText(reached)

  const session = await page.context().newCDPSession(page)
  await session.send('Storage.clearDataForOrigin', {
    origin: new URL(workbench.address).origin,
    storageTypes: 'indexeddb',
  })
  await page.reload()
  await expect(selected).toHaveText(labelled)
  await expect(progress).toContainText(/8 pages to do\s*1 of /)
})

test('an open window tells of a torn line, labels without a page and a newer version', async ({ page, workbench }) => {
  const folder = join(workbench.scratch, 'study')
  cpSync(join(import.meta.dirname, '../fixtures/workspace-1'), folder, { recursive: true })
  workbench.workspace = folder
  await workbench.start(page)
  await goTo(page, 'Pages')
  await expect(page.getByText('Is the heading a link?')).toBeVisible()

  const log = join(
    folder,
    'labels',
    readdirSync(join(folder, 'labels')).find((name) => name.startsWith('labeller-b')),
  )
  const edit = JSON.parse(readFileSync(log, 'utf8'))
  appendFileSync(
    log,
    `${JSON.stringify({ ...edit, id: 'stray', events: [{ ...edit.events[0], page: 'elsewhere' }] })}\n{"id":"to`,
  )
  await expect(page.getByText(/Passed over line 3 of .*half-written/)).toBeVisible()
  await page.getByRole('button', { name: 'List them' }).click()
  await expect(page.getByRole('row', { name: 'elsewhere labeller-b Related links Ferry' })).toBeVisible()
  await expectAccessible(page)
  await page.keyboard.press('Escape')

  writeFileSync(join(folder, 'workspace.json'), '{"format":"pagewalk-workspace","version":3}')
  await expect(page.getByRole('alert')).toContainText('newer version of Pagewalk')
})
