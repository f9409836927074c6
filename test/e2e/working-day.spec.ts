import { cpSync } from 'node:fs'
import { join } from 'node:path'
import { layersOf } from '../../engine/labels/resolve.ts'
import { datasetsFolder } from '../../main/paths.ts'
import { Workspace } from '../../main/workspace/workspace.ts'
import { choosePath, expect, expectAccessible, goTo, runCommand, test } from '../support/e2e.ts'
import { pageSeen, press } from '../support/label-screen.ts'

async function becomeLabeller(page, name) {
  await runCommand(page, 'Choose who is labelling')
  await page.getByLabel('Name', { exact: true }).fill(name)
  await press(page, 'Enter')
  await expect(page.getByRole('dialog')).toBeHidden()
  await expect(page.getByRole('button', { name, exact: true })).toBeVisible()
}

async function importPath(page, button, path) {
  await runCommand(page, 'Import pages')
  await page.getByRole('button', { name: button }).click()
  await choosePath(page, path)
  await page.getByRole('dialog').getByRole('button', { name: 'Import', exact: true }).click()
  await page.getByRole('button', { name: 'Done' }).click()
}

/** By keyboard alone. On the blind page, all is content but the first block and the third. */
async function labelQueue(page, pages, [first, third]) {
  await runCommand(page, 'Go to Pages')
  await page.getByRole('listbox', { name: 'Pages' }).waitFor()
  await press(page, 'n')
  for (let left = pages; left > 0; left--) {
    await expect(page.locator('.label-progress')).toContainText(new RegExp(`${left} pages? to do\\s*0 of `))
    await pageSeen(page)
    if (await page.getByRole('switch', { name: 'Blind' }).isChecked()) {
      await expect(page.locator('.label-progress')).not.toContainText('doubtful')
      await press(page, 'ControlOrMeta+a', '1', 'Escape', 'ArrowDown', first, 'ArrowDown', 'ArrowDown', third)
    } else {
      await expect(page.locator('.label-progress')).toContainText('doubtful')
      await press(page, 'ArrowDown', 'ArrowLeft', '4', 'ControlOrMeta+z')
      await expect(page.locator('.label-progress')).toContainText(/to do\s*0 of /)
      await press(page, '3')
    }
    await press(page, 'Enter')
  }
  await expect(page.locator('.label-progress')).toContainText('0 pages to do')
}

/** For each page and leaf: each labeller's category, with its time, and the gold. */
async function labelsIn(folder) {
  const workspace = await Workspace.open(folder)
  const plain = (layer) => layer.map((label) => label && [label.category, label.labeller, label.time])
  const pages = workspace.pages().map(({ id, url, leaves }) => {
    const { byLabeller, gold } = layersOf(workspace.eventsOn(id), leaves)
    return [url, Object.fromEntries([...byLabeller, ['gold', gold]].map(([name, layer]) => [name, plain(layer)]))]
  })
  return Object.fromEntries(pages)
}

test('two people import, split, label, merge, settle, export and import again', async ({ page, workbench }) => {
  const [ours, theirs, third, exported] = ['ours', 'theirs', 'third', 'labels.jsonl'].map((name) =>
    join(workbench.scratch, name),
  )
  const samples = join(datasetsFolder, 'samples', 'forum')
  const ourHome = workbench.home
  const rows = page.getByRole('listbox', { name: 'Pages' }).getByRole('option')

  await test.step('import and split', async () => {
    workbench.workspace = ours
    await workbench.start(page)
    await goTo(page, 'Pages')
    await expect(page.getByText('This workspace has no pages yet')).toBeVisible()
    await becomeLabeller(page, 'labeller-a')
    await importPath(page, 'Add a folder', samples)
    await expect(rows).toHaveCount(2)
    await runCommand(page, 'Split pages among')
    await page.keyboard.type('labeller-b')
    await press(page, 'Tab', 'Enter')
    await expect(rows.filter({ hasText: 'Shared' })).toHaveCount(1)
    cpSync(ours, theirs, { recursive: true })
  })

  await test.step('each labels their copy', async () => {
    await labelQueue(page, 2, ['3', '3'])
    Object.assign(workbench, { workspace: theirs, home: join(workbench.scratch, 'their home') })
    await workbench.start(page)
    await becomeLabeller(page, 'labeller-b')
    await labelQueue(page, 1, ['4', '2'])
  })

  await test.step('merge and settle', async () => {
    Object.assign(workbench, { workspace: ours, home: ourHome })
    await workbench.start(page)
    await goTo(page, 'Agreement')
    await page.getByRole('button', { name: 'Merge a colleague’s copy' }).click()
    await choosePath(page, theirs)
    await expect(page.getByText('Added 4 edits (by labeller-b).')).toBeVisible()
    const { alpha } = JSON.parse(await workbench.run('agreement', ours, '--json'))
    await expect(
      page
        .getByRole('row', { name: /Overall/ })
        .getByRole('cell')
        .first(),
    ).toHaveText(alpha.toFixed(3))
    await expectAccessible(page)

    await press(page, 'd')
    await expect(page.getByText('2 of 2 disagreements open')).toBeVisible()
    await expectAccessible(page)
    // The second key of the first two is meant for a disagreement that was not yet in sight.
    for (const keys of [['3', '1'], ['5', 'ControlOrMeta+z'], ['2']]) {
      await page.locator('.agreement-keys button[aria-disabled=false]').first().waitFor()
      await press(page, ...keys)
    }
    const list = page.getByRole('complementary', { name: 'Disagreements on this page' })
    await expect(list.locator('.agreement-item')).toHaveText([
      /labeller-aNavigationlabeller-bAdvertisementGoldNavigation$/,
      /labeller-aNavigationlabeller-bRelated linksGoldRelated links$/,
    ])
  })

  await test.step('export, and import into a new workspace', async () => {
    await press(page, 'ControlOrMeta+e')
    await page.getByRole('dialog').getByRole('button', { name: 'Export…' }).click()
    await choosePath(page, exported)
    await page.getByRole('button', { name: 'Done' }).click()
    await runCommand(page, 'New workspace')
    await page.getByRole('button', { name: 'Choose its folder' }).click()
    await choosePath(page, third)
    await page.getByRole('button', { name: 'third' }).waitFor()
    await workbench.run('import', samples, '--into', third)
    await importPath(page, 'Add files', exported)
  })

  const labels = await labelsIn(ours)
  expect(
    Object.values(labels)
      .map((layers) => Object.keys(layers).length)
      .sort(),
  ).toEqual([2, 3])
  expect(await labelsIn(third)).toEqual(labels)
})
