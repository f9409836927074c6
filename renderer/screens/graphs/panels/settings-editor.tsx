import type { ReactNode } from 'react'
import { FEATURE_MEANINGS, type Feature } from '../../../../engine/methods/paper/features.ts'
import { DEFAULT_SETTINGS } from '../../../../engine/methods/settings.ts'
import { ROLES } from '../../../../engine/scheme/paper-scheme.ts'
import { CategoryChip } from '../../../ui/category.tsx'
import { Switch } from '../../../ui/fields.tsx'
import { Section } from '../../../ui/layout.tsx'
import { useChosenSettings } from '../settings.ts'
import { change, useInspector } from '../state.ts'
import { describeTerm } from '../words.ts'
import { useSession } from '../work/session.ts'
import { NumberSetting, WordsSetting } from './setting-fields.tsx'

const LIST_NAMES: Record<string, string> = {
  adWords: 'Advertising words',
  adHosts: 'Advertising hosts',
  adPaths: 'Advertising parts of an address',
  formWords: 'Form words',
}

/** The settings that bear on the method that is shown. */
export function SettingsEditor(): ReactNode {
  const { method, analysis } = useSession()
  const { settings } = useChosenSettings()
  const seeded = useInspector((state) => state.seeded)
  const paper = method === 'paper'
  const terms = paper
    ? Object.entries(DEFAULT_SETTINGS.terms)
    : analysis.terms.filter((term) => term !== 'stay').map((term) => [term, 1] as const)
  const weights: Record<string, number> = paper ? settings.terms : settings.learned.terms
  return (
    <>
      <Section title="The walk">
        <NumberSetting
          label="d"
          path={paper ? ['damping'] : ['learned', 'damping']}
          slider={{ min: 0.01, max: 0.99, step: 0.01 }}
          value={paper ? settings.damping : (settings.learned.damping ?? analysis.damping)}
        />
        <NumberSetting label="Threshold" path={['threshold']} value={settings.threshold} />
        <NumberSetting label="Most rounds" path={['maxRounds']} value={settings.maxRounds} />
        <Switch label="Use my labels as seeds" checked={seeded} onChange={(on) => change({ seeded: on })} />
      </Section>
      <Section title={paper ? 'Weights of the terms' : 'Factors on the model’s terms'}>
        {terms.map(([term, usual]) => (
          <NumberSetting
            key={term}
            label={describeTerm(term)}
            path={paper ? ['terms', term] : ['learned', 'terms', term]}
            value={weights[term] ?? usual}
            whenOn={usual}
            slider={{ min: 0, max: 20, step: 0.25 }}
          />
        ))}
      </Section>
      {paper && (
        <Section title="Features, in log-odds of the pull">
          {ROLES.map((category) => (
            <details key={category} className="graphs-details">
              <summary>
                <CategoryChip category={category} />
              </summary>
              <div className="graphs-features">
                {Object.entries(settings.features[category]).map(([feature, weight]) => (
                  <NumberSetting
                    key={feature}
                    label={FEATURE_MEANINGS[feature as Feature]}
                    path={['features', category, feature]}
                    value={weight}
                    slider={{ min: -8, max: 8, step: 0.5 }}
                  />
                ))}
              </div>
            </details>
          ))}
        </Section>
      )}
      <Section title="Word lists">
        {Object.entries(settings.words).map(([list, words]) => (
          <WordsSetting key={list} label={LIST_NAMES[list] ?? list} path={['words', list]} words={words} />
        ))}
      </Section>
    </>
  )
}
