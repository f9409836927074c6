import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { _electron, expect, test } from '@playwright/test'
import { isRoot } from '../../main/hosts/chromium/browser.ts'
import { hasDisplay } from '../../main/hosts/display.ts'
import { electronBinary } from '../../main/hosts/electron/binary.ts'
import { packageRoot } from '../../main/paths.ts'
import { serveNewsSite } from '../support/news-site/server.ts'
import { goTo, LAUNCH_OPTIONS, rankedPageShown } from '../support/workbench.ts'

const executablePath = electronBinary()

test('Electron opens on a ranked sample, has menus, draws hidden tabs, and captures from its own view', async () => {
  test.skip(
    process.env.PAGEWALK_HOST !== 'electron' && !(executablePath && hasDisplay()),
    "Electron's binary or a display is missing.",
  )
  expect(executablePath).toBeDefined()
  const home = mkdtempSync(join(tmpdir(), 'pagewalk-test-'))
  const site = await serveNewsSite()
  const app = await _electron.launch({
    executablePath,
    // Playwright would turn it off.
    chromiumSandbox: !isRoot(),
    args: [packageRoot, ...LAUNCH_OPTIONS.args],
    env: { ...process.env, PAGEWALK_HOME: home },
  })
  try {
    // Hidden tabs are windows too.
    const workbench = () => app.windows().find((window) => window.url().startsWith('pagewalk://app/'))
    await expect.poll(workbench).toBeDefined()
    const page = workbench()
    await rankedPageShown(page)
    expect(await page.evaluate(() => typeof require)).toBe('undefined')
    await expect
      .poll(() => app.evaluate(({ Menu }) => Menu.getApplicationMenu()?.items.map(({ label }) => label)))
      .toContain('Go')

    // A pane's costs come with its screenshot.
    await goTo(page, 'Handheld')
    await expect(page.getByRole('table', { name: 'Palm VII' }).getByRole('row', { name: 'Bytes' })).toContainText('%')

    await goTo(page, 'Browse')
    await page.getByLabel('Address').fill(site.url)
    await page.keyboard.press('Enter')
    const window = await app.browserWindow(page)
    const shownViews = () =>
      window.evaluate(({ contentView, webContents }) =>
        contentView.children
          .filter((view) => view.webContents && view.webContents !== webContents && view.getVisible())
          .map((view) => view.webContents.getURL()),
      )
    await expect.poll(shownViews).toEqual([new URL(site.url).href])
    await page.getByRole('button', { name: 'Capture' }).click()
    await page.getByRole('button', { name: 'Label it' }).click()
    await rankedPageShown(page)
    await expect.poll(shownViews).toEqual([])
  } finally {
    await app.close()
    await site.close()
    rmSync(home, { recursive: true, force: true, maxRetries: 5 })
  }
})
