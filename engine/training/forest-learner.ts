import { softmax } from '../numbers.ts'
import { shuffled } from '../random.ts'
import { binTable } from '../trees/bins.ts'
import { type BoostExamples, type BoostOptions, boost } from '../trees/boost.ts'
import { type Forest, forestMargins, type Table } from '../trees/forest.ts'

/** One page's rows, as the booster takes them. */
export interface Lesson extends Pick<BoostExamples, 'targets' | 'weights' | 'margins'> {
  site: string
  table: Table
  /** About how many of its rows to learn from; the heavier and the more wrong are the likelier. */
  rows: number
}

export type ForestOptions = BoostOptions & Pick<BoostExamples, 'outputs' | 'directions' | 'unused' | 'own'>

/** Even a row that is right already has this much to teach. */
const LEAST_ERROR = 0.03

/** By row: its weight, times how wrong it is before the first tree. */
function importanceOf({ weights, targets, margins }: Lesson, outputs: number): Float32Array {
  const probabilities = softmax(margins, outputs)
  return weights.map((weight, row) => {
    if (outputs === 1) return weight
    let error = 1
    for (let at = row * outputs; at < (row + 1) * outputs; at++) error -= targets[at] * probabilities[at]
    return weight * (error + LEAST_ERROR)
  })
}

function stack(
  lessons: Lesson[],
  { outputs, own }: ForestOptions,
  sites: Map<string, number>,
  random: () => number,
): BoostExamples {
  const picks = lessons.flatMap((lesson) => {
    const importance = importanceOf(lesson, outputs)
    const total = importance.reduce((sum, own) => sum + own, 0)
    return [...importance].flatMap((own, row) => {
      const probability = own && Math.min(1, (own * lesson.rows) / total)
      return random() < probability ? { lesson, row, weight: lesson.weights[row] / probability } : []
    })
  })
  const { width } = lessons[0].table
  const cells = new Float32Array(picks.length * width)
  const margins = new Float64Array(picks.length * outputs)
  const targets = new Float32Array(picks.length * outputs)
  for (const [at, { lesson, row }] of picks.entries()) {
    targets.set(lesson.targets.subarray(row * outputs, (row + 1) * outputs), at * outputs)
    cells.set(lesson.table.cells.subarray(row * width, (row + 1) * width), at * width)
    margins.set(lesson.margins.subarray(row * outputs, (row + 1) * outputs), at * outputs)
  }
  return {
    table: binTable({ width, cells }, own),
    own,
    outputs,
    margins,
    targets,
    weights: Float32Array.from(picks, ({ weight }) => weight),
    sites: Int32Array.from(picks, ({ lesson }) => sites.get(lesson.site) ?? 0),
  }
}

interface ForestLearner {
  /** A forest that has seen every site. */
  fit(report: (done: number) => void): Forest
  /** Grows smaller forests, each without a share of the sites, and gives a page's margins by the one that never saw it. */
  fitHeldOut(report: (done: number) => void): (page: Pick<Lesson, 'site' | 'table' | 'margins'>) => Float64Array
}

const HELD_OUT_FORESTS = 3
/** They take this many times fewer and longer steps. */
const HELD_OUT_SPEED_UP = 3

export function forestLearner(lessons: Lesson[], options: ForestOptions, random: () => number): ForestLearner {
  const names = shuffled([...new Set(lessons.map(({ site }) => site))].sort(), random)
  const sites = new Map(names.map((site, index) => [site, index]))
  const all = {
    ...stack(lessons, options, sites, random),
    directions: options.directions,
    unused: options.unused,
  }
  return {
    fit: (report) => boost({ ...all, margins: all.margins.slice() }, options, random, report),
    fitHeldOut(report) {
      const quicker = {
        ...options,
        rounds: Math.ceil(options.rounds / HELD_OUT_SPEED_UP),
        learningRate: options.learningRate * HELD_OUT_SPEED_UP,
      }
      const forests = Array.from({ length: HELD_OUT_FORESTS }, (_, part) => {
        const weights = all.weights.map((weight, row) => (all.sites[row] % HELD_OUT_FORESTS === part ? 0 : weight))
        return boost({ ...all, weights, margins: all.margins.slice() }, quicker, random, (done) =>
          report((part + done) / HELD_OUT_FORESTS),
        )
      })
      return ({ site, table, margins }) =>
        forestMargins(forests[(sites.get(site) ?? 0) % HELD_OUT_FORESTS], table, options.outputs).map(
          (added, at) => margins[at] + added,
        )
    },
  }
}
