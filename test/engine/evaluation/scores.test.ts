import fc from 'fast-check'
import { expect, it } from 'vitest'
import { foldsOf } from '../../../engine/evaluation/folds.ts'
import { macroF1, scoresOfTally, tallyOf } from '../../../engine/evaluation/tally.ts'
import { wordF1 } from '../../../engine/evaluation/word-f1.ts'
import { EDGE_TERMS } from '../../../engine/features/edges.ts'
import { seededRandom } from '../../../engine/random.ts'
import { CATEGORIES } from '../../../engine/scheme/paper-scheme.ts'
import { fitGraphs } from '../../../engine/training/fit-graphs.ts'
import { mainTextShares } from '../../../engine/training/main-text-labels.ts'

it('counts gold with several answers only against another, and gold in no block as missed', () => {
  const gold = [
    [0, ['content'], 3],
    [1, ['content'], 1],
    [2, ['content', 'related'], 5],
    [3, ['content', 'related'], 1],
    [4, ['form'], 2],
    [-1, ['form'], 2],
  ].map(([block, accepted, weight]) => ({ block, accepted, weight }))
  const tally = tallyOf(CATEGORIES, gold, ['content', 'form', 'related', 'form', 'form'])
  expect(scoresOfTally(tally)).toMatchObject({
    content: { precision: 1, recall: 0.75 },
    related: { support: 0 },
    form: { precision: 0.5, recall: 0.5 },
  })
  expect(macroF1(tally)).toBeCloseTo((6 / 7 + 0.5) / 2)
})

it('scores words as bags', () => {
  expect(wordF1('The ferry, the ferry', 'the ferry sails')).toBeCloseTo(4 / 7)
})

it('tests every page once, and never trains on a site that is tested', () => {
  const page = fc.record({
    site: fc.constantFrom(...'abcdefg'),
    fold: fc.option(fc.nat(2), { nil: undefined, freq: 2 }),
  })
  fc.assert(
    fc.property(fc.array(page), (some) => {
      const pages = [...some, { site: 'x' }, { site: 'y' }]
      const folds = foldsOf(pages, 3, 1)
      expect(pages.map((own) => folds.filter(({ test }) => test.includes(own)).length)).toEqual(pages.map(() => 1))
      for (const { test, train } of folds)
        expect(train.filter(({ site }) => test.some((own) => own.site === site))).toEqual([])
    }),
    { seed: 1 },
  )
})

it('finds a main text’s blocks, and not a menu entry that shares a word with it', () => {
  const blocks = ['Ferry', 'Timetable', 'Boats leave the quay every ten minutes.', 'All rights reserved'].map(
    (text) => ({ text }),
  )
  expect([...mainTextShares(blocks, 'Timetable\n\nBoats leave the quay every ten minutes. The ferry is new.')]).toEqual(
    [0, 1, 1, 0],
  )
})

it('learns a heavy weight for edges that join like blocks, and a light one for those that do not', () => {
  const random = seededRandom(1)
  const examples = Array.from({ length: 20 }, () => {
    const truth = Array.from({ length: 40 }, (_, block) => (block < 20 ? 0 : 2))
    const chain = (step) =>
      Int32Array.from(
        truth.slice(step).flatMap((_, block) => (step === 1 && block === 19 ? [] : [block, block + step])),
      )
    const probabilities = truth.flatMap((own) =>
      Array(5)
        .fill(0.05)
        .with(random() < 0.75 ? own : 2 - own, 0.8),
    )
    const pairs = EDGE_TERMS.map((_, term) => [chain(1), chain(20)][term] ?? new Int32Array())
    return {
      pairs,
      probabilities: { categories: CATEGORIES, cells: Float64Array.from(probabilities) },
      accepted: truth.map((own) => [CATEGORIES[own]]),
      weights: new Float32Array(40).fill(1),
    }
  })
  const [like, unlike] = fitGraphs(examples, 120, random).content.terms
  expect(like).toBeGreaterThan(10 * unlike)
})
