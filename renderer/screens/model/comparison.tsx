import { GitCompareArrows } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { describeByHand, describeGold } from '../../../engine/evaluation/report.ts'
import type { Scoreboard } from '../../../engine/evaluation/scoreboard.ts'
import { count } from '../../../engine/wording.ts'
import type { ComparedModel } from '../../../main/api/services/model.ts'
import type { ListedModel } from '../../../main/ranking/model-files.ts'
import { useScheme } from '../../store/scheme.ts'
import { Button } from '../../ui/button.tsx'
import { Checkbox } from '../../ui/fields.tsx'
import { Section } from '../../ui/layout.tsx'
import { Empty } from '../../ui/states.tsx'
import { LabelsField, usualLabels } from './labels-field.tsx'
import { isUsable } from './models.ts'
import { type Basis, CategorySection, LeftOut, MacroSection } from './score-sections.tsx'
import { compare, useModel } from './state.ts'
import { modelTitle } from './wording.ts'

function Compared({ compared }: { compared: ComparedModel[] }): ReactNode {
  const [first] = compared
  const sections = (
    suffix: string,
    basis: Basis,
    boardOf: (model: ComparedModel) => Scoreboard | undefined,
  ): ReactNode => {
    const boards = compared.flatMap((model): [string, Scoreboard][] => {
      const board = boardOf(model)
      return board ? [[modelTitle(model.name), board]] : []
    })
    return (
      <>
        <MacroSection
          title={`Macro F1 by model${suffix}`}
          subject="Model"
          basis={basis}
          rows={boards.map(([name, { macroF1 }]) => [name, macroF1])}
        />
        <CategorySection
          title={`F1 by model${suffix}`}
          subject="Model"
          {...{ basis, boards }}
          measures={['f1']}
          scheme={first.scheme}
        />
      </>
    )
  }
  const { pages, sites, byHand, acceptedShare, leftOut } = first
  const description = `${count(pages, 'page')} of ${count(sites, 'site')}. ${describeGold(first)}`
  return (
    <>
      {leftOut.length > 0 && (
        <div className="section">
          <LeftOut pages={leftOut} />
        </div>
      )}
      {byHand &&
        sections(
          ' without accepted predictions',
          { description: describeByHand(byHand), acceptedShare: 0 },
          (model) => model.byHand?.scores,
        )}
      {sections(byHand ? ' on all labels' : '', { description, acceptedShare }, ({ scores }) => scores)}
    </>
  )
}

export function Comparison({ models, busy }: { models: ListedModel[]; busy: boolean }): ReactNode {
  const compared = useModel((state) => state.compared)
  const [labels, setLabels] = useState(usualLabels)
  const [leftOut, setLeftOut] = useState<Record<string, boolean>>({})
  const scheme = useScheme()
  const names = models.filter((model) => isUsable(model, scheme)).map(({ name }) => name)
  const chosen = names.filter((name) => !leftOut[name])
  if (names.length < 2) {
    return (
      <Empty icon={GitCompareArrows} title="Fewer than two saved models know these categories">
        Train one, keep the running model or add a model file, and compare them here.
      </Empty>
    )
  }
  return (
    <div className="model-report">
      <Section title="Compare models">
        <p className="muted">
          All are scored on the same pages: those of the labelled sites that none of them was trained on. To learn what
          training on the present labels gains, evaluate instead.
        </p>
        <div className="row model-choices">
          {names.map((name) => (
            <Checkbox
              key={name}
              label={modelTitle(name)}
              checked={!leftOut[name]}
              onChange={(checked) => setLeftOut({ ...leftOut, [name]: !checked })}
            />
          ))}
        </div>
        <div className="row model-choices">
          <LabelsField value={labels} onChange={setLabels} />
          <Button disabled={busy || chosen.length === 0} onClick={() => compare(chosen, labels)}>
            Score {count(chosen.length, 'model')}
          </Button>
        </div>
      </Section>
      {compared?.[0] && <Compared compared={compared} />}
    </div>
  )
}
