import { expect, test } from 'vitest'
import { outlinesOf } from '../../renderer/frozen-page/outlines.ts'

const outlines = (...blocks) =>
  outlinesOf(
    blocks.map(([, rect, layer = 'page']) => [{ layer, rect }]),
    blocks.map(([look]) => look),
  )
const groups = (...blocks) => outlines(...blocks).map((outline) => outline.blocks)
const row = (index) => [0, 30 * index, 200, 20]

test('neighbours of one look share the box around them', () => {
  expect(outlines(['menu', [0, 0, 50, 20]], ['menu', [55, 8, 4, 4]], ['menu', [64, 0, 50, 20]])).toEqual([
    { layer: 'page', rect: [0, 0, 114, 20], blocks: [0, 1, 2] },
  ])
})

test('an outline never takes in a block of another look, or one that is not drawn', () => {
  expect(groups(['text', row(0)], ['advert', row(1)], ['text', row(2)], ['text', row(3)])).toEqual([[0], [1], [2, 3]])
  expect(groups(['text', row(0)], [undefined, row(1)], ['text', row(2)])).toEqual([[0], [2]])
  expect(groups(['text', row(0)], ['text', [0, 30, 90, 20]], ['advert', [110, 30, 90, 20]])).toEqual([[0], [1], [2]])
})

test('blocks that are far apart, or that scroll apart, stay apart', () => {
  expect(groups(['text', row(0)], ['text', row(9)])).toEqual([[0], [1]])
  expect(groups(['text', row(0)], ['text', row(1), 'bar'])).toEqual([[0], [1]])
})

test('a picture behind its captions does not part them', () => {
  expect(groups(['advert', [0, 0, 600, 400]], ['text', row(1)], ['text', row(2)])).toEqual([[0], [1, 2]])
})

test('a long column is one outline', () => {
  expect(
    groups(...Array.from({ length: 2000 }, (_, index) => ['text', row(index)])).map(({ length }) => length),
  ).toEqual([2000])
})
