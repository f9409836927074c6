import { type ReactNode, useMemo } from 'react'
import { leavesOfBlocks, type Selection } from '../../../engine/assist/selection.ts'
import { addressesOf } from '../../../engine/assist/source.ts'
import { blockLabels, leafLabels } from '../../../engine/labels/resolve.ts'
import { lookOf } from '../../../engine/scheme/scheme.ts'
import { runCommand } from '../../shell/commands.ts'
import { readableAddress } from '../../ui/format.ts'
import { Keys } from '../../ui/keys.tsx'
import { Actions } from './actions.tsx'
import { type OpenPage, useSession } from './session.ts'
import { describeVerdicts, selectionName } from './wording.ts'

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
    return said.size ? [`${name}: ${said.size > 1 ? 'mixed' : lookOf(scheme, [...said][0]).title}`] : []
  })
  const about = [
    describeVerdicts(
      scheme,
      blocks.map((block) => verdicts[block]),
    ),
    ...opinions,
  ].join(' · ')
  const { links, pictures } = addressesOf(segmented.page, leavesOfBlocks(segmented, blocks))
  const [address, ...more] = links.length ? links : pictures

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
            Click a block
            {sheet.questions.length > 0 && (
              <>
                , or <Keys keys="n" /> for the next {verdicts.some(({ kind }) => !kind) ? 'unlabelled' : 'doubtful'} one
              </>
            )}
          </p>
        )}
      </div>
      <p className="label-hint" role="status">
        {hint}
      </p>
      <p className="small muted row">
        {address && (
          <>
            <span>{links.length ? 'Link' : 'Shows'}</span>
            <bdi className="label-address truncate" dir="ltr" title={address}>
              {readableAddress(address)}
            </bdi>
            {more.length > 0 && <span>+{more.length}</span>}
          </>
        )}
      </p>
      <Actions open={open} selected={blocks.length > 0} />
    </section>
  )
}
