import { gzipSync } from 'node:zlib'
import { describe, expect, it } from 'vitest'
import { savedResource } from '../../../main/browser/load-saved.ts'
import {
  binaryPlist,
  gzipEach,
  har,
  harEntry,
  mhtml,
  readAll,
  resourceText,
  warcResponse,
  webResource,
  writeUnder,
} from '../../support/archives.ts'
import { scratchFolder } from '../../support/workspaces.ts'

const SITE = 'https://a.example/'
const read = async (name, content, options?) => readAll(writeUnder(scratchFolder(), name, content), options)

const CONTAINERS = {
  'page.html': (body) => body,
  'page.mhtml': (body) => mhtml([{ type: 'text/html', body, location: SITE }]),
  'page.webarchive': (body) => binaryPlist({ WebMainResource: webResource(SITE, 'text/html', body) }),
  'crawl.warc': (body) => warcResponse(SITE, 'text/html', body),
  'visit.har': (body) => har([harEntry(SITE, 'text/html', body.toString('base64'), { encoding: 'base64' })]),
}

describe.each(Object.entries(CONTAINERS))('in %s', (name, wrap) => {
  it.each(['%PDF-1.4\n<a>', '\r\n%PDF-1.7\n<b>', '\x89PNG\r\n\x1a\n\0\0<a>'])('%j is no page', async (start) => {
    const [page] = await read(name, wrap(Buffer.from(start, 'latin1')))
    expect(page.error).toMatch(/not a web page/)
  })

  it.each([
    ['latin1', '46e4687265', 'Fähre'],
    ['Shift_JIS', '93fa967b', '日本'],
    ['gbk', 'd6d0cec4', '中文'],
  ])('undeclared %s fails until it is stated', async (encoding, hex, text) => {
    const content = wrap(Buffer.concat([Buffer.from('<p>'), Buffer.from(hex, 'hex')]))
    expect((await read(name, content))[0].error).toMatch(/declares no encoding.*--encoding/)
    expect((await read(name, content, { encoding }))[0].saved.html).toBe(`<p>${text}`)
  })

  it('a stated encoding leaves UTF-8 and declared pages alone', async () => {
    for (const body of [Buffer.from('<p>Fähre'), Buffer.from('<meta charset=latin1><p>Fähre', 'latin1')]) {
      expect((await read(name, wrap(body), { encoding: 'gbk' }))[0].saved.html).toContain('Fähre')
    }
  })
})

it('refuses an encoding that does not exist', async () => {
  await expect(read('page.html', '<p>Ferry', { encoding: 'klingon' })).rejects.toThrow('not a known encoding')
})

it('reads a style sheet in the encoding of its page', async () => {
  const sheet = { type: 'text/css', body: Buffer.from('/* Fähre */', 'latin1'), location: `${SITE}a.css` }
  const [{ saved }] = await read('a.mhtml', mhtml([{ type: 'text/html; charset=latin1', body: '<p>' }, sheet]))
  expect(Buffer.from((await savedResource(saved, sheet.location, true)).bytes).toString()).toBe('/* Fähre */')
})

it('refuses MHTML wherever it is cut', async () => {
  const whole = mhtml([
    { type: 'text/html', body: '<html><p>Ferry</html>' },
    { type: 'text/css', body: 'p{color:teal}' },
  ])
  for (let end = whole.indexOf('<html>'); end < whole.trimEnd().length; end++) {
    expect((await read('a.mhtml', whole.slice(0, end)))[0].error, `at ${end}`).toMatch(/cut short/)
  }
})

describe('a WARC record that holds a part', () => {
  const body = `<p>${'Ferry times. '.repeat(20)}`
  const PARTS = [
    ['truncated', body, { fields: { 'WARC-Truncated': 'length' } }, /WARC-Truncated: length/],
    ['a segment', body, { fields: { 'WARC-Segment-Number': 1 } }, /segments/],
    ['shorter than announced', body, { headers: ['Content-Length: 9000'] }, /cut short/],
    ['cut in a chunk', `fff\r\n${body}`, { headers: ['Transfer-Encoding: chunked'] }, /cut short/],
    ['cut in its gzip', gzipSync(body).subarray(0, 25), { headers: ['Content-Encoding: gzip'] }, /cut short/],
  ]

  it.each(PARTS)('fails its page alone when %s', async (_, content, options, message) => {
    const records = [warcResponse(SITE, 'text/html', content, options), warcResponse(`${SITE}b`, 'text/html', body)]
    expect(await read('a.warc', Buffer.concat(records))).toMatchObject([
      { error: expect.stringMatching(message) },
      { saved: { html: body } },
    ])
  })

  it.each(PARTS)('is no style sheet and no picture when %s', async (_, content, options, message) => {
    const records = [
      warcResponse(SITE, 'text/html', body),
      warcResponse(`${SITE}a.css`, 'text/css', content, options),
      warcResponse(`${SITE}a.png`, 'image/png', content, options),
    ]
    for (const archive of [gzipEach(records), gzipSync(Buffer.concat(records))]) {
      const [page] = await read('a.warc.gz', archive)
      await expect(resourceText(page, 'a.css')).rejects.toThrow(message)
      expect(await resourceText(page, 'a.png')).toBeUndefined()
    }
  })
})

it('names the lists of addresses in a folder, and visits none', async () => {
  const folder = scratchFolder()
  const page = writeUnder(folder, 'page.html', '<p>Ferry')
  const lists = ['links', 'list.txt', 'table.csv'].map((name) => writeUnder(folder, name, `${SITE}\n${SITE}b\n`))
  writeUnder(folder, 'notes.txt', 'Some notes\nof mine\n')
  const named = []
  expect(await readAll(folder, { notify: (source) => named.push(source) })).toMatchObject([{ source: page }])
  expect(named).toEqual(lists)
})
