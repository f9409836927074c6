import { GitCompareArrows } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { count } from '../../../engine/wording.ts'
import type { ListedModel } from '../../../main/ranking/model-files.ts'
import { useScheme } from '../../store/scheme.ts'
import { Button } from '../../ui/button.tsx'
import { Checkbox } from '../../ui/fields.tsx'
import { Section } from '../../ui/layout.tsx'
import { Empty } from '../../ui/states.tsx'
import { ScoreTable, Whiskers } from './estimates.tsx'
import { LabelsField, usualLabels } from './labels-field.tsx'
import { isUsable } from './models.ts'
import { compare, useModel } from './state.ts'
import { modelTitle } from './wording.ts'

export function Comparison({ models, busy }: { models: ListedModel[]; busy: boolean }): ReactNode {
  const compared = useModel((state) => state.compared)
  const [labels, setLabels] = useState(usualLabels)
  const [leftOut, setLeftOut] = useState<Record<string, boolean>>({})
  const scheme = useScheme()
  const names = models.filter((model) => isUsable(model, scheme)).map(({ name }) => name)
  const chosen = names.filter((name) => !leftOut[name])
  if (names.length < 2) {
    return (
      <Empty icon={GitCompareArrows} title="Fewer than two models know these categories">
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
      {compared?.[0] && (
        <Section title={`Macro F1 on ${count(compared[0].pages, 'page')} of ${count(compared[0].sites, 'site')}`}>
          <Whiskers
            label="Macro F1 by model"
            rows={compared.map(({ name, scores }) => [modelTitle(name), scores.macroF1])}
          />
          <ScoreTable
            label="F1 by model"
            boards={compared.map(({ name, scores }) => [modelTitle(name), scores])}
            measures={['f1']}
            scheme={compared[0].scheme}
          />
        </Section>
      )}
    </div>
  )
}
