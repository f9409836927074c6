import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, it } from 'vitest'
import { extractPage } from '../../../engine/extract/extract.ts'
import { blockAnswers } from '../../../engine/methods/block-answers.ts'
import { rankRoles } from '../../../engine/methods/roles.ts'
import { parsePage } from '../../../engine/page/parse.ts'
import { leavesOf } from '../../../engine/page/tree.ts'
import { LEFT_OUT, NONE } from '../../../engine/scheme/categories.ts'
import { PAPER_SCHEME } from '../../../engine/scheme/paper-scheme.ts'
import { checkScheme } from '../../../engine/scheme/scheme-file.ts'
import { segmentPage } from '../../../engine/segment/segment.ts'
import { loadRanker } from '../../../main/ranking/ranker.ts'
import { train } from '../../../main/training/jobs.ts'
import { articleHtml, parseSaved, siteUrl, writeGoldSites } from '../../support/labelled-sites.ts'
import { scratchFolder } from '../../support/workspaces.ts'

const page = parsePage(articleHtml(7, '<p>Tickets for the whole season cost <b>£12</b> at the gate.</p>'), siteUrl(7))
const segmented = segmentPage(page)
const blockWith = (words) => segmented.blocks.findIndex(({ text }) => text.includes(words))
const [STORY, TICKETS, BOOTS, RELATED, MENU] = ['season 2 ', '£12', 'Boots', 'repairs', 'Section 1'].map(blockWith)

const five = PAPER_SCHEME.categories
const schemeWith = (categories, sparse = false) => checkScheme({ sparse, categories }, 'scheme')
const renamed = schemeWith(five.map((own) => ({ ...own, name: `${own.name} 2` })))
const merged = schemeWith(
  five
    .filter(({ id }) => id !== 'related')
    .map((own) => (own.id === 'navigation' ? { ...own, merged: ['related'] } : own)),
)
const withComments = schemeWith([...five, { name: 'comments' }])
const prices = schemeWith([{ name: 'price' }], true)
const bodies = schemeWith([{ name: 'body', role: 'content' }], true)
const sponsors = schemeWith([{ name: 'sponsor', role: 'advertisement' }], true)

/** `labels` gives a category to the first leaf that holds some words. */
async function ranked(choice, labels = {}) {
  const ranker = await loadRanker(choice)
  const leafWith = (words) => leavesOf(page, 0).find((leaf) => page.nodes[leaf].text.includes(words))
  const onLeaves = new Map(Object.entries(labels).map(([words, category]) => [leafWith(words), { category }]))
  return rankRoles(segmented, ranker, blockAnswers(segmented, ranker, onLeaves))
}

const textBy = async (choice) => extractPage(page, await loadRanker(choice)).text

describe('before a model is trained', () => {
  const schemes = {
    renamed,
    merged,
    withComments,
    prices,
    bodies,
    sponsors,
    'content retired': schemeWith(five.slice(1)),
    'own alone': schemeWith([{ name: 'body', role: 'content' }, { name: 'rest' }]),
  }
  it.each(Object.keys(schemes))('%s has the shipped roles and main text under every method', async (name) => {
    for (const method of ['learned', 'paper', 'tree']) {
      const [own, shipped] = await Promise.all([ranked({ method, scheme: schemes[name] }), ranked({ method })])
      const blocks = method === 'paper' && name === 'merged' ? [STORY] : [STORY, RELATED, MENU]
      expect(
        blocks.map((block) => own.roles[block]),
        method,
      ).toEqual(blocks.map((block) => shipped.roles[block]))
    }
    expect(await textBy({ scheme: schemes[name] })).toBe(await textBy({}))
  })
})

describe('a label', () => {
  it('gives the role of its category, whatever that is called or merged with', async () => {
    const { roles, labelled } = await ranked({ scheme: renamed }, { 'season 2 ': 'advertisement 2' })
    expect([roles[STORY], [...labelled]]).toEqual(['advertisement', [STORY]])
    expect((await ranked({ scheme: merged }, { repairs: 'navigation' })).roles[RELATED]).toBe('navigation')
  })

  it.each(['learned', 'paper'])('without a role is not the main text under %s', async (method) => {
    const { roles, labelled } = await ranked({ scheme: withComments, method }, { 'season 2 ': 'comments' })
    expect(roles[STORY]).not.toBe('content')
    expect(labelled).toContain(STORY)
  })

  it('changes nothing if it leaves a block out, or if the scheme has no roles', async () => {
    const shipped = await ranked({})
    expect(await ranked({}, { 'season 2 ': LEFT_OUT })).toEqual(shipped)
    expect((await ranked({ scheme: prices }, { '£12': 'price', 'season 2 ': NONE })).roles).toEqual(shipped.roles)
  })

  it('on one leaf decides its block, and leaves the rest to the shipped model', async () => {
    const { roles } = await ranked({ scheme: sponsors }, { '£12': 'sponsor', 'season 2 ': NONE })
    expect([roles[TICKETS], roles[STORY]]).toEqual(['advertisement', 'content'])
  })

  it('of main text outweighs the rest of its block, and none says that a block is not that', async () => {
    const { roles } = await ranked({ scheme: bodies }, { '£12': 'body', Tickets: NONE, 'season 2 ': NONE })
    expect([roles[TICKETS], roles[STORY], roles[blockWith('season 9 ')]]).toEqual(['content', 'navigation', 'content'])
  })
})

describe('a trained model', () => {
  async function trained(scheme, relabel) {
    const folder = scratchFolder()
    const gold = writeGoldSites(join(folder, 'gold'), 4, relabel)
    writeFileSync(join(gold, 'scheme.json'), JSON.stringify(scheme))
    const out = join(folder, 'model.json')
    await train({ folders: [gold], out }, parseSaved, () => {})
    return out
  }
  const quotesAs = (name) => (label) => (label === 'advertisement' ? name : undefined)

  it('of a sparse scheme says what the main text is, where it finds any', async () => {
    const model = await trained(bodies, quotesAs('body'))
    const text = await textBy({ model })
    expect(text).toContain('Boots')
    expect(text).not.toContain('brewery')
    const plain = parsePage(articleHtml(7).replace(/<blockquote.*<\/blockquote>/, ''), siteUrl(7))
    expect(extractPage(plain, await loadRanker({ model })).text).toContain('brewery')
  })

  it('of a sparse scheme adds its advertisements to the shipped roles', async () => {
    const model = await trained(sponsors, quotesAs('sponsor'))
    const { roles } = await ranked({ model })
    expect([roles[BOOTS], roles[STORY], roles[RELATED]]).toEqual(['advertisement', 'content', 'related'])
    expect(await textBy({ model })).not.toContain('Boots')
    expect((await ranked({ model, scheme: PAPER_SCHEME })).roles).toEqual((await ranked({})).roles)
  })
})
