import type { ReactNode } from 'react'
import {
  type BlockScores,
  describeByHand,
  describeGold,
  macroScores,
  scoredMethods,
} from '../../../engine/evaluation/report.ts'
import { count } from '../../../engine/wording.ts'
import type { Evaluated } from '../../../main/training/last-evaluation.ts'
import { Notice } from '../../ui/states.tsx'
import { type Basis, CategorySection, LeftOut, MacroSection } from './score-sections.tsx'
import { figure, modelTitle } from './wording.ts'

const FEW_SITES = 10

export function Scores({
  evaluated: { evaluation, base, settingsName, modelLabelled },
  blocks,
}: {
  evaluated: Evaluated
  blocks: BlockScores
}): ReactNode {
  const { sets, folds, training, seed, notes, scheme, leftOut } = evaluation
  const [{ pages, sites }] = sets
  const { byHand, acceptedShare, walkGain } = blocks
  // The pages of a single site are dealt out one by one, each as a site of its own.
  const isByPage = folds.length > 0 && folds.flat().every(({ page, site }) => page === site)
  const start =
    training === 'scratch' ? 'from scratch' : `on top of ${base ? `“${modelTitle(base)}”` : 'the shipped model'}`
  const whose = modelLabelled ? ' Model-labelled labels count.' : ''
  const onAll = { description: describeGold(blocks) + whose, acceptedShare }
  const byCategory = (title: string, scores: Pick<BlockScores, 'methods'>, basis: Basis): ReactNode => (
    <CategorySection
      {...{ title, basis, scheme }}
      subject="Method"
      boards={scoredMethods(scores).map((method) => [method, scores.methods[method]])}
      measures={['precision', 'recall', 'f1']}
    />
  )
  const onHand = byHand && { description: describeByHand(byHand) + whose, acceptedShare: 0 }
  return (
    <div className="model-report">
      <div className="section">
        <p className="muted">
          {count(pages, 'page')}
          {!isByPage && ` of ${count(sites, 'site')}`}
          {training === 'none' ? ', with no training' : ` in ${count(folds.length, 'fold')}, each trained ${start}`},
          seed {seed}, and ranked with {settingsName ? `the settings “${settingsName}”` : 'the default settings'}.
          Ranges are 95% intervals over {isByPage ? 'pages' : 'sites'}
          {sites < FEW_SITES && ', and are rough with so few'}.
        </p>
        {notes.map((note) => (
          <Notice key={note} tone="warning">
            {note}
          </Notice>
        ))}
        <LeftOut pages={leftOut} />
      </div>
      {onHand && (
        <>
          <MacroSection
            title="Macro F1 without accepted predictions"
            subject="Method"
            basis={onHand}
            rows={macroScores(byHand)}
          />
          {byCategory('Scores by category without accepted predictions', byHand, onHand)}
        </>
      )}
      <MacroSection
        title={byHand ? 'Macro F1 on all labels' : 'Macro F1'}
        subject="Method"
        basis={onAll}
        rows={macroScores(blocks)}
      >
        {walkGain && (
          <p className="muted">
            The walk changes the score by {figure(walkGain.value)} ({figure(walkGain.low)} to {figure(walkGain.high)}).
          </p>
        )}
      </MacroSection>
      {byCategory(byHand ? 'Scores by category on all labels' : 'Scores by category', blocks, onAll)}
    </div>
  )
}
