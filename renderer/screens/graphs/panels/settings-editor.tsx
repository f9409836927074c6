import type { ReactNode } from 'react'
import { SEED_TERMS } from '../../../../engine/methods/learned/seeding.ts'
import { factorOn } from '../../../../engine/methods/learned/term-names.ts'
import { FEATURE_MEANINGS, type PaperFeature } from '../../../../engine/methods/paper/features.ts'
import { methodNamed } from '../../../../engine/methods/rank.ts'
import { DEFAULT_SETTINGS, type RankSettings } from '../../../../engine/methods/settings.ts'
import { paperNames } from '../../../../engine/scheme/paper-names.ts'
import { ROLES } from '../../../../engine/scheme/paper-scheme.ts'
import { useScheme } from '../../../store/scheme.ts'
import { CategoryChip } from '../../../ui/category.tsx'
import { Switch } from '../../../ui/fields.tsx'
import { Section } from '../../../ui/layout.tsx'
import { useChosenSettings } from '../settings.ts'
import { change, useInspector } from '../state.ts'
import { describeTerm } from '../words.ts'
import { useGraphSession } from '../work/session.ts'
import { NumberSetting, WordsSetting } from './setting-fields.tsx'

const LIST_NAMES: Record<string, string> = {
  adWords: 'Advertising words',
  adHosts: 'Advertising hosts',
  adPaths: 'Advertising parts of an address',
  formWords: 'Form words',
}

/** The settings that bear on the method that is shown. */
export function SettingsEditor(): ReactNode {
  const { method, analysis } = useGraphSession()
  const { settings } = useChosenSettings()
  const seeded = useInspector((state) => state.seeded)
  const names = paperNames(useScheme())
  const reads = (setting: keyof RankSettings): boolean => methodNamed(method).settings.includes(setting)
  const damping = (path: string[], value: number): ReactNode => (
    <NumberSetting label="d" path={path} slider={{ min: 0.01, max: 0.99, step: 0.01 }} value={value} />
  )
  const term = (path: string[], name: string, value: number | undefined, usual: number): ReactNode => (
    <NumberSetting
      key={name}
      label={describeTerm(name)}
      path={[...path, name]}
      value={value ?? usual}
      whenOn={usual}
      slider={{ min: 0, max: 20, step: 0.25 }}
    />
  )
  const factor = (name: string): ReactNode => term(['learned', 'terms'], name, factorOn(settings, name), 1)
  return (
    <>
      <Section title="The walk">
        {reads('damping') && damping(['damping'], settings.damping)}
        {reads('learned') && damping(['learned', 'damping'], settings.learned.damping ?? analysis.damping)}
        {reads('threshold') && <NumberSetting label="Threshold" path={['threshold']} value={settings.threshold} />}
        {reads('maxRounds') && <NumberSetting label="Most rounds" path={['maxRounds']} value={settings.maxRounds} />}
        <Switch label="Use my labels as seeds" checked={seeded} onChange={(on) => change({ seeded: on })} />
      </Section>
      {reads('terms') && (
        <Section title="Weights of the terms">
          {Object.entries(DEFAULT_SETTINGS.terms).map(([name, usual]) =>
            term(['terms'], name, (settings.terms as Record<string, number>)[name], usual),
          )}
        </Section>
      )}
      {reads('learned') && (
        <Section title="Factors on the model’s terms">
          {analysis.terms.filter((name) => !SEED_TERMS.includes(name)).map(factor)}
        </Section>
      )}
      {reads('learned') && SEED_TERMS.some((name) => analysis.terms.includes(name)) && (
        <Section title="Factors on the edges to labels">
          <p className="muted small">They change what your labels suggest. The figures below leave labels aside.</p>
          {SEED_TERMS.map(factor)}
        </Section>
      )}
      {reads('features') && (
        <Section title="Features, in log-odds of the pull">
          {ROLES.map((role, at) => (
            <details key={role} className="graphs-details">
              <summary>
                <CategoryChip category={names[at] ?? role} />
              </summary>
              <div className="graphs-features">
                {Object.entries(settings.features[role]).map(([feature, weight]) => (
                  <NumberSetting
                    key={feature}
                    label={FEATURE_MEANINGS[feature as PaperFeature]}
                    path={['features', role, feature]}
                    value={weight}
                    slider={{ min: -8, max: 8, step: 0.5 }}
                  />
                ))}
              </div>
            </details>
          ))}
        </Section>
      )}
      {reads('words') && (
        <Section title="Word lists">
          {Object.entries(settings.words).map(([list, words]) => (
            <WordsSetting key={list} label={LIST_NAMES[list] ?? list} path={['words', list]} words={words} />
          ))}
        </Section>
      )}
    </>
  )
}
