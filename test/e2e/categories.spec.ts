import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, expectAccessible, runCommand, test } from '../support/e2e.ts'
import { choosePath } from '../support/workbench.ts'

test('a study starts with its own categories, and changes them with undo', async ({ page, workbench }) => {
  workbench.workspace = join(workbench.scratch, 'empty')
  await workbench.start(page)
  await expect(page.getByRole('button', { name: 'empty', exact: true })).toBeVisible()
  await runCommand(page, 'Go to Model')
  await runCommand(page, 'New workspace')
  await page.getByText('My own', { exact: true }).click()
  await page.getByLabel('Your categories').fill('price, "sale" price')
  await page.getByRole('switch', { name: /^Sparse/ }).click()
  await page.getByRole('button', { name: 'Choose its folder' }).click()
  await choosePath(page, join(workbench.scratch, 'shops'))
  await page.getByRole('button', { name: 'shops', exact: true }).click()
  await expect(page).toHaveTitle('Label – Pagewalk')
  await page.getByRole('button', { name: 'Categories…' }).click()

  const names = () => page.getByLabel(/^Name of/).evaluateAll((fields) => fields.map(({ value }) => value))
  await page.getByLabel('New category').fill('brand')
  await page.keyboard.press('Enter')
  await expect.poll(names).toEqual(['price', '"sale" price', 'brand'])
  await expect(page.locator('.scheme-swatch .category-letter').nth(1)).toHaveCSS('background-color', 'rgb(0, 158, 115)')
  await page.getByLabel('Name of brand').fill('Price')
  await page.keyboard.press('Enter')
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('merge them')
  await page.getByRole('button', { name: 'Merge "sale" price into' }).click()
  await page.getByRole('button', { name: 'Merge', exact: true }).click()
  await expect(page.getByText('merged into price')).toBeVisible()
  await expectAccessible(page)
  await page.keyboard.press('ControlOrMeta+z')
  await expect.poll(names).toEqual(['price', '"sale" price', 'brand'])

  // What is typed is saved by closing, too.
  await page.getByLabel('Name of brand').fill('maker')
  await page.keyboard.press('Escape')
  await runCommand(page, 'Categories')
  await expect(page.getByLabel('Name of maker')).toBeVisible()
  const download = page.waitForEvent('download')
  await page.getByRole('button', { name: 'Export scheme.json' }).click()
  const { sparse, categories } = JSON.parse(readFileSync(await (await download).path(), 'utf8'))
  expect([sparse, categories[2]]).toMatchObject([true, { id: 'brand', name: 'maker', key: '3' }])
})
