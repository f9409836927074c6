import { readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { writeWeb } from '../../main/webs/files.ts'
import { expect, goTo, test } from '../support/e2e.ts'
import { serveNewsSite } from '../support/news-site/server.ts'
import { newsWeb } from '../support/news-site/web.ts'

async function openTopStories(page) {
  await goTo(page, 'Personal Webs')
  await page.getByRole('button', { name: /Top stories/ }).click()
}

test('two windows save what was typed in each, beside the page as it is now', async ({ page, context, workbench }) => {
  const site = await serveNewsSite({ day: 2, redesigned: true })
  site.cacheControl = 'max-age=3600'
  await writeWeb(newsWeb(site.url), join(workbench.home, 'web'))
  workbench.workspace = 'empty'
  await workbench.start(page)
  const second = await context.newPage()
  await second.goto(workbench.address)
  for (const window of [page, second]) await openTopStories(window)

  await second.getByLabel('Name', { exact: true }).fill('Morning')
  await page.getByLabel('Frequency').pressSequentially('0,05')
  await page.getByLabel('Seconds').pressSequentially('12.05')
  for (const window of [page, second]) {
    await window.keyboard.press('ControlOrMeta+s')
    await expect(window.getByText('Template saved')).toBeVisible()
  }
  const saved = readFileSync(join(workbench.home, 'web', '1.hpt.xml'), 'utf8')
  expect(saved).toMatch(/name="Morning".* timeSpent="12.05" frequency="0.05"/)
  await second.close()

  const destinations = page.getByRole('region', { name: 'Destinations' })
  await expect(destinations).toContainText(/Morning\d links.*moved/)
  await page.getByRole('button', { name: 'Entry points', exact: true }).click()
  site.edition.withoutTopStories = true
  await page.getByRole('button', { name: /Morning/ }).click()
  await expect(page.getByRole('region', { name: 'Mend Morning' })).toBeVisible()

  const button = (name) => page.getByRole('button', { name, exact: typeof name === 'string' })
  await button('Switch off').click()
  await expect(page.getByLabel('Destination', { exact: true })).not.toBeChecked()
  await button('Entry points').click()
  await button(/Template 1.*draft/).click()
  await button('Save').click()
  await expect(page.getByText('Template saved')).toBeVisible()
  await button('Entry points').click()
  await expect(button(/Template 1/)).not.toContainText('draft')
  await button(/Morning.*switched off/).click()
  await button('Remove destination').click()
  await button('Save').click()
  await expect(page.getByText('Template saved')).toBeVisible()
  expect(readFileSync(join(workbench.home, 'web', '1.hpt.xml'), 'utf8')).not.toContain('name="Morning"')
  await site.close()
})

test('a draft that could not be kept is kept on leaving the editor', async ({ page, workbench }) => {
  const site = await serveNewsSite()
  await writeWeb(newsWeb(site.url), join(workbench.home, 'web'))
  workbench.workspace = 'empty'
  await workbench.start(page)
  await openTopStories(page)
  await expect(page.getByRole('region', { name: 'Destinations' })).toContainText('matched')
  const obstacle = join(workbench.home, 'web', 'history')
  writeFileSync(obstacle, '')
  await page.getByLabel('Name', { exact: true }).fill('Morning')
  await page.keyboard.press('Tab')
  await expect(page.getByRole('alert')).toBeVisible()
  rmSync(obstacle)
  await page.getByRole('button', { name: 'Entry points', exact: true }).click()
  await expect(page.getByRole('button', { name: /Template 1.*draft/ })).toBeVisible()
  await site.close()
})

test('hosts typed in Serve… are saved on closing, or else kept with the reason', async ({ page, workbench }) => {
  workbench.workspace = 'empty'
  await workbench.start(page)
  await goTo(page, 'Personal Webs')
  const serve = page.getByRole('button', { name: 'Serve…' })
  const hosts = page.getByLabel('Private hosts')
  await serve.click()
  await hosts.fill('localhost:port')
  await page.keyboard.press('Escape')
  await expect(page.getByText(/hosts were not saved.*is not a host/)).toBeVisible()
  await serve.click()
  await expect(hosts).toHaveValue('localhost:port')
  await hosts.fill('LOCALHOST:8080')
  await page.keyboard.press('Escape')
  await serve.click()
  await expect(hosts).toHaveValue('localhost:8080')
})
