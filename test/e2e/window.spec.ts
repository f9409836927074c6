import { join } from 'node:path'
import { parsePage } from '../../engine/page/parse.ts'
import { hashOf } from '../../main/hash.ts'
import { Workspace } from '../../main/workspace/workspace.ts'
import { serveRoutes } from '../support/browser.ts'
import { expect, expectAccessible, runCommand, test } from '../support/e2e.ts'

test.beforeEach(async ({ page, workbench }) => {
  workbench.workspace = 'empty'
  await workbench.start(page)
})

test('every screen opens by its key on an empty workspace, and passes axe', async ({ page }) => {
  const screens = await page.getByRole('navigation', { name: 'Screens' }).getByRole('button').allTextContents()
  expect(screens).toHaveLength(8)
  for (const [index, screen] of screens.entries()) {
    await page.emulateMedia({ colorScheme: index % 2 ? 'dark' : 'light' })
    await page.keyboard.press(`ControlOrMeta+${index + 1}`)
    await expect(page).toHaveTitle(`${screen} – Pagewalk`)
    await expect(page.locator('main .loading')).toHaveCount(0)
    await expect(page.getByRole('alert')).toHaveCount(0)
    await expectAccessible(page)
  }
})

test('the palette runs a command, the theme and the screen outlast a reload, and the sheet lists the keys', async ({
  page,
}) => {
  await runCommand(page, 'dark theme')
  await runCommand(page, 'Go to Model')
  await expect(page).toHaveTitle('Model – Pagewalk')
  await page.reload()
  await expect(page).toHaveTitle('Model – Pagewalk')
  await expect(page.locator('html')).toHaveCSS('color-scheme', 'dark')
  await page.getByRole('button', { name: /^Commands/ }).click()
  await expectAccessible(page)
  await page.keyboard.press('Escape')
  await page.keyboard.press('?')
  await expect(page.getByRole('dialog', { name: 'Keyboard shortcuts' })).toContainText('Go to Handheld')
  await expectAccessible(page)
})

test("another page in the browser cannot use the workbench's socket, even with its token", async ({
  page,
  workbench,
}) => {
  const { host, hash } = new URL(workbench.address)
  const outcome = (visitor) =>
    visitor.evaluate(
      (address) =>
        new Promise((resolve) =>
          Object.assign(new WebSocket(address), { onopen: () => resolve('open'), onerror: () => resolve('refused') }),
        ),
      `ws://${host}/socket/${hash.slice(1)}`,
    )
  const site = await serveRoutes({ '/': '<title>Another page</title>' })
  const other = await page.context().newPage()
  await other.goto(site.url)
  expect([await outcome(page), await outcome(other)]).toEqual(['open', 'refused'])
  await site.close()
})

test('a frozen copy that someone has tampered with still runs no script and makes no request', async ({
  page,
  workbench,
}) => {
  const site = await serveRoutes({})
  const html = `<!doctype html><title>Inert</title><link rel="stylesheet" href="${site.url}/sheet">
    <script>document.title = 'Ran'</script><img src="${site.url}/picture"><iframe src="${site.url}/frame"></iframe>`
  const document = `${hashOf(html)}.html`
  const workspace = await Workspace.open(join(workbench.scratch, 'empty'))
  await workspace.addPage(
    { page: parsePage(html), document, files: new Map([[document, Buffer.from(html)]]) },
    { source: 'shared' },
  )
  const { origin, hash } = new URL(workbench.address)
  const other = await page.context().newPage()
  await other.goto(`${origin}/frozen/${hash.slice(1)}/${document}`)
  expect([await other.title(), site.seen.paths]).toEqual(['Inert', []])
  await site.close()
})
