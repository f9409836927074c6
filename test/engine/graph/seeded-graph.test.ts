import fc from 'fast-check'
import { expect, it } from 'vitest'
import { seededGraph } from '../../../engine/graph/seeded-graph.ts'
import { weightedGraph } from '../../../engine/graph/sparse-graph.ts'
import { sum } from '../../../engine/numbers.ts'

const SIZE = 8
const SEEDS = [0, 1]

const anyPairs = fc.array(fc.nat(SIZE - 1)).map((ends) => Int32Array.from(ends.slice(ends.length % 2)))
const anyEdge = fc.record({
  seed: fc.constantFrom(...SEEDS),
  block: fc.integer({ min: SEEDS.length, max: SIZE - 1 }),
  weight: fc.double({ min: 0.01, max: 50, noNaN: true }),
  shares: fc.constantFrom([1, 0], [0.3, 0.7]),
})

it('lists edges that sum to 1, split into their terms, and carry what flows', () => {
  const holds = fc.property(anyPairs, anyPairs, fc.array(anyEdge), fc.nat(2), (near, alike, edges, stay) => {
    const base = weightedGraph(SIZE, ['Near', 'Alike'], { pairs: [near, alike] }, [0.5, 2], stay)
    const graph = seededGraph(base, new Map(SEEDS.map((seed) => [seed, 1])), ['Look', 'Text'], edges, 0.15)
    for (let source = 0; source < SIZE; source++) {
      const listed = graph.edgesFrom(source)
      expect(sum(listed.map(({ weight }) => weight))).toBeCloseTo(1, 10)
      for (const { parts, weight } of listed) expect(sum(parts)).toBeCloseTo(weight, 10)
      const flowed = new Float64Array(SIZE)
      graph.flow(new Float64Array(SIZE).with(source, 1), flowed)
      for (const [block, mass] of flowed.entries())
        expect(mass).toBeCloseTo(listed.find(({ target }) => target === block)?.weight ?? 0, 10)
    }
  })
  fc.assert(holds, { seed: 1, numRuns: 50 })
})
