import { expect, test } from 'vitest'
import { parseCookies } from '../../../main/fetch/cookie-file.ts'
import { afterResponse, cookieHeader } from '../../../main/fetch/cookies.ts'

const LINE = '#HttpOnly_.example.org\tTRUE\t/\tTRUE\t4102444800\tid\tabc'
const COOKIE = { name: 'id', value: 'abc', domain: '.example.org', path: '/', secure: true, httpOnly: true }

test.each([
  ['cookies.txt', `# Netscape HTTP Cookie File\r\n\r\n${LINE}\r\n`],
  ['cookies.txt with spaces', LINE.replaceAll('\t', '   ')],
  [
    'an extension’s export',
    JSON.stringify([{ ...COOKIE, hostOnly: false, expirationDate: 4102444800, sameSite: null }]),
  ],
  ['Playwright’s state', JSON.stringify({ cookies: [{ ...COOKIE, expires: 4102444800 }], origins: [] })],
  ['milliseconds', JSON.stringify([{ ...COOKIE, expiry: 4102444800000 }])],
])('reads %s', (_name, text) => {
  expect(parseCookies(text)).toEqual([{ ...COOKIE, expires: 4102444800 }])
})

test.each([
  ['', /no cookie/],
  [LINE.replace('4102444800', '4.102.444.800'), /Line 1 has an expiry/],
  ['id=secret', /^Line 1 is not a cookie(?!.*secret)/],
  ['[{"name":"id","value":"secret"', /cut short/],
  ['[{"name":"id","value":"secret"}]', /Cookie 1 has no usable “domain”/],
  [JSON.stringify([{ ...COOKIE, value: 'a\r\nHost: b' }]), /no cookie may have/],
  [LINE.replace('4102444800', '1000'), /expired/],
])('refuses %j', (text, message) => {
  expect(() => parseCookies(text)).toThrow(message)
})

test('a cookie goes only where its domain, path and scheme allow', async () => {
  const cookies = [COOKIE, { ...COOKIE, name: 'own', domain: 'example.org', path: '/club', secure: false }]
  const sent = (url) => cookieHeader(cookies, url)
  expect(await sent('https://example.org/club/a')).toBe('own=abc; id=abc')
  expect(await sent('https://www.example.org/club')).toBe('id=abc')
  expect(await sent('http://example.org/')).toBeUndefined()
  expect(await sent('https://notexample.org/')).toBeUndefined()
})

test('a site renews and ends its own cookies, and sets no other’s', async () => {
  const after = (line) => afterResponse([COOKIE], 'https://example.org/', [line])
  expect(await after('id=new; Domain=example.org; Path=/')).toMatchObject([{ value: 'new', domain: '.example.org' }])
  expect(await after('id=; Domain=example.org; Path=/; Max-Age=0')).toEqual([])
  expect(await after('id=new; Domain=example.net')).toEqual([COOKIE])
})
