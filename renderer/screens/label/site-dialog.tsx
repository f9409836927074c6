import { SearchX } from 'lucide-react'
import { type ReactNode, useEffect, useRef, useState } from 'react'
import { leavesOfBlocks } from '../../../engine/assist/selection.ts'
import { type Category, NONE } from '../../../engine/scheme/categories.ts'
import { lookOf } from '../../../engine/scheme/scheme.ts'
import { count } from '../../../engine/wording.ts'
import type { SiteMatch, SiteSearch } from '../../../main/workspace/site-labels.ts'
import { api } from '../../api/api.ts'
import { FrozenPage, type FrozenPageHandle } from '../../frozen-page/frozen-page.tsx'
import { useScheme } from '../../store/scheme.ts'
import { Button } from '../../ui/button.tsx'
import { Dialog } from '../../ui/dialog.tsx'
import { Empty, Loaded, Notice } from '../../ui/states.tsx'
import { useAsync } from '../../ui/use-async.ts'
import { editor, type OpenPage, useSession } from './session.ts'
import { closeDialog } from './view-options.ts'

function Preview({ match }: { match: SiteMatch }): ReactNode {
  const contents = useAsync(() => api.label.contents(match.record.id), [match])
  const scheme = useScheme()
  const page = useRef<FrozenPageHandle>(null)
  const isThere = contents.value?.record.id === match.record.id
  useEffect(() => {
    if (isThere) page.current?.reveal([match.events[0].anchor.node])
  }, [isThere, match])
  const highlights = match.events.map(({ anchor, category }, index) => ({
    nodes: [anchor.node],
    colour: lookOf(scheme, category ?? NONE).colour,
    fill: 0.25,
    caption: index === 0 && category ? lookOf(scheme, category).title : undefined,
  }))
  return (
    <Loaded state={contents}>
      {({ record, segmented }) => (
        <FrozenPage
          ref={page}
          document={record.document}
          segmented={segmented}
          highlights={isThere ? highlights : []}
        />
      )}
    </Loaded>
  )
}

function labelledLeaves({ sheet }: OpenPage): Map<number, Category> {
  const leaves = new Map<number, Category>()
  for (const leaf of leavesOfBlocks(sheet.segmented, useSession.getState().selection.blocks)) {
    const label = sheet.labels.get(leaf)
    if (label) leaves.set(leaf, label.category)
  }
  return leaves
}

/** Shows where the selection's labels would go on the site's other pages, and records them as one edit. */
export function SiteDialog({ open }: { open: OpenPage }): ReactNode {
  const { id, site } = open.contents.record
  const [leaves] = useState(() => labelledLeaves(open))
  const search = useAsync(() => api.label.searchSite(id, leaves), [id, leaves])
  const [choices, setChoices] = useState<ReadonlyMap<SiteMatch, boolean>>(new Map())
  const [previewed, setPreviewed] = useState(0)
  // A category that the labeller chose is only replaced if they tick that page.
  const isChosen = (match: SiteMatch): boolean => choices.get(match) ?? !match.overruled
  const chosen = search.value?.matches.filter(isChosen) ?? []

  function close(): void {
    if (search.loading) api.tasks.cancel('search-site')
    closeDialog()
  }

  function apply(): void {
    if (!chosen.length) return
    const blocks = chosen.reduce((sum, match) => sum + match.blocks, 0)
    const events = chosen.flatMap((match) => match.events)
    editor.recordElsewhere(open, events, `Labelled ${count(blocks, 'block')} on ${count(chosen.length, 'page')}.`)
    closeDialog()
  }

  function render({ matches, searched, unreadable, blind }: SiteSearch): ReactNode {
    const leftOut = blind > 0 && `Left out: ${count(blind, 'page')} that you label blind.`
    if (!matches.length) {
      return (
        <Empty icon={SearchX} title="Nothing to change">
          {!leaves.size
            ? 'Label the selection first. Its labels can then go to the same place on other pages.'
            : searched
              ? `None of the site’s ${count(searched, 'other page')} has this with another label or none. A whole region is found more readily than a part of one.`
              : !blind && 'The workspace has no other page of this site.'}{' '}
          {leftOut}
        </Empty>
      )
    }
    return (
      <>
        <fieldset className="label-site-pages scroll">
          <legend className="small muted">
            Found on {matches.length} of {count(searched, 'other page')}
          </legend>
          {leftOut && <Notice>{leftOut}</Notice>}
          {unreadable > 0 && <Notice tone="warning">{count(unreadable, 'page')} could not be read.</Notice>}
          {matches.map((match, index) => (
            <div key={match.record.id} className="list-row" aria-current={index === previewed}>
              <input
                type="checkbox"
                aria-label={match.record.title || match.record.url}
                checked={isChosen(match)}
                onFocus={() => setPreviewed(index)}
                onChange={({ target }) => setChoices(new Map(choices).set(match, target.checked))}
              />
              <button type="button" className="grow" tabIndex={-1} onClick={() => setPreviewed(index)}>
                <span className="truncate">{match.record.title || match.record.url}</span>
                <span className="small muted">
                  {count(match.blocks, 'block')}
                  {match.overruled > 0 && `, replacing ${count(match.overruled, 'label')} that you gave`}
                </span>
              </button>
            </div>
          ))}
        </fieldset>
        <Preview match={matches[previewed]} />
      </>
    )
  }

  return (
    <Dialog
      title={`Apply across ${site || 'the site'}`}
      width={980}
      onClose={close}
      onSubmit={apply}
      actions={
        <>
          <Button onClick={close}>Cancel</Button>
          <Button
            type="submit"
            variant="primary"
            className="label-site-apply"
            data-autofocus
            aria-disabled={!chosen.length}
          >
            {chosen.length ? `Apply to ${count(chosen.length, 'page')}` : 'Apply'}
          </Button>
        </>
      }
    >
      <div className="label-site">
        <Loaded state={search} label="Searching the site’s pages…">
          {render}
        </Loaded>
      </div>
    </Dialog>
  )
}
