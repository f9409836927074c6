import { expect, it } from 'vitest'
import { countsFor, matcher, NO_FILTER, queueOf } from '../../renderer/store/page-filter.ts'

const me = { labeller: 'a', blind: false }
const work = (name, status, counts = [['content', 1]]) => ({ name, kind: 'person', status, counts })

function row(id, rest = {}) {
  const labels = { work: [], truth: [], flags: [], assignment: { to: [], blind: false }, disputes: 0 }
  return { id, title: id, url: '', source: '', site: 'one.example', removed: false, ...labels, ...rest }
}

const rows = [
  row('sure', { title: 'Café du port' }),
  row('unsure', { site: 'two.example' }),
  row('unmeasured'),
  row('done', { work: [work('a', 'done')], truth: [['content', 1]] }),
  row('theirs', { assignment: { to: ['b'], blind: false } }),
  row('covered', { work: [work('b', 'done')], flags: [{ labeller: 'b', note: 'paywall' }] }),
  row('shared', {
    assignment: { to: ['a', 'b'], blind: true },
    work: [work('b', 'done', [['advertisement', 4]])],
    truth: [['advertisement', 4]],
    flags: [{ labeller: 'b', note: 'paywall' }],
  }),
  row('removed', { removed: true }),
]
const doubts = new Map(Object.entries({ sure: 0.1, unsure: 0.9, covered: 1, shared: 0.5 }))
const listed = (filter, viewer = me) => rows.filter(matcher({ ...NO_FILTER, ...filter }, viewer)).map(({ id }) => id)

it('queues the least certain of my pages first, and what a colleague has done last', () => {
  expect(queueOf(rows, NO_FILTER, me, doubts)).toEqual(['unsure', 'shared', 'sure', 'unmeasured', 'covered'])
})

it('puts what the filter lists first, without dropping the rest', () => {
  const queue = queueOf(rows, { ...NO_FILTER, search: 'cafe' }, me, doubts)
  expect(queue).toEqual(['sure', 'unsure', 'shared', 'unmeasured', 'covered'])
})

it('filters by site, status, labeller, category and words', () => {
  expect(listed({ site: 'two.example' })).toEqual(['unsure'])
  expect(listed({ status: 'removed' })).toEqual(['removed'])
  expect(listed({ labeller: 'b' })).toEqual(['theirs', 'covered', 'shared'])
  expect(listed({ labeller: 'b', status: 'todo' })).toEqual(['sure', 'unsure', 'unmeasured', 'done', 'theirs'])
  for (const status of ['todo', 'new']) expect(listed({ labeller: 'a', status })).toContain('sure')
  expect(listed({ labeller: 'a', status: 'todo' })).toEqual(listed({ status: 'todo' }))
  expect(listed({ category: 'content' })).toEqual(['done'])
  expect(listed({ search: ' PORT  café' })).toEqual(['sure'])
})

it('gives away nothing of others’ labels and notes on a blind page', () => {
  expect(listed({ category: 'advertisement' })).toEqual([])
  expect(listed({ category: 'advertisement' }, { labeller: 'b', blind: false })).toEqual(['shared'])
  expect(listed({ search: 'paywall' })).toEqual(['covered'])
  expect(countsFor(rows[5], { labeller: 'a', blind: true }, 'b')).toEqual(new Map())
})
