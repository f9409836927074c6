import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { anchorFinder, anchorOf, coverOf } from '../../../engine/labels/anchors.ts'
import { assignEvents } from '../../../engine/labels/assign.ts'
import { History } from '../../../engine/labels/history.ts'
import { acceptEvents, labelEvents } from '../../../engine/labels/label-events.ts'
import { flagsOf, hiddenNodes, statusOf } from '../../../engine/labels/page-state.ts'
import { blockLabels, leafLabels } from '../../../engine/labels/resolve.ts'
import { truthOf } from '../../../engine/labels/truth.ts'
import { parsePage } from '../../../engine/page/parse.ts'
import { ancestorsOf, contains, leavesOf } from '../../../engine/page/tree.ts'
import { CATEGORIES } from '../../../engine/scheme/paper-scheme.ts'
import { segmentPage } from '../../../engine/segment/segment.ts'
import { spell, storySnapshot } from '../../support/workspaces.ts'

const { page } = storySnapshot()
const nodeOf = (tag) => page.nodes.findIndex((node) => node.tag === tag)
const label = (tag, category) => labelEvents('p', page, [nodeOf(tag)], category)
const seeded = { seed: 4, numRuns: 200 }

/** Each step is a labeller's name and events. The edits' ids are their places. */
function edits(...steps) {
  return steps.map(([name, events], at) => ({
    id: `${at}`,
    time: new Date(1000 * at).toISOString(),
    labeller: { name, kind: name === 'model' ? 'model' : 'person' },
    events,
  }))
}

const eventsOf = (...steps) => new History(edits(...steps)).eventsOn('p')

describe('resolving', () => {
  it('gives each leaf its nearest labelled ancestor, where a label replaces earlier ones under it', () => {
    const step = fc.tuple(fc.nat(page.nodes.length - 1), fc.constantFrom(...CATEGORIES, null))
    fc.assert(
      fc.property(fc.array(step), (steps) => {
        const standing = new Map()
        for (const [node, category] of steps) {
          for (const other of standing.keys()) if (contains(page, node, other)) standing.delete(other)
          standing.set(node, category)
        }
        const events = eventsOf(...steps.map(([node, category]) => ['a', labelEvents('p', page, [node], category)]))
        const labels = leafLabels(page, events, 'a')
        for (const leaf of leavesOf(page, 0)) {
          const nearest = [leaf, ...ancestorsOf(page, leaf)].find((node) => standing.has(node))
          expect(labels.get(leaf)?.category).toBe(standing.get(nearest) ?? undefined)
        }
      }),
      seeded,
    )
  })

  it('keeps labels under any segmenter', () => {
    const labels = leafLabels(page, eventsOf(['a', label('main', 'content')], ['a', label('b', 'related')]), 'a')
    const categories = (groups) =>
      blockLabels({ page, blocks: groups.map((leaves) => ({ leaves })) }, labels).map((found) => found?.category)
    const paragraph = leavesOf(page, nodeOf('p'))
    expect(categories(paragraph.map((leaf) => [leaf]))).toEqual(['content', 'related', 'content'])
    expect(categories([paragraph, leavesOf(page, nodeOf('nav'))])).toEqual(['content', undefined])
  })

  it('accepts the rest without touching what was given', () => {
    const segmented = segmentPage(page)
    const given = ['a', label('b', 'related')]
    const predictions = segmented.blocks.map(() => 'content')
    const accepted = acceptEvents('p', segmented, predictions, leafLabels(page, eventsOf(given), 'a'), 'paper')
    const labels = leafLabels(page, eventsOf(given, ['a', accepted]), 'a')
    expect(spell(page, labels)).toBe('ccccrcc')
    expect([...labels.values()].map(({ origin }) => origin[0]).join('')).toBe('aaaagaa')
  })
})

describe('truth', () => {
  const steps = [
    ['a', label('main', 'content')],
    ['b', label('h1', 'related')],
    ['model', label('body', 'form')],
  ]

  it('leaves out disputes and models', () => {
    expect(spell(page, truthOf(page, eventsOf(...steps)))).toBe('...ccc.')
  })

  it('lets a model fill gaps if asked, but not decide a dispute', () => {
    expect(spell(page, truthOf(page, eventsOf(...steps), { models: true }))).toBe('ff.cccf')
  })

  it('puts gold first, and keeps the originals', () => {
    const settle = { type: 'settle', page: 'p', anchor: anchorOf(page, nodeOf('h1')), category: 'navigation' }
    const events = eventsOf(...steps, ['a', [settle]])
    const spelt = [undefined, 'a', 'b'].map((labeller) => spell(page, truthOf(page, events, { labeller })))
    expect(spelt).toEqual(['..nccc.', '..cccc.', '..r....'])
  })
})

describe('history', () => {
  const log = edits(
    ['a', label('main', 'content')],
    ['a', label('nav', 'navigation')],
    ['b', label('h1', 'related')],
    ['a', [{ type: 'undo', edit: '1' }]],
    ['a', [{ type: 'undo', edit: '0' }]],
    ['a', [{ type: 'redo', edit: '0' }]],
    ['a', [{ type: 'rename', to: 'c' }]],
  )

  it('is the same in whatever order and however often its edits arrive', () => {
    fc.assert(
      fc.property(fc.shuffledSubarray([...log, ...log], { minLength: 2 * log.length }), (shuffled) => {
        const history = new History()
        for (const edit of shuffled) history.add([edit])
        expect(spell(page, leafLabels(page, history.eventsOn('p'), 'c'))).toBe('..cccc.')
        expect([history.toUndo('c').id, history.toRedo('c').id, history.toUndo('b').id]).toEqual(['0', '1', '2'])
        expect(history.labellers().map(({ name }) => name)).toEqual(['b', 'c'])
      }),
      seeded,
    )
  })

  it('puts a new edit after the last one when the clock was set back', () => {
    expect(new History(log).timeFor('c', label('p', 'form'), 0) > log.at(-1).time).toBe(true)
  })

  it('keeps status, flags and hidden banners for each labeller', () => {
    const anchor = anchorOf(page, nodeOf('nav'))
    const events = eventsOf(
      ['a', [...label('p', 'content'), { type: 'flag', page: 'p', note: 'Odd' }]],
      ['b', [{ type: 'status', page: 'p', status: 'skipped' }]],
      ['b', [{ type: 'flag', page: 'p', note: null }]],
      ['b', [{ type: 'hide', page: 'p', anchor, hidden: true }]],
    )
    expect(['a', 'b', 'c'].map((name) => statusOf(events, name))).toEqual(['started', 'skipped', 'new'])
    expect(flagsOf(events)).toMatchObject([{ labeller: 'a', note: 'Odd' }])
    expect([hiddenNodes(events, 'a'), hiddenNodes(events, 'b')]).toEqual([[], [anchor.node]])
  })
})

describe('anchors', () => {
  it('covers exactly the leaves asked for', () => {
    fc.assert(
      fc.property(fc.subarray(leavesOf(page, 0)), (leaves) => {
        expect(coverOf(page, leaves).flatMap((node) => leavesOf(page, node))).toEqual(leaves)
      }),
      seeded,
    )
    expect(coverOf(page, leavesOf(page, nodeOf('main')))).toEqual([nodeOf('main')])
  })

  it('cuts a quote between code points', () => {
    const emoji = parsePage(`<p>a${'😀'.repeat(100)}`, '')
    expect(anchorOf(emoji, 0).quote).toBe(`a${'😀'.repeat(59)}`)
  })

  it('finds a moved node by its quote, and refuses to choose between two', () => {
    const anchor = anchorOf(page, nodeOf('h1'))
    const moved = parsePage('<main><h1>Buses</h1></main><div><h1>Ferry</h1></div>', '')
    expect(anchorOf(moved, anchorFinder(moved)(anchor)).path).toBe('/html[1]/body[1]/div[1]/h1[1]')
    expect(anchorFinder(parsePage('<h1>Ferry</h1><h1>Ferry</h1>', ''))(anchor)).toBeUndefined()
  })
})

it('deals pages out evenly, with a shared subset from every site', () => {
  const pages = Array.from({ length: 50 }, (_, at) => ({ id: `${at}`, site: `site${at % 5}` }))
  const events = assignEvents(pages, ['a', 'b', 'c'], 5)
  expect(new Set(events.filter(({ blind }) => blind).map(({ page }) => pages[page].site)).size).toBe(5)
  expect(['a', 'b', 'c'].map((name) => events.filter(({ to }) => to.includes(name)).length)).toEqual([20, 20, 20])
  expect(() => assignEvents(pages, ['a', 'b'], 51)).toThrow('from 0 to 50')
})
