import { expect, it, onTestFinished } from 'vitest'
import { segmentPage } from '../../../engine/segment/segment.ts'
import { Library } from '../../../main/proxy/library.ts'
import { serveRoutes, useBrowser } from '../../support/browser.ts'

const { browser } = useBrowser()

async function fetched(content) {
  const site = await serveRoutes({ '/': ['text/html', Buffer.from(content, 'latin1')] })
  onTestFinished(site.close)
  const library = new Library({ browser, categorise: async (page) => ({ segmented: segmentPage(page) }) })
  return library.page(`${site.url}/`, [`127.0.0.1:${site.port}`])
}

it.each([
  ['<p>One moment<script>location.replace("/missing")</script>', /status 404/],
  ['%PDF-1.4\n%\xe2\xe3\n', /application\/pdf/],
  ['<div></div>', /is empty/],
])('serves no copy of %j', async (content, message) => {
  await expect(fetched(content)).rejects.toThrow(message)
})

it('leaves an undeclared encoding to the browser', async () => {
  const text = 'Die Fähre über den Fluß fährt täglich früh, außer bei Sturmböen. Für Fahrräder gibt es Plätze.'
  expect((await fetched(`<p>${text}`)).segmented.blocks).toMatchObject([{ text }])
})
