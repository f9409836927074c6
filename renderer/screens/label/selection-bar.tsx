import {
  Check,
  Combine,
  Copy,
  Eraser,
  EyeOff,
  type LucideIcon,
  Maximize2,
  Minimize2,
  Rows3,
  Scissors,
  Waypoints,
} from 'lucide-react'
import { type ReactNode, useMemo } from 'react'
import type { Selection } from '../../../engine/assist/selection.ts'
import { blockLabels, leafLabels } from '../../../engine/labels/resolve.ts'
import { lookOf, type Scheme } from '../../../engine/scheme/scheme.ts'
import { runCommand } from '../../shell/commands.ts'
import { IconButton } from '../../ui/button.tsx'
import { Keys } from '../../ui/keys.tsx'
import { clearKeys } from './choices.ts'
import { type OpenPage, useSession } from './session.ts'
import { selectionName, sourceOf } from './wording.ts'

const actionsFor = (scheme: Scheme): [command: string, icon: LucideIcon, label: string, keys: string][] => [
  ['widen', Maximize2, 'Widen', 'ArrowLeft'],
  ['narrow', Minimize2, 'Narrow', 'ArrowRight'],
  ['likes', Rows3, 'Select all that are built alike', 'l'],
  ['accept', Check, 'Accept', 'a'],
  ['clear', Eraser, 'Clear the label', clearKeys(scheme)[0]],
  ['split', Scissors, 'Split', 'x'],
  ['merge', Combine, 'Merge', 'm'],
  ['hide', EyeOff, 'Hide the banner', 'h'],
  ['site', Copy, 'Apply across the site', 'e'],
  ['explain', Waypoints, 'Explain in Graphs', 'i'],
]

/** What is selected, who says what of it, and what can be done to it. */
export function SelectionBar({ open, selection }: { open: OpenPage; selection: Selection }): ReactNode {
  const { sheet, history, scheme } = open
  const { segmented, verdicts } = sheet
  const others = useMemo(() => {
    const names = new Set(
      history.events.map(({ labeller }) => labeller.name).filter((name) => name !== history.labeller),
    )
    return [...names].map((name) => ({
      name,
      labels: blockLabels(segmented, leafLabels(segmented.page, history.events, name)),
    }))
  }, [segmented, history])

  const hint = useSession((state) => state.hint)
  const { blocks } = selection
  const sources = new Set(blocks.map((block) => sourceOf(verdicts[block])))
  const labelled = blocks.filter((block) => verdicts[block].label).length
  const isSuggested = blocks.every((block) => verdicts[block].kind === 'suggestion')
  const voices = [
    { name: 'Gold', categories: blocks.flatMap((block) => verdicts[block].gold ?? []) },
    ...others.map(({ name, labels }) => ({
      name,
      categories: blocks.flatMap((block) => labels[block]?.category ?? []),
    })),
  ]
  const opinions = voices.flatMap(({ name, categories }) => {
    const said = new Set(categories)
    return said.size ? [`${name}: ${said.size > 1 ? 'mixed' : lookOf(scheme, [...said][0]).title.toLowerCase()}`] : []
  })
  const about = [sources.size === 1 ? [...sources][0] : `${labelled} of ${blocks.length} labelled`, ...opinions].join(
    ' · ',
  )

  return (
    <section className="label-selection" aria-label="Selection">
      <div aria-live="polite" aria-atomic>
        <h2 className="truncate">
          <bdi>{blocks.length ? selectionName(segmented, selection) : 'Nothing is selected'}</bdi>
        </h2>
        {blocks.length ? (
          <p className="small muted row">
            <span className="truncate" title={about}>
              {about}
            </span>
            {isSuggested && (
              <button
                type="button"
                className="label-why"
                title="Show its path in Graphs (I)"
                onClick={() => runCommand('label.explain')}
              >
                Why?
              </button>
            )}
          </p>
        ) : (
          <p className="small muted truncate">
            Click a block, or <Keys keys="n" /> for the next{' '}
            {verdicts.some(({ kind }) => !kind) ? 'unlabelled' : 'doubtful'} one
          </p>
        )}
      </div>
      <p className="label-hint" role="status">
        {hint}
      </p>
      <div className="label-actions">
        {actionsFor(scheme).map(([command, icon, label, keys]) => (
          <IconButton
            key={command}
            {...{ icon, label, keys }}
            disabled={!blocks.length || (history.blind && (command === 'accept' || command === 'explain'))}
            onClick={() => runCommand(`label.${command}`)}
          />
        ))}
      </div>
    </section>
  )
}
