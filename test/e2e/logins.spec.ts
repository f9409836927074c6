import { expect, expectAccessible, goTo, test } from '../support/e2e.ts'
import { serveMembersSite } from '../support/members-site.ts'

test('a log-in outlasts a restart, serves import, and can be forgotten', async ({ page, workbench }) => {
  const site = await serveMembersSite()
  async function visit(path, title) {
    await goTo(page, 'Browse')
    await page.getByLabel('Address').fill(site.url + path)
    await page.keyboard.press('Enter')
    await expect(page.getByRole('contentinfo')).toContainText(title)
  }
  workbench.workspace = 'empty'
  await workbench.start(page)
  await visit('/enter', 'Minutes')
  await page.getByRole('button', { name: 'Stay logged in' }).click()
  await page.getByLabel('Browse and import').click()
  await expect(page.getByLabel('Browse and import')).toBeChecked()
  await expect(page.getByLabel('My personal web')).not.toBeChecked()
  await expectAccessible(page)

  await workbench.start(page)
  await visit('/accounts', 'Accounts')
  await workbench.run('import', `${site.url}/minutes`, '--into', 'other')
  await page.getByRole('button', { name: 'Stay logged in' }).click()
  await page.getByRole('button', { name: 'Forget' }).click()
  await expect(page.getByLabel('Browse and import')).not.toBeChecked()
  await page.keyboard.press('Escape')
  expect(await workbench.run('logins')).toBe('')
  await visit('/minutes', 'Log in')
  await site.close()
})
