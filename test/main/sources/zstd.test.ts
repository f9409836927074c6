import { expect, it } from 'vitest'
import { unpackZstd } from '../../../main/sources/zstd.ts'
import { har, harEntry, readAll, warcResponse, writeUnder } from '../../support/archives.ts'
import { scratchFolder } from '../../support/workspaces.ts'

const LIMIT = { bytes: 1000, of: 'one response' }
/** One frame of one stored block, as RFC 8878 lays it out. */
function zstd(text, windowLog = 17) {
  const head = Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0, (windowLog - 10) << 3, 0, 0, 0])
  head.writeUIntLE((text.length << 3) | 1, 6, 3)
  return Buffer.concat([head, Buffer.from(text)])
}
const HTML = '<p>The ferry sails at nine.'

it('reads a page that was recorded in zstd', async () => {
  const entry = harEntry('https://a.example/', 'text/html', '')
  entry.response.headers = [{ name: 'Content-Encoding', value: 'zstd' }]
  entry.response.content = { mimeType: 'text/html', encoding: 'base64', text: zstd(HTML).toString('base64') }
  const warc = warcResponse('https://a.example/', 'text/html', zstd(HTML), { headers: ['Content-Encoding: zstd'] })
  for (const content of [warc, har([entry])])
    expect(await readAll(writeUnder(scratchFolder(), 'archive', content))).toMatchObject([{ saved: { html: HTML } }])
})

it('joins frames', () => {
  expect(`${unpackZstd(Buffer.concat([zstd(HTML), zstd(HTML)]), LIMIT)}`).toBe(HTML + HTML)
})

it.each([
  [zstd('x'.repeat(1001)), /Unpacked, it/],
  [zstd(HTML).subarray(0, 25), /cut short/],
  [Buffer.concat([zstd(HTML), zstd(HTML, 28)]), /window/],
])('refuses what is too large or not whole (%#)', (packed, message) => {
  expect(() => unpackZstd(packed, LIMIT)).toThrow(message)
})
