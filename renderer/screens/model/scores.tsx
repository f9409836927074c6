import type { ReactNode } from 'react'
import type { Estimate } from '../../../engine/evaluation/estimate.ts'
import type { SetScores } from '../../../engine/evaluation/evaluate.ts'
import { METHODS, type Method } from '../../../engine/methods/rank.ts'
import { count } from '../../../engine/wording.ts'
import type { Evaluated } from '../../../main/training/last-evaluation.ts'
import { Section } from '../../ui/layout.tsx'
import { Notice } from '../../ui/states.tsx'
import { ScoreTable, Whiskers } from './estimates.tsx'
import { figure, modelTitle } from './wording.ts'

export type BlockScores = NonNullable<SetScores['blocks']>

const FEW_SITES = 10

/** Those that could answer in the evaluation's scheme. */
export const scoredMethods = ({ methods }: BlockScores): Method[] => METHODS.filter((method) => method in methods)

export function Scores({
  evaluated: { evaluation, base, settingsName, modelLabelled },
  blocks,
}: {
  evaluated: Evaluated
  blocks: BlockScores
}): ReactNode {
  const { sets, folds, training, seed, notes, scheme } = evaluation
  const [{ pages, sites }] = sets
  const { methods, beforeTraining, walkGain } = blocks
  const scored = scoredMethods(blocks)
  const variants: [string, Estimate | undefined][] = [
    ['learned, before these labels', beforeTraining],
    ['learned, walk off', methods.walkOff.macroF1],
  ]
  const rows = scored.flatMap((method): typeof variants => [
    [method, methods[method].macroF1],
    ...(method === 'learned' ? variants : []),
  ])
  // The pages of a single site are dealt out one by one, each as a site of its own.
  const isByPage = folds.flat().every(({ page, site }) => page === site)
  const start =
    training === 'scratch' ? 'from nothing' : `on top of ${base ? `“${modelTitle(base)}”` : 'the shipped model'}`
  return (
    <div className="model-report">
      <Section title="Macro F1">
        <p className="muted">
          {count(pages, 'page')}
          {!isByPage && ` of ${count(sites, 'site')}`} in {folds.length} folds, each trained {start}, seed {seed}, and
          ranked with {settingsName ? `the settings “${settingsName}”` : 'the default settings'}.
          {modelLabelled && ' Model-labelled labels count.'} Ranges are 95% intervals over{' '}
          {isByPage ? 'pages' : 'sites'}
          {sites < FEW_SITES && ', and are rough with so few'}. The walk changes the score by {figure(walkGain.value)} (
          {figure(walkGain.low)} to {figure(walkGain.high)}).
        </p>
        {notes.map((note) => (
          <Notice key={note} tone="warning">
            {note}
          </Notice>
        ))}
        <Whiskers
          label="Macro F1"
          rows={rows.flatMap(([name, score]): [string, Estimate][] => (score ? [[name, score]] : []))}
        />
      </Section>
      <Section title="By category">
        <ScoreTable
          label="Scores by category"
          boards={scored.map((method) => [method, methods[method]])}
          scheme={scheme}
          measures={['precision', 'recall', 'f1']}
        />
      </Section>
    </div>
  )
}
