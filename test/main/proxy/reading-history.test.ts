import { expect, test, vi } from 'vitest'
import { addressOf, destinationsOf } from '../../../engine/webs/hpt.ts'
import { ReadingHistory } from '../../../main/proxy/reading-history.ts'
import { headlineLogOf } from '../../../main/webs/headline-log.ts'
import { userWeb } from '../../../main/webs/store.ts'
import { storyUrls, topStoriesTemplate } from '../../support/templates.ts'
import { scratchFolder } from '../../support/workspaces.ts'

test('stories that are opened at once are all saved, in order and in one write', async () => {
  scratchFolder()
  const store = userWeb()
  const hpt = topStoriesTemplate()
  const entry = { title: 'Courier', templates: [hpt] }
  await store.change('edited', ({ web }) => web.entryPoints.push(entry))
  const history = new ReadingHistory(headlineLogOf(store), store)
  const writes = [vi.spyOn(store, 'change'), vi.spyOn(history.log, 'change')]

  const from = addressOf(hpt, destinationsOf(hpt)[0])
  await Promise.all(storyUrls(1).map((url) => history.opened(entry, { url, title: '', from })))

  expect(writes.map(({ mock }) => mock.calls.length)).toEqual([1, 1])
  expect((await store.visits()).map(({ url }) => url)).toEqual(storyUrls(1))
  expect((await history.log.change()).sightings).toMatchObject(storyUrls(1).map((url) => ({ url, read: true })))
})
