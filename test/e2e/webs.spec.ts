import { join } from 'node:path'
import { writeWeb } from '../../main/webs/files.ts'
import { choosePath, expect, expectAccessible, goTo, test } from '../support/e2e.ts'
import { serveNewsSite } from '../support/news-site/server.ts'
import { topStories } from '../support/news-site/stories.ts'
import { newsWeb } from '../support/news-site/web.ts'
import { recordTopStory } from '../support/recording.ts'

const button = (page, name) => page.getByRole('button', { name, exact: typeof name === 'string' })

/** Selects the first place where the XML has this text, and leaves the keyboard in the editor. */
async function find(page, text) {
  await page.locator('.monaco-editor').first().click()
  await page.keyboard.press('ControlOrMeta+Home')
  await page.keyboard.press('ControlOrMeta+f')
  await page.getByRole('textbox', { name: 'Find' }).fill(text)
  await expect(page.locator('.matchesCount')).toContainText('1 of')
  await page.keyboard.press('Escape')
}

test("browsing is recorded, the template is edited in Monaco, and the next day's stories are retrieved", async ({
  page,
  workbench,
}) => {
  const site = await serveNewsSite()
  workbench.workspace = 'empty'
  await workbench.start(page)
  await recordTopStory(page, site.url)
  await goTo(page, 'Personal Webs')
  await expect(page.getByRole('contentinfo').getByRole('button', { name: 'Recording' })).toBeVisible()
  await expect(button(page, /Article pages/)).toBeVisible()
  await expectAccessible(page)

  site.edition.day = 2
  await button(page, /Top stories.*1 visit/).click()
  const destinations = page.getByRole('region', { name: 'Destinations' })
  await expect(destinations).toContainText(/Top stories4 links.*matched/)
  await page.getByRole('tab', { name: 'XML' }).click()

  await find(page, 'name="Top stories"')
  await page.keyboard.insertText('nome="Morning"')
  await expect(page.getByRole('alert').filter({ hasText: "'nome' is not allowed" })).toBeVisible()
  await expect(page.locator('.squiggly-error').first()).toBeVisible()
  await expect(button(page, 'Save')).toBeDisabled()
  expect(await workbench.run('web', 'list')).toContain('Top stories')

  // The draft outlives the editor.
  await button(page, 'Entry points').click()
  await button(page, /Top stories/).click()
  await find(page, 'nome="Morning"')
  await page.keyboard.insertText('name="Morning" pinn')
  await page.keyboard.press('Control+Space')
  await page.getByRole('option', { name: /^pinned/ }).click()
  await page.getByRole('option', { name: /^true/ }).click()
  await expect(destinations).toContainText(/Morning4 links/)
  await expectAccessible(page)
  await page.keyboard.press('ControlOrMeta+s')
  await expect(page.getByText('Template saved')).toBeVisible()
  expect(await workbench.run('web', 'list')).toContain('Morning (pinned')

  await find(page, 'nextElement="2')
  await page.keyboard.press('ArrowRight')
  await page.keyboard.press('F12')
  await expect(page.getByLabel('Template', { exact: true })).toHaveValue('2')

  const template = join(workbench.home, 'web', '1.hpt.xml')
  for (const [status, edition] of [
    ['matched', { day: 2 }],
    ['moved', { day: 3, redesigned: true }],
  ] as const) {
    Object.assign(site.edition, edition)
    const answer = JSON.parse(await workbench.run('template', 'apply', template, site.url, '--json'))
    const links = topStories(edition.day).map(({ headline }) => ({ text: headline }))
    expect(answer.destinations).toMatchObject([{ name: 'Morning', status, links }])
  }
  await site.close()
})

test('an imported web shows a missing region beside its last good match, which is mended and then taken back', async ({
  page,
  workbench,
}) => {
  const site = await serveNewsSite({ day: 2, redesigned: true, withoutTopStories: true })
  const zip = join(workbench.scratch, 'web.zip')
  await writeWeb(newsWeb(site.url), zip)
  workbench.workspace = 'empty'
  await workbench.start(page)
  await goTo(page, 'Personal Webs')
  await button(page, 'Import…').click()
  await button(page, 'Zip file…').click()
  await choosePath(page, zip)
  await button(page, 'Check the sites').click()
  await button(page, /Top stories.*missing/).click()

  const mending = page.getByRole('region', { name: 'Mend Top stories' })
  await expect(mending).toContainText(`Last good matchTop stories${topStories(1)[0].headline}`)
  await expect(mending.getByRole('button', { pressed: true })).toBeVisible()
  await expectAccessible(page)
  await button(page, 'Use this region').click()
  const destinations = page.getByRole('region', { name: 'Destinations' })
  await expect(destinations).toContainText(/Top stories\d links.*matched/)

  // The page, the tree of elements and the form are one model.
  const sheet = await page.locator('.frozen-overlay').boundingBox()
  await page.mouse.click(sheet.x + sheet.width * 0.1, sheet.y + sheet.width * 0.024)
  await expect(page.getByRole('treeitem', { selected: true })).toContainText('The Estuary Courier')
  await page.getByLabel('Destination', { exact: true }).check()
  await expect(destinations).toContainText('The Estuary Courier1 link')
  await button(page, 'Discard').click()

  await page.getByRole('tab', { name: 'History' }).click()
  await expect(page.locator('.line-insert').first()).toBeVisible()
  await expectAccessible(page)
  await page.getByLabel('Version').selectOption({ index: 1 })
  await button(page, 'Go back to this version').click()
  await expect(destinations).toContainText('missing')

  await button(page, 'Entry points').click()
  await button(page, 'Export…').click()
  await expect(page.getByRole('region', { name: 'Readable text and addresses' })).toContainText('Top stories')
  await expectAccessible(page)
  await button(page, 'Zip file…').click()
  await page.getByLabel('Name or path').fill(zip.replace(/\.zip$/, ''))
  await button(page, 'Save').click()
  await expect(page.getByRole('dialog', { name: 'Replace this file?' })).toContainText(zip)
  await button(page, 'Replace').click()
  await expect(page.getByText(`Exported to ${zip}.`)).toBeVisible()

  await button(page, 'Forget this site…').click()
  await expect(page.getByRole('region', { name: 'What will go' })).toContainText('The Estuary Courier')
  await button(page, 'Forget the site').click()
  await expect(page.getByText('Your personal web is empty')).toBeVisible()
  await site.close()
})
