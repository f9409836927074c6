import { expect, test } from 'vitest'
import { isUnloaded } from '../../../engine/clean-html/pictures.ts'
import { toHtml } from '../../../engine/clean-html/serialise.ts'
import { contentPictures, reducePage } from '../../../engine/handheld/reduce.ts'
import { parsePage } from '../../../engine/page/parse.ts'
import { segmentPage } from '../../../engine/segment/segment.ts'

test('a placeholder is neither sent nor described, unless it tells of the picture that it stands for', () => {
  const html = `<div><img src="/grey-placeholder.png" aria-label="image unavailable"><img src="/ferry.jpg" alt="Ferry"></div>
    <div><img src="/blank.gif" alt="The quay"></div><div><img src="/blank.gif" data-src="/boat.jpg"></div>`
  const segmented = segmentPage(parsePage(html, 'https://site.example/'))
  const roles = segmented.blocks.map(() => 'content')
  const sent = contentPictures(segmented, roles).map((node) => segmented.page.nodes[node].attrs)
  expect(sent.map((attrs) => attrs['data-src'] ?? attrs.src)).toEqual(['/ferry.jpg', '/boat.jpg'])
  const written = toHtml(reducePage(segmented, roles).body)
  expect(written).toContain('[The quay]')
  expect(written).not.toContain('unavailable')
})

test('a picture whose sources are all put off still shows its placeholder', () => {
  const unloaded = (name) => {
    const page = parsePage(
      `<picture><source ${name}="/a.jpg"><img src="/blank.gif"></picture>`,
      'https://site.example/',
    )
    return isUnloaded(
      page,
      page.nodes.findIndex(({ tag }) => tag === 'img'),
    )
  }
  expect([unloaded('data-srcset'), unloaded('srcset')]).toEqual([true, false])
})
