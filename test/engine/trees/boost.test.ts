import { expect, it } from 'vitest'
import { seededRandom } from '../../../engine/random.ts'
import { learnerOf } from '../../../engine/training/learner.ts'
import { chancesOf, forestContributions, forestMargins } from '../../../engine/trees/forest.ts'

const OPTIONS = {
  outputs: 3,
  rounds: 30,
  depth: 3,
  rate: 0.3,
  caution: 1,
  featureShare: 1,
  siteShare: 1,
  sampleSize: 500,
  doubt: 0,
}

const tableOf = (rows) => ({ width: rows[0].length, cells: Float32Array.from(rows.flat()) })

function lesson(site, rows, accepted) {
  const weights = new Float32Array(rows.length).fill(1)
  return {
    site,
    table: tableOf(rows),
    targets: Float32Array.from(rows, accepted),
    weights,
    margins: new Float64Array(3 * rows.length),
    rows: rows.length,
  }
}

const random = seededRandom(1)
const points = Array.from({ length: 400 }, () => [random(), random(), random()])
const learner = (lessons, options = {}) => learnerOf(lessons, { ...OPTIONS, ...options }, seededRandom(2))
const predict = (forest, row) => [...chancesOf(forestMargins(forest, tableOf([row]), 3), 3)]

it('learns how two features act together, and credits them and not the third', () => {
  const forest = learner([lesson('a', points, ([x, y]) => (x > 0.6 && y > 0.3 ? 2 : 1))]).fit(() => {})
  expect(predict(forest, [0.9, 0.9, 0.5])[1]).toBeGreaterThan(0.9)
  expect(predict(forest, [0.9, 0.1, 0.5])[1]).toBeLessThan(0.1)
  const [x, y, z] = forestContributions(forest, tableOf([[0.9, 0.9, 0.5]]), 0, 1, 3)
  expect(Math.min(x, y)).toBeGreaterThan(5 * Math.abs(z))
})

it('lets sure labels decide between the categories that others both accept', () => {
  const forest = learner([lesson('a', points, ([x], row) => (x < 0.5 ? 1 : row % 10 ? 2 | 4 : 4))]).fit(() => {})
  expect(predict(forest, [0.8, 0.5, 0.5])[2]).toBeGreaterThan(0.9)
})

it('predicts a held-out site without its own labels', () => {
  const lessons = [1, 2, 4].map((bit) =>
    lesson(
      `site${bit}`,
      points.map(([x]) => [x, bit]),
      () => bit,
    ),
  )
  const heldOut = learner(lessons, { rate: 0.1 }).fitHeldOut(() => {})
  for (const [own, each] of lessons.entries()) expect(chancesOf(heldOut(each), 3)[own]).toBeLessThan(0.1)
})
