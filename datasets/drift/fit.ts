import type { Weights } from '../../engine/webs/relocate/choose.ts'
import { SIGNALS } from '../../engine/webs/relocate/signals.ts'
import { type Lesson, shortlist } from './lessons.ts'

/** Before any fitting, every signal counts the same. The penalty draws the weights back to this. */
const PRIOR = 2
const PENALTY = 0.005
const ROUNDS = 120
const RATE = 0.15
const MISSING_AT_FIRST = 17
const RIVALS = 15

/** Maximises the likelihood of a right answer by Adam. No weight may turn negative: a signal keeps its meaning. */
export function fitWeights(lessons: Lesson[]): Weights {
  const size = SIGNALS.length + 1
  const sets = lessons.map(({ candidates, wanted }) => {
    const rivals = shortlist(candidates, RIVALS)
    return {
      rows: [
        new Float64Array(size),
        ...rivals.map(({ signals }) => Float64Array.from([...SIGNALS.map((name) => signals[name]), -1])),
      ],
      // A little credit for any answer keeps a wrong label from pulling without bound.
      credit: [wanted.size ? 0 : 1, ...rivals.map(({ f1 }) => f1 ** 6)].map((credit) => credit + 1e-3),
    }
  })
  const weights = Float64Array.from([...SIGNALS.map(() => PRIOR), MISSING_AT_FIRST])
  const [mean, square] = [new Float64Array(size), new Float64Array(size)]
  for (let round = 1; round <= ROUNDS; round++) {
    const slope = weights.map((weight, at) => (at < SIGNALS.length ? -PENALTY * (weight - PRIOR) : 0))
    for (const { rows, credit } of sets) {
      let [all, right] = [0, 0]
      const odds = rows.map((row, at) => {
        let score = 0
        for (let k = 0; k < size; k++) score += row[k] * weights[k]
        const odd = Math.exp(score)
        all += odd
        right += odd * credit[at]
        return odd
      })
      rows.forEach((row, at) => {
        const pull = (odds[at] * (credit[at] / right - 1 / all)) / sets.length
        if (Math.abs(pull) > 1e-9) for (let k = 0; k < size; k++) slope[k] += pull * row[k]
      })
    }
    slope.forEach((value, k) => {
      mean[k] = 0.9 * mean[k] + 0.1 * value
      square[k] = 0.99 * square[k] + 0.01 * value ** 2
      const step = mean[k] / (1 - 0.9 ** round) / (Math.sqrt(square[k] / (1 - 0.99 ** round)) + 1e-9)
      weights[k] = Math.max(0, weights[k] + RATE * step)
    })
  }
  return Object.fromEntries(
    [...SIGNALS, 'missing'].map((name, at) => [name, Number(weights[at].toFixed(1))]),
  ) as unknown as Weights
}
