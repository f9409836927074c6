import { expect, it } from 'vitest'
import { portablePage } from '../../../main/import/portable-page.ts'
import { jsonItems } from '../../../main/sources/json-items.ts'
import { HTML_LIMIT } from '../../../main/sources/limits.ts'

async function read(text, size) {
  async function* chunks() {
    for (let at = 0; at < text.length; at += size) yield Buffer.from(text.slice(at, at + size))
  }
  const items = []
  for await (const item of jsonItems(chunks(), [], { limit: { bytes: 100, of: 'a test' }, unread: ['blocks'] }))
    items.push(item)
  return items
}

it.each([1, 7, 64])('passes over a field of any size that is not read, in chunks of %i', async (size) => {
  const bulk = Array(50).fill({ text: ']}"', blocks: [1] })
  const entry = { name: 'blocks', page: { blocks: [2] }, blocks: bulk, labels: [3] }
  const line = `${JSON.stringify(entry)}\n`
  expect(await read(line + line, size)).toEqual(Array(2).fill({ ...entry, blocks: [] }))
  await expect(read(JSON.stringify({ labels: bulk }), size)).rejects.toThrow('for a test')
})

it('reads a portable copy that its pictures put over the limit for HTML', async () => {
  const picture = Buffer.alloc(HTML_LIMIT.bytes, 7)
  const { html, resource } = portablePage(`<img src="data:image/png;base64,${picture.toString('base64')}">`, '')
  const { type, bytes } = await resource(/src="(.*)"/.exec(html)[1])
  expect([type, picture.equals(bytes)]).toEqual(['image/png', true])
})
