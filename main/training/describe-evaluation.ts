import type { Evaluation } from '../../engine/evaluation/cross-validate.ts'
import type { SetScores } from '../../engine/evaluation/evaluate.ts'
import type { Estimate, Scoreboard } from '../../engine/evaluation/scoreboard.ts'
import { CATEGORIES } from '../../engine/scheme/categories.ts'
import { count } from '../../engine/wording.ts'

const METHOD_NAMES = { learned: 'learned', walkOff: 'learned, walk off', paper: 'paper', tree: 'tree' }

const describeEstimate = ({ value, low, high }: Estimate): string =>
  `${value.toFixed(3)} (${low.toFixed(3)} to ${high.toFixed(3)})`

const row = (heading: string, cells: string[], width: number): string =>
  heading.padEnd(19) + cells.map((cell) => cell.padStart(width)).join('')

function describeBoard(name: string, { categories, macroF1 }: Scoreboard): string[] {
  const rows = CATEGORIES.filter((category) => categories[category].support > 0).map((category) => {
    const { precision, recall, f1, support } = categories[category]
    return (
      row(`  ${category}`, [precision.value.toFixed(3), recall.value.toFixed(3), support.toFixed(0)], 10) +
      `  ${describeEstimate(f1)}`
    )
  })
  return [
    '',
    `${row(name, ['precision', 'recall', 'support'], 10)}  F1`,
    ...rows,
    `${row('  macro', ['', '', ''], 10)}  ${describeEstimate(macroF1)}`,
  ]
}

function describeSet({ name, pages, sites, blocks, mainText }: SetScores): string[] {
  const lines = ['', `${name}: ${count(pages, 'page')} of ${count(sites, 'site')}`]
  if (mainText) lines.push(`Word F1 of the main text: ${describeEstimate(mainText)}`)
  if (!blocks) return lines
  const { methods, walkGain, withoutLayout, beforeTraining } = blocks
  return [
    ...lines,
    ...Object.entries(METHOD_NAMES).flatMap(([method, title]) =>
      describeBoard(title, methods[method as keyof typeof methods]),
    ),
    '',
    row('gold \\ learned', [...CATEGORIES], 15),
    ...methods.learned.confusion.map((weights, index) =>
      row(
        `  ${CATEGORIES[index]}`,
        weights.map((weight) => weight.toFixed(0)),
        15,
      ),
    ),
    '',
    `The walk changes the macro F1 by ${describeEstimate(walkGain)}.`,
    `Without layout it is ${describeEstimate(withoutLayout)}.`,
    ...(beforeTraining ? [`Before training it was ${describeEstimate(beforeTraining)}.`] : []),
  ]
}

export function describeEvaluation({ training, folds, sets, curve }: Evaluation): string {
  const method = {
    none: 'The model as it is.',
    adapted: `${folds.length} folds by site, each trained on top of the base model.`,
    scratch: `${folds.length} folds by site, each trained from scratch.`,
  }
  const points = curve.map(
    ({ pages, macroF1 }) => `${pages.toFixed(1).padStart(8)} pages  ${describeEstimate(macroF1)}`,
  )
  return [
    `${method[training]} In brackets are 95% intervals over sites.`,
    ...sets.flatMap(describeSet),
    ...(points.length ? ['', 'Macro F1 by the number of training pages', ...points] : []),
  ].join('\n')
}
