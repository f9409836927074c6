import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { choosePath, expect, expectAccessible, goTo, test } from '../support/e2e.ts'
import { serveNewsSite } from '../support/news-site/server.ts'

test('a site is added by its address, and another from a list in which one fails', async ({ page, workbench }) => {
  const [one, two] = [await serveNewsSite(), await serveNewsSite()]
  const button = (name) => page.getByRole('button', { name, exact: true })
  workbench.workspace = 'empty'
  await workbench.start(page)
  await goTo(page, 'Personal Webs')
  await button('Add sites…').click()
  await page.getByLabel('Address of a site').fill(new URL(one.url).host)
  await page.keyboard.press('Enter')
  await button('Follow Top stories').click()
  await expect(button('Following Top stories')).toBeVisible()

  const list = join(workbench.scratch, 'sites.txt')
  writeFileSync(list, `${two.url}\n${two.url}gone\n`)
  await button('From a file…').click()
  await choosePath(page, list)
  await expect(page.getByRole('article').filter({ hasText: '/gone' })).toContainText('404')
  await expectAccessible(page)
  await button('Follow the best list of 1 site').click()
  await expect(button('Following Top stories')).toHaveCount(2)
  expect((await workbench.run('web', 'list')).match(/Top stories \(pinned/g)).toHaveLength(2)
  await Promise.all([one.close(), two.close()])
})
