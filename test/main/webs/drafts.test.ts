import { join } from 'node:path'
import { expect, test } from 'vitest'
import { destinationsOf, elementsOf, nameOf } from '../../../engine/webs/hpt.ts'
import { readHptl } from '../../../engine/webs/hptl/read.ts'
import { writeHptl } from '../../../engine/webs/hptl/write.ts'
import { mergeEdits } from '../../../engine/webs/merge-edits.ts'
import { followRegion } from '../../../engine/webs/record/follow.ts'
import { templatesOf } from '../../../engine/webs/web.ts'
import { applyDraft } from '../../../main/webs/drafts.ts'
import { WebStore } from '../../../main/webs/store.ts'
import { topStories } from '../../support/news-site/stories.ts'
import { browsing, judged, news } from '../../support/templates.ts'
import { scratchFolder } from '../../support/workspaces.ts'

const [STORY] = topStories(1)

async function recorded() {
  const store = new WebStore(join(scratchFolder(), 'web'))
  const visit = (...paths) =>
    store.change('recorded', (records) => {
      const { enter, follow } = browsing((path) => news({}, path), records)
      enter('/')
      for (const path of paths) follow(path)
    })
  const front = async () => templatesOf(await new WebStore(store.folder).read())[0]
  await visit(STORY.path)
  const base = writeHptl(await front())
  return {
    store,
    visit,
    base,
    save: (text) => store.change('edited', ({ web }) => applyDraft(web, 1, { text, base })),
    text: async () => writeHptl(await front()),
    names: async () => destinationsOf(await front()).map(nameOf),
  }
}

test('saving keeps the destinations that were recorded or pinned since the draft began', async () => {
  const { store, visit, base, save, names } = await recorded()
  await visit('/town/')
  const page = news()
  const popular = page.nodes.findIndex(({ attrs }) => attrs.class?.includes('popular'))
  await store.change('followed', ({ web }) =>
    followRegion(web, judged(page), { nodes: [popular] }, '2030-01-01T09:00:00Z'),
  )
  const before = await names()
  expect(before).toHaveLength(3)
  await save(base.replace('name="Top stories"', 'name="Mine"'))
  expect(await names()).toEqual(before.map((name) => name.replace('Top stories', 'Mine')))
})

test("a second window's save keeps the first one's edit", async () => {
  const { base, save, text } = await recorded()
  const edits = [
    (xml) => xml.replace('name="Top stories"', 'name="Mine"'),
    (xml) => xml.replace('title="', 'title="My '),
  ]
  for (const edit of edits) await save(edit(base))
  expect(await text()).toBe(edits[0](edits[1](base)))
})

test('what is deleted stays deleted at later visits, until the person follows it', async () => {
  const { visit, base, save, text, names } = await recorded()
  const draft = base.replace(/<FOOTER[\s\S]*<\/FOOTER>/, '').replace(/<NAV[\s\S]*?<\/NAV>/, '')
  await save(draft)
  const tags = (xml) => xml.match(/<[A-Z]+/g)
  for (const _ of [1, 2]) await visit(STORY.path)
  expect(tags(await text())).toEqual(tags(draft))
  await visit('/town/')
  expect(await names()).toContain('Town')
  expect(await text()).not.toContain('<FOOTER')
})

test("a window drops its own draft, and not another's", async () => {
  const { history } = (await recorded()).store
  await history.setDraft(1, 'first', 'older')
  await history.setDraft(1, 'second', 'newer')
  await history.dropDraft(1, 'first')
  expect(await history.draft(1)).toEqual({ text: 'second', base: 'newer' })
  await history.dropDraft(1, 'second')
  expect(await history.draft(1)).toBeUndefined()
})

/** `2(3 4!)` is a region with two texts, the second a destination. A letter after an id is its text. */
function template(short) {
  const body = short.replace(/(\d+)\(|(\d+)([a-z]?)(!?)|\)/g, (_, region, id, text, chosen) => {
    if (region) return `<DIV id="${region}">`
    return id ? `<STATIC id="${id}" text="${text}" ${chosen && 'isDestination="true"'}/>` : '</DIV>'
  })
  return readHptl(`<HPT id="1"><BODY id="1">${body}</BODY></HPT>`, 'test')
}
const shape = ({ root }) =>
  elementsOf(root).map(({ id, text, isDestination, children }) => [id, text, isDestination, children?.length])

test.each([
  ['both add under one id', '2(3 4 6a) 5', '2(3 4) 5 6b', '2(3 4 7a) 5 6b'],
  ['both add the same', '2(3 4 6a) 5', '2(3 4 6a) 5', '2(3 4 6a) 5'],
  ['a move meets an edit', '2(3) 5 4', '2(3 4a) 5', '2(3) 5 4a'],
  ['a new order meets an addition', '2(4 3) 5', '2(3 4) 5 6', '2(4 3) 5 6'],
  ['an edit meets a removal', '2(3 4!) 5', '5', '2(4!) 5'],
  ['a deletion meets a new destination', '5', '2(3 4! 6) 5', '2(4!) 5'],
  ['a deletion meets a mere change', '5', '2(3a 4 6) 5', '5'],
  ['both change one value', '2(3a 4) 5', '2(3b 4) 5b', '2(3a 4) 5b'],
])('the merge when %s', (_, draft, current, merged) => {
  expect(shape(mergeEdits(...['2(3 4) 5', draft, current].map(template)))).toEqual(shape(template(merged)))
})
