import { join } from 'node:path'
import { expect, test } from 'vitest'
import { loadRanker } from '../../../main/ranking/ranker.ts'
import { SiteChecker } from '../../../main/webs/site-checker.ts'
import { WebStore } from '../../../main/webs/store.ts'
import { news, topStoriesTemplate } from '../../support/templates.ts'
import { scratchFolder } from '../../support/workspaces.ts'

test('a check tells of each page as it comes, and keeps that when it is cancelled at a site that hangs', async () => {
  const store = new WebStore(join(scratchFolder(), 'web'))
  await store.change('followed', ({ web }) => {
    web.entryPoints = ['well', 'down', 'hangs'].map((title, at) => ({
      title,
      templates: [{ ...topStoriesTemplate(), id: at + 1, url: `http://127.0.0.1:1/${title}` }],
    }))
  })
  const controller = new AbortController()
  async function load(address) {
    if (address.endsWith('well')) return news({ day: 2 })
    if (address.endsWith('down')) throw new Error('No answer.')
    controller.abort()
    return new Promise<never>(() => {})
  }
  const told = []
  const onChange = ({ statuses, errors }) => told.push([...Object.values(statuses), ...Object.values(errors)])
  const checker = new SiteChecker({ store, load, ranker: () => loadRanker({}), onChange })
  await expect(checker.check({ signal: controller.signal, report() {} })).rejects.toThrow('aborted')
  expect(told).toEqual([[], ['matched'], ['matched', 'No answer.']])
  expect(checker.found.errors).toEqual({ 2: 'No answer.' })
})
