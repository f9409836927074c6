import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { growTree, treeScores } from '../../../engine/trees/decision-tree.ts'

const examplesOf = (rows, classes, weights?) => ({
  features: rows.flat(),
  width: rows[0].length,
  classes,
  classCount: 3,
  weights,
})
const range = (length) => Array.from({ length }, (_, index) => index)
const classOf = (tree, row) => {
  const scores = treeScores(tree, row)
  return scores.indexOf(Math.max(...scores))
}

describe('the decision tree', () => {
  it('finds a rule on two features and ignores a third', () => {
    const rows = range(600).map((index) => [index % 7, index % 10, (index % 3) / 2])
    const rule = ([, a, b]) => (a > 6 ? 2 : b > 0.5 ? 1 : 0)
    const tree = growTree(examplesOf(rows, rows.map(rule)))
    expect(rows.map((row) => classOf(tree, row))).toEqual(rows.map(rule))
    expect(JSON.stringify(tree).match(/"feature":\d/g)).toEqual(['"feature":1', '"feature":2'])
  })

  it('chooses by gain ratio, where plain gain would choose otherwise', () => {
    // Feature 0 parts 45:5 from 15:35 (gain .30, ratio .30); feature 1 parts 0:17 from 60:23 (gain .26, ratio .40).
    const classes = range(100).map((index) => +(index >= 60))
    const rows = range(100).map((index) => [+(index >= 45 && index < 95), +(index >= 83), +(index % 60 < 22)])
    expect(growTree(examplesOf(rows, classes))).toMatchObject({ feature: 1, threshold: 0 })
  })

  it('prunes a cut that gains information but mends no error', () => {
    const rows = range(100).map((index) => [+(index < 50)])
    const classes = range(100).map((index) => +(index < 10))
    expect(growTree(examplesOf(rows, classes))).toEqual({ weights: [90, 10, 0] })
  })

  it('cuts a feature with thousands of values near the right place', () => {
    const rows = range(5000).map((index) => [index / 5000])
    const tree = growTree(
      examplesOf(
        rows,
        rows.map(([value]) => +(value > 0.3)),
      ),
    )
    expect([classOf(tree, [0.29]), classOf(tree, [0.31])]).toEqual([0, 1])
  })

  it('gives even scores when it has no examples', () => {
    expect(treeScores(growTree({ features: [], width: 2, classes: [], classCount: 2 }), [0, 0])).toEqual([0.5, 0.5])
  })

  it('counts a weighted example as that many copies', () => {
    const example = fc.tuple(fc.nat(4), fc.nat(4), fc.nat(2), fc.integer({ min: 1, max: 9 }))
    const grow = (cases, weights?) =>
      growTree(
        examplesOf(
          cases.map(([a, b]) => [a, b]),
          cases.map((each) => each[2]),
          weights,
        ),
      )
    fc.assert(
      fc.property(fc.array(example, { minLength: 1, maxLength: 40 }), (cases) => {
        const copies = cases.flatMap((each) => range(each[3]).map(() => each))
        expect(
          grow(
            cases,
            cases.map((each) => each[3]),
          ),
        ).toEqual(grow(copies))
      }),
      { seed: 1 },
    )
  })
})
