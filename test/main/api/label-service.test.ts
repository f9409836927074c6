import { join } from 'node:path'
import { describe, expect, it } from 'vitest'
import { createService } from '../../../main/api/services/label.ts'
import { Tasks } from '../../../main/tasks/tasks.ts'
import { addStory, labelTag, openAs, scratchFolder, spellLabels, storySnapshot } from '../../support/workspaces.ts'

async function setUp() {
  const workspace = await openAs(join(scratchFolder(), 'study'), 'labeller-a')
  const pages = [await addStory(workspace, 'Ferry'), await addStory(workspace, 'Bridge')]
  const elsewhere = await workspace.addPage(storySnapshot('Shop', 'https://shop.example/'), { source: 'shop.html' })
  const service = createService({ workspace, tasks: new Tasks(() => {}) } as never)
  const suggested = async (id) => {
    const advice = await service.advise(id, new Map())
    return advice?.blocks.filter(({ spread, category }) => spread === 'site' && category === 'advertisement').length
  }
  return { workspace, service, pages, elsewhere: elsewhere.record.id, suggested }
}

describe('the label service', () => {
  it('suggests a labeller’s labels on the same site only, to them only, and until they are undone', async () => {
    const { workspace, service, pages, elsewhere, suggested } = await setUp()
    await labelTag(workspace, pages[0], 'form', 'advertisement')
    expect([await suggested(pages[1]), await suggested(elsewhere)]).toEqual([1, 0])
    expect(await spellLabels(workspace, pages[1])).toBe('.......')
    await workspace.prefer({ labeller: 'labeller-b' })
    expect(await suggested(pages[1])).toBe(0)
    await workspace.prefer({ labeller: 'labeller-a' })
    await service.undo()
    expect(await suggested(pages[1])).toBe(0)
  })

  it.each(['preference', 'assignment'])('gives no advice and nobody else’s labels when blind by %s', async (cause) => {
    const { workspace, service, pages } = await setUp()
    await labelTag(workspace, pages[0], 'nav', 'navigation')
    await workspace.prefer({ labeller: 'labeller-b' })
    await labelTag(workspace, pages[0], 'h1', 'content')
    const authors = () =>
      service.history(pages[0]).events.flatMap((event) => (event.type === 'label' ? event.labeller.name : []))
    expect(authors()).toEqual(['labeller-a', 'labeller-b'])
    if (cause === 'preference') await workspace.prefer({ blind: true })
    else await workspace.record([{ type: 'assign', page: pages[0], to: ['labeller-a', 'labeller-b'], blind: true }])
    expect(authors()).toEqual(['labeller-b'])
    expect(await service.advise(pages[0], new Map())).toBeUndefined()
  })

  it('neither offers nor stores accepted labels on a page that is assigned blind, even once it is done', async () => {
    const { workspace, service, pages } = await setUp()
    const { segmented } = await service.contents(pages[0])
    const leaves = new Map(segmented.blocks.at(-1)?.leaves.map((leaf) => [leaf, 'advertisement'] as const))
    const [{ events }] = (await service.searchSite(pages[0], leaves)).matches
    await workspace.record([{ type: 'assign', page: pages[1], to: ['labeller-a', 'labeller-b'], blind: true }])
    await workspace.record([{ type: 'status', page: pages[1], status: 'done' }])
    expect(await service.searchSite(pages[0], leaves)).toMatchObject({ matches: [], searched: 0, blind: 1 })
    expect(await service.record({ id: 'edit', labeller: 'labeller-a', events })).toBe(false)
    expect(await spellLabels(workspace, pages[1])).toBe('.......')
  })

  it('takes back the edit that is named, once, and leaves later ones', async () => {
    const { workspace, service, pages } = await setUp()
    const { id } = await labelTag(workspace, pages[0], 'form', 'form')
    await labelTag(workspace, pages[0], 'h1', 'content')
    for (const edit of [id, id, 'never saved']) await service.revert(edit)
    expect(await spellLabels(workspace, pages[0])).toBe('..c....')
    expect(workspace.history.edits).toHaveLength(3)
  })

  it('previews a correction across the site, with the labels that it would replace', async () => {
    const { workspace, service, pages } = await setUp()
    await labelTag(workspace, pages[1], 'form', 'form')
    const { segmented } = await service.contents(pages[0])
    const leaves = new Map(segmented.blocks.at(-1)?.leaves.map((leaf) => [leaf, 'advertisement'] as const))
    const search = await service.searchSite(pages[0], leaves)
    expect(search).toMatchObject({ searched: 1, matches: [{ record: { id: pages[1] }, blocks: 1, overruled: 1 }] })
    expect(await spellLabels(workspace, pages[1])).toBe('......f')
    await service.record({ id: 'edit', labeller: 'labeller-a', events: search.matches[0].events })
    expect(await spellLabels(workspace, pages[1])).toBe('......a')
    expect((await service.searchSite(pages[0], leaves)).matches).toEqual([])
  })
})
