import type { Tokens } from '../features/tokens.ts'
import type { TokenWeights } from '../model/token-weights.ts'
import { clamp } from '../numbers.ts'
import { shuffled } from '../random.ts'
import { VALUE_UNIT } from '../trees/forest.ts'
import type { Lesson } from './forest-learner.ts'

export interface TokenLesson extends Pick<Lesson, 'site' | 'targets' | 'weights' | 'margins'> {
  tokens: Tokens
}

const LEARNING_RATE = 0.18
/** AdaGrad's sum of squares starts here, so that a rare token does not leap at first sight. */
const FIRST_SQUARES = 3
/** Each step shrinks the weights that it touches by this share of the step size. */
const REGULARISATION = 0.003
/** This share of a row's tokens is hidden at each step, so that no answer rests on a few of them. */
const DROPOUT = 0.55
/** Few rows are gone through more often, so that there are about this many steps. */
const UPDATES = 400_000
/** A row that was nearly right the last time is looked at this rarely, and then counts for the times that it was not. */
const REVISIT = 0.1
const NEARLY_RIGHT = 0.01
const HELD_OUT_FOLDS = 4
/** From so many pages on, a token of a single page is an accident. */
const MANY_PAGES = 12
const LEAST_WEIGHT = 0.02

/** A lesson with its tokens numbered; -1 for one that is not learned. */
interface Numbered extends TokenLesson {
  numbers: Int32Array
  fold: number
}

function vocabularyOf(lessons: TokenLesson[]): Map<number, number> {
  const pages = new Map<number, [last: number, count: number]>()
  for (const [page, { tokens, weights }] of lessons.entries())
    for (let row = 0; row < weights.length; row++)
      for (let at = tokens.starts[row]; weights[row] && at < tokens.starts[row + 1]; at++) {
        const seen = pages.get(tokens.hashes[at])
        if (!seen) pages.set(tokens.hashes[at], [page, 1])
        else if (seen[0] !== page) [seen[0], seen[1]] = [page, seen[1] + 1]
      }
  const fewest = lessons.length < MANY_PAGES ? 1 : Math.max(2, Math.round(lessons.length / 150))
  const kept = [...pages].flatMap(([hash, [, count]]) => (count >= fewest ? hash : []))
  return new Map(kept.sort((a, b) => a - b).map((hash, number) => [hash, number]))
}

function addMargins({ tokens, numbers }: Numbered, row: number, weights: Float32Array, into: Float64Array): void {
  const outputs = into.length
  for (let at = tokens.starts[row]; at < tokens.starts[row + 1]; at++) {
    const first = numbers[at] * outputs
    if (first >= 0)
      for (let output = 0; output < outputs; output++) into[output] += tokens.values[at] * weights[first + output]
  }
}

/** Turns a row's margins into the gradient of its log loss, and gives the probability of a wrong answer. */
function toGradient(margins: Float64Array, targets: Float32Array, row: number): number {
  const outputs = margins.length
  let [top, total, accepted] = [Number.NEGATIVE_INFINITY, 0, Number.MIN_VALUE]
  for (let output = 0; output < outputs; output++) top = Math.max(top, margins[output])
  for (let output = 0; output < outputs; output++) {
    margins[output] = Math.exp(Math.max(-50, margins[output] - top))
    total += margins[output]
    accepted += margins[output] * targets[row * outputs + output]
  }
  for (let output = 0; output < outputs; output++)
    margins[output] *= 1 / total - targets[row * outputs + output] / accepted
  return 1 - accepted / total
}

/** Multinomial logistic regression by AdaGrad. */
function regress(lessons: Numbered[], size: number, outputs: number, random: () => number): Float32Array {
  const weights = new Float32Array(size * outputs)
  const squares = new Float32Array(size * outputs).fill(FIRST_SQUARES)
  const rows = lessons.flatMap((lesson) =>
    [...lesson.weights].flatMap((weight, row) => (weight ? { lesson, row, isEasy: false } : [])),
  )
  const order = shuffled(rows, random)
  const gradient = new Float64Array(outputs)
  const firsts: number[] = []
  const values: number[] = []
  const epochs = clamp(Math.round(UPDATES / rows.length), 3, 150)
  for (let epoch = 0; epoch < epochs; epoch++)
    for (const visit of order) {
      if (visit.isEasy && random() > REVISIT) continue
      const { lesson, row } = visit
      const { numbers, tokens } = lesson
      const weight = lesson.weights[row] / (visit.isEasy ? REVISIT : 1)
      for (let output = 0; output < outputs; output++) gradient[output] = lesson.margins[row * outputs + output]
      let kept = 0
      for (let at = tokens.starts[row]; at < tokens.starts[row + 1]; at++) {
        if (numbers[at] < 0 || random() < DROPOUT) continue
        const [first, value] = [numbers[at] * outputs, tokens.values[at] / (1 - DROPOUT)]
        for (let output = 0; output < outputs; output++) gradient[output] += value * weights[first + output]
        firsts[kept] = first
        values[kept++] = value
      }
      const error = toGradient(gradient, lesson.targets, row)
      visit.isEasy = error < NEARLY_RIGHT
      for (let output = 0; output < outputs; output++) {
        if (Math.abs(gradient[output]) < NEARLY_RIGHT / 10) continue
        for (let at = 0; at < kept; at++) {
          const cell = firsts[at] + output
          const step = weight * gradient[output] * values[at] + REGULARISATION * weights[cell]
          squares[cell] += step * step
          weights[cell] -= (LEARNING_RATE * step) / Math.sqrt(squares[cell])
        }
      }
    }
  return weights
}

interface LearnedTokens {
  model: TokenWeights
  /** By lesson: the margins that its tokens get from weights learned without it. Undefined for a single page. */
  heldOut?: Float64Array[]
}

/** Weights for tokens, as the mean of those learned with each fold held out. Folds are of sites if there are several. */
export function learnTokens(lessons: TokenLesson[], outputs: number, random: () => number): LearnedTokens {
  const vocabulary = vocabularyOf(lessons)
  const sites = shuffled([...new Set(lessons.map(({ site }) => site))].sort(), random)
  const foldOfSite = new Map(sites.map((site, index) => [site, index]))
  const folds = Math.min(HELD_OUT_FOLDS, lessons.length)
  const bySite = sites.length >= 2 * HELD_OUT_FOLDS
  const numbered = lessons.map((lesson, page): Numbered => {
    const fold = (bySite ? (foldOfSite.get(lesson.site) ?? 0) : page) % folds
    return { ...lesson, fold, numbers: lesson.tokens.hashes.map((hash) => vocabulary.get(hash) ?? -1) }
  })
  const byFold = Array.from({ length: folds }, (_, fold) =>
    regress(
      numbered.filter((lesson) => folds === 1 || lesson.fold !== fold),
      vocabulary.size,
      outputs,
      random,
    ),
  )
  const model: TokenWeights = { hashes: [], weights: [] }
  for (const [hash, number] of vocabulary) {
    const means = Array.from(
      { length: outputs },
      (_, output) => byFold.reduce((sum, weights) => sum + weights[number * outputs + output], 0) / folds,
    )
    if (means.every((mean) => Math.abs(mean) < LEAST_WEIGHT)) continue
    model.hashes.push(hash)
    model.weights.push(...means.map((mean) => Math.round(mean / VALUE_UNIT) || 0))
  }
  if (folds < 2) return { model }
  const heldOut = numbered.map((lesson) => {
    const margins = new Float64Array(lesson.margins.length)
    for (let row = 0; row < lesson.weights.length; row++)
      addMargins(lesson, row, byFold[lesson.fold], margins.subarray(row * outputs, (row + 1) * outputs))
    return margins
  })
  return { model, heldOut }
}
