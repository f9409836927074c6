import { expect, it } from 'vitest'
import { NONE } from '../../../engine/scheme/categories.ts'
import { byBlock, translated } from '../../../engine/scheme/category-table.ts'
import { checkScheme } from '../../../engine/scheme/scheme-file.ts'

const schemeOf = (...categories) => checkScheme({ categories }, 'scheme.json')
const from = schemeOf({ name: 'a' }, { name: 'b' }, { name: 'c' })
const table = { categories: ['a', 'b', 'c'], cells: Float64Array.of(0.5, 0.375, 0.125) }

it.each([
  [
    'renamed and reordered',
    [{ name: 'c' }, { id: 'a', name: 'b' }, { id: 'b', name: 'a' }],
    { c: 0.125, b: 0.5, a: 0.375 },
  ],
  ['merged', [{ name: 'a', merged: ['c'] }, { name: 'b' }], { a: 0.625, b: 0.375 }],
  ['retired and added', [{ name: 'a' }, { name: 'd' }], { a: 0.5, d: 0, [NONE]: 0.5 }],
])('carries probabilities over to categories that were %s', (_, categories, expected) => {
  expect(byBlock(translated(table, from, schemeOf(...categories)))).toEqual([expected])
})
