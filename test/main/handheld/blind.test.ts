import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { PreviewPages } from '../../../main/preview/pages.ts'
import { WindowLibrary } from '../../../main/preview/window-proxy.ts'
import { serveNewsSite } from '../../support/news-site/server.ts'
import { addStory, openAs, scratchFolder, storySnapshot } from '../../support/workspaces.ts'

test('a page that is labelled blind has no reduced page, even by its address', async () => {
  const workspace = await openAs(join(scratchFolder(), 'work'), 'labeller-a')
  const pageId = await addStory(workspace, 'Ferry')
  await workspace.record([{ type: 'assign', page: pageId, to: ['labeller-a', 'labeller-b'], blind: true }])
  const snapshot = async ({ address }) => storySnapshot('Ferry', address)
  const pages = new PreviewPages({ workspace, capturer: () => ({ snapshot }) })

  await expect(pages.categorised({ pageId })).rejects.toThrow('blind')
  await expect(pages.categorised({ url: 'https://news.example/Ferry' })).rejects.toThrow('blind')
  expect((await pages.categorised({ url: 'https://news.example/other' })).roles).toContain('content')
})

test('the personal web gives out no kept copy of a page that has become blind', async () => {
  const workspace = await openAs(join(scratchFolder(), 'work'), 'labeller-a')
  const news = await serveNewsSite()
  onTestFinished(() => news.close())
  vi.spyOn(console, 'error').mockImplementation(() => {})
  const browser = { checkAddress() {}, openTab: () => Promise.reject(new Error('No browser.')) }
  const library = new WindowLibrary({ workspace, browser: () => browser })
  const read = () => library.page(news.url, [new URL(news.url).host])
  const { url } = (await read()).segmented.page
  const { record } = await workspace.addPage(storySnapshot('Front', url), { source: url })
  await workspace.record([{ type: 'assign', page: record.id, to: ['labeller-a', 'labeller-b'], blind: true }])
  await expect(read()).rejects.toThrow('blind')
})
