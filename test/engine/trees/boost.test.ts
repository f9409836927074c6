import { expect, it } from 'vitest'
import { softmax } from '../../../engine/numbers.ts'
import { seededRandom } from '../../../engine/random.ts'
import { forestLearner } from '../../../engine/training/forest-learner.ts'
import { forestContributions, forestMargins } from '../../../engine/trees/forest.ts'

const OPTIONS = {
  outputs: 3,
  rounds: 30,
  depth: 3,
  learningRate: 0.3,
  regularisation: 1,
  featureShare: 1,
  siteShare: 1,
  sampleSize: 500,
  labelSmoothing: 0,
}

const tableOf = (rows) => ({ width: rows[0].length, cells: Float32Array.from(rows.flat()) })

function lesson(site, rows, accepted) {
  const weights = new Float32Array(rows.length).fill(1)
  return {
    site,
    table: tableOf(rows),
    targets: Float32Array.from(rows.map(accepted).flatMap((own) => [0, 1, 2].map((output) => +own.includes(output)))),
    weights,
    margins: new Float64Array(3 * rows.length),
    rows: rows.length,
  }
}

const random = seededRandom(1)
const points = Array.from({ length: 400 }, () => [random(), random(), random()])
const learner = (lessons, options = {}) => forestLearner(lessons, { ...OPTIONS, ...options }, seededRandom(2))
const predict = (forest, row) => [...softmax(forestMargins(forest, tableOf([row]), 3), 3)]

it('learns how two features act together, and credits them and not the third', () => {
  const forest = learner([lesson('a', points, ([x, y]) => (x > 0.6 && y > 0.3 ? [1] : [0]))]).fit(() => {})
  expect(predict(forest, [0.9, 0.9, 0.5])[1]).toBeGreaterThan(0.9)
  expect(predict(forest, [0.9, 0.1, 0.5])[1]).toBeLessThan(0.1)
  const [x, y, z] = forestContributions(forest, tableOf([[0.9, 0.9, 0.5]]), 0, 1, 3)
  expect(Math.min(x, y)).toBeGreaterThan(5 * Math.abs(z))
})

it('lets sure labels decide between the categories that others both accept', () => {
  const forest = learner([lesson('a', points, ([x], row) => (x < 0.5 ? [0] : row % 10 ? [1, 2] : [2]))]).fit(() => {})
  expect(predict(forest, [0.8, 0.5, 0.5])[2]).toBeGreaterThan(0.9)
})

it('predicts a held-out site without its own labels', () => {
  const lessons = [0, 1, 2].map((output) =>
    lesson(
      `site${output}`,
      points.map(([x]) => [x, output]),
      () => [output],
    ),
  )
  const heldOut = learner(lessons, { learningRate: 0.1 }).fitHeldOut(() => {})
  for (const [own, each] of lessons.entries()) expect(softmax(heldOut(each), 3)[own]).toBeLessThan(0.1)
})
