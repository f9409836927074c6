import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { walk } from '../../../engine/graph/walk.ts'

const sum = (values) => [...values].reduce((total, value) => total + value, 0)
const EXACT = { threshold: 1e-12, maxRounds: 5000 }

function graphOf(weights: number[][], damping = 0.85, restart?: number[]) {
  const rows = weights.map((row) => row.map((weight) => weight / sum(row)))
  const flow = (mass, into) =>
    into.set(rows.map((_, target) => sum(rows.map((row, source) => row[target] * mass[source]))))
  return { size: rows.length, damping, flow, restart: restart && Float64Array.from(restart) }
}

const closeTo = (values: number[]) => values.map((value) => expect.closeTo(value, 8))

/** 0 goes to 1 or 2, 1 goes to 2, and 2 goes back to 0. */
const TRIANGLE = [
  [0, 1, 1],
  [0, 0, 1],
  [1, 0, 0],
]

const matrices = fc.integer({ min: 2, max: 7 }).chain((size) => {
  const of = (item) => fc.array(item, { minLength: size, maxLength: size })
  return of(of(fc.integer({ min: 1, max: 20 }))) as fc.Arbitrary<number[][]>
})

describe('the walk', () => {
  it('finds the solution of r0 = r2, r1 = r0 / 2 when lazy', () => {
    expect([...walk(graphOf(TRIANGLE), EXACT).ranks]).toEqual(closeTo([0.4, 0.2, 0.4]))
  })

  it('finds the solution of r0 = 1/2 + r2/2, r1 = r0/4, r2 = r0/4 + r1/2 when it restarts', () => {
    expect([...walk(graphOf(TRIANGLE, 0.5, [1, 0, 0]), EXACT).ranks]).toEqual(closeTo([8 / 13, 2 / 13, 3 / 13]))
  })

  it('follows the paper’s formula round by round, and stops at the first change under the threshold', () => {
    const { history, changes, rounds, ranks } = walk(graphOf(TRIANGLE), {
      threshold: 0.0001,
      maxRounds: 500,
      history: true,
    })
    expect([...history[1]]).toEqual(closeTo([1 / 3, 0.05 + 0.85 / 6, 0.05 + 0.85 / 2]))
    expect(changes.findIndex((change) => change < 0.0001)).toBe(rounds - 1)
    expect(history[rounds]).toEqual(ranks)
  })

  it('says so when it does not converge', () => {
    const swing = graphOf(
      [
        [0, 1],
        [1, 0],
      ],
      1,
    )
    expect(walk(swing, { ...EXACT, maxRounds: 30, start: Float64Array.of(1, 0) })).toMatchObject({
      converged: false,
      rounds: 30,
    })
  })

  it('keeps the mass at 1 in every round', () => {
    const keepsMass = (weights) => {
      for (const ranks of walk(graphOf(weights), { ...EXACT, history: true }).history)
        expect(sum(ranks)).toBeCloseTo(1, 10)
    }
    fc.assert(fc.property(matrices, keepsMass), { seed: 1, numRuns: 40 })
  })

  it('ranks by weighted degree where the weights are symmetric, whatever d is', () => {
    const ranksByDegree = (weights, damping) => {
      const symmetric = weights.map((row, i) => row.map((weight, j) => weight + weights[j][i]))
      const degrees = symmetric.map(sum)
      expect([...walk(graphOf(symmetric, damping), EXACT).ranks]).toEqual(
        closeTo(degrees.map((degree) => degree / sum(degrees))),
      )
    }
    fc.assert(fc.property(matrices, fc.constantFrom(0.2, 0.5, 0.85), ranksByDegree), { seed: 1, numRuns: 40 })
  })
})
