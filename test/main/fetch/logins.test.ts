import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { Capturer } from '../../../main/browser/capturer.ts'
import { loggedIn } from '../../../main/browser/logged-in.ts'
import { loginPlaces, reachFromPage, userLogins } from '../../../main/fetch/logins.ts'
import { openChromium } from '../../../main/hosts/chromium/browser.ts'
import { jsonLines, runCli } from '../../support/cli.ts'
import { SESSION, serveMembersSite } from '../../support/members-site.ts'
import { startNewsProxy } from '../../support/proxy.ts'
import { scratchFolder } from '../../support/workspaces.ts'

const COOKIE = { name: 'id', value: SESSION, domain: '127.0.0.1', path: '/', secure: false, httpOnly: true }

async function membersSite() {
  const site = await serveMembersSite()
  onTestFinished(site.close)
  return site
}

test('only the owner’s web is logged in, by its own choice and until that is forgotten', async () => {
  const [{ sites, folder }, site] = [await startNewsProxy(), await membersSite()]
  const address = `${site.url}/minutes`
  const ownTitle = async () => {
    sites.lookAgain()
    const reach = (await sites.own()).options.reachOf({ templates: [{ url: address }] })
    return (await sites.library.page(address, reach)).segmented.page.title
  }
  await userLogins.browse.keep('127.0.0.1', [COOKIE])
  await expect(ownTitle()).rejects.toThrow(/log-in form/)
  await userLogins.web.keep('127.0.0.1', [COOKIE, { ...COOKIE, domain: 'example.org' }])
  expect(await ownTitle()).toBe('Minutes')
  await expect(sites.library.page(address, [new URL(address).host])).rejects.toThrow(/log-in form/)
  const file = join(folder, 'home', 'logins', 'web.json')
  expect(readFileSync(file, 'utf8')).not.toContain('example.org')
  if (process.platform !== 'win32') expect(statSync(file).mode & 0o777).toBe(0o600)
  await userLogins.web.forget('127.0.0.1')
  await expect(ownTitle()).rejects.toThrow(/log-in form/)
})

test('a page’s requests have no log-in but that of its own site', () => {
  const [own, other] = loginPlaces(['example.org', 'example.net'].map((site) => ({ site, since: '2026' })))
  expect(reachFromPage(['wiki.lan:80', own, other], 'https://www.example.org/a')).toEqual(['wiki.lan:80', own])
})

test('import reports walls, passes them with --cookies, and stores no cookie', async () => {
  const [folder, site] = [scratchFolder(), await membersSite()]
  const pages = ['minutes', 'accounts', 'login'].map((name) => `${site.url}/${name}`)
  const args = ['import', ...pages, '--into', join(folder, 'study'), '--delay', '0', '--json']
  const walled = await runCli(...args)
  expect(walled.stderr.match(/log-in form/g)).toHaveLength(2)
  expect(jsonLines(walled.stdout)[0]).toMatchObject({ added: 1, counts: { failed: 2 } })

  const file = join(folder, 'cookies.txt')
  writeFileSync(file, `127.0.0.1\tFALSE\t/\tFALSE\t0\tid\t${SESSION}\n`)
  expect(jsonLines((await runCli(...args, '--cookies', file)).stdout)[0]).toMatchObject({
    added: 2,
    counts: { failed: 0, duplicate: 0 },
  })
  const written = readdirSync(folder, { recursive: true }).map((name) => join(folder, name))
  expect(written.filter((path) => statSync(path).isFile() && readFileSync(path).includes(SESSION))).toEqual([file])
}, 60_000)

test('the personal web’s checks share no cookie with Browse', async () => {
  scratchFolder()
  const [site, browser] = [await membersSite(), openChromium()]
  onTestFinished(() => browser.close())
  const visit = (...how) =>
    new Capturer(loggedIn(browser, ...how)).page({ address: `${site.url}/minutes`, fresh: true })
  await userLogins.browse.keep('127.0.0.1', [COOKIE])
  expect((await visit(userLogins.browse)).title).toBe('Minutes')
  await expect(visit(userLogins.web, 'personal')).rejects.toThrow(/log-in form/)
  await userLogins.web.keep('127.0.0.1', [COOKIE])
  expect((await visit(userLogins.web, 'personal')).title).toBe('Minutes')
  await userLogins.web.forget('127.0.0.1')
  await expect(visit(userLogins.web, 'personal')).rejects.toThrow(/log-in form/)
}, 60_000)
