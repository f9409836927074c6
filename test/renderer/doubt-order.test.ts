import { expect, it } from 'vitest'
import { nextToMeasure } from '../../renderer/store/doubt-order.ts'

const measured = (doubts, rankerKey = 'old') =>
  new Map(Object.entries(doubts).map(([id, doubt]) => [id, { rankerKey, doubt }]))

const pages = { toDo: ['a', 'b', 'c'], all: ['done', 'a', 'b', 'c'] }

it('measures pages without any doubt first', () => {
  expect(nextToMeasure(pages, measured({ a: 0.9, b: 0.1 }), 'new', 4)).toEqual(['c', 'done'])
})

it('shares a new ranker between the head of the queue and the oldest doubts, and takes finished pages last', () => {
  const old = measured({ done: 1, a: 0.1, b: 0.5, c: 0.9 })
  expect(nextToMeasure(pages, old, 'new', 2)).toEqual(['c', 'a'])
  expect(nextToMeasure(pages, old, 'new', 4)).toEqual(['c', 'b', 'a', 'done'])
  expect(nextToMeasure(pages, old, 'old', 4)).toEqual([])
})
