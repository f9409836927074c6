import type { Evaluation } from '../../engine/evaluation/cross-validate.ts'
import type { Estimate } from '../../engine/evaluation/estimate.ts'
import type { SetScores } from '../../engine/evaluation/evaluate.ts'
import {
  boardTitle,
  describeByHand,
  describeGold,
  describeLeftOut,
  macroScores,
  SUPPORT_UNIT,
} from '../../engine/evaluation/report.ts'
import type { Scoreboard } from '../../engine/evaluation/scoreboard.ts'
import { WALK_OFF } from '../../engine/methods/outside/name.ts'
import { DEFAULT_METHOD, isOutside } from '../../engine/methods/rank.ts'
import { count, shortened } from '../../engine/wording.ts'

const describeEstimate = ({ value, low, high }: Estimate): string =>
  `${value.toFixed(3)} (${low.toFixed(3)} to ${high.toFixed(3)})`

const row = (heading: string, cells: string[], width: number): string =>
  shortened(heading, 18).padEnd(19) + cells.map((cell) => cell.padStart(width)).join('')

function describeBoard(name: string, { categories, macroF1, order }: Scoreboard): string[] {
  const rows = order
    .filter((category) => categories[category]?.support > 0)
    .map((category) => {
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

function describeConfusion(name: string, { order, confusion }: Scoreboard): string[] {
  const headings = order.map((category) => shortened(category, 14))
  const cells = confusion.map((weights) => weights.map((weight) => weight.toFixed(0)))
  return ['', row(`gold \\ ${name}`, headings, 15), ...cells.map((own, index) => row(`  ${order[index]}`, own, 15))]
}

function describeSet({ name, pages, sites, blocks, mainText }: SetScores): string[] {
  const lines = ['', `${name}: ${count(pages, 'page')} of ${count(sites, 'site')}`]
  if (mainText) lines.push(`Word F1 of the main text: ${describeEstimate(mainText)}`)
  if (!blocks) return lines
  const { methods, walkGain, withoutLayout, beforeTraining, byHand } = blocks
  if (byHand) {
    const scores = macroScores(byHand).map(([title, score]) => row(title, [describeEstimate(score)], 24))
    lines.push('', `Macro F1 without accepted predictions. ${describeByHand(byHand)}`, ...scores, '')
  }
  return [
    ...lines,
    `${byHand ? 'On all labels. ' : ''}${describeGold(blocks)}`,
    SUPPORT_UNIT,
    ...Object.entries(methods).flatMap(([method, board]) => describeBoard(boardTitle(method), board)),
    ...Object.entries(methods)
      .filter(([method]) => method === DEFAULT_METHOD || (method !== WALK_OFF && isOutside(method)))
      .flatMap(([method, board]) => describeConfusion(method, board)),
    ...(walkGain ? ['', `The walk changes the macro F1 by ${describeEstimate(walkGain)}.`] : []),
    ...(withoutLayout ? [`Without layout it is ${describeEstimate(withoutLayout)}.`] : []),
    ...(beforeTraining ? [`Before training it was ${describeEstimate(beforeTraining)}.`] : []),
  ]
}

export function describeEvaluation({ training, folds, sets, leftOut, curve }: Evaluation): string {
  const method = {
    none: sets.every(({ blocks }) => blocks && !blocks.walkGain) ? 'Nothing was trained.' : 'The model as it is.',
    adapted: `${folds.length} folds by site, each trained on top of the base model.`,
    scratch: `${folds.length} folds by site, each trained from scratch.`,
  }
  const points = curve.map(
    ({ pages, macroF1 }) => `${pages.toFixed(1).padStart(8)} pages  ${describeEstimate(macroF1)}`,
  )
  return [
    `${method[training]} In brackets are 95% intervals over sites.`,
    ...describeLeftOut(leftOut),
    ...sets.flatMap(describeSet),
    ...(points.length ? ['', 'Macro F1 by the number of training pages', ...points] : []),
  ].join('\n')
}
