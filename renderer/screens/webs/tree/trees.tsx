import { Trash2, X } from 'lucide-react'
import { type ReactNode, useMemo } from 'react'
import { shortAddress } from '../../../../engine/webs/headline-wording.ts'
import type { EntryPoint, PersonalWeb } from '../../../../engine/webs/web.ts'
import { api, useEvent } from '../../../api/api.ts'
import { Button } from '../../../ui/button.tsx'
import { useAsync } from '../../../ui/use-async.ts'
import { forgetSite, removeEntry } from '../forget-dialog.tsx'
import { TreeCard } from './cards.tsx'
import { layOut } from './layout.ts'

function Tree({ web, entry, drafts }: { web: PersonalWeb; entry: EntryPoint; drafts?: number[] }): ReactNode {
  const { cards, edges, width, height } = useMemo(() => layOut(web, entry), [web, entry])
  const { url = '' } = entry.templates[0]
  return (
    <section className="card" aria-label={entry.title}>
      <div className="row webs-entry">
        <h3 className="truncate">{entry.title}</h3>
        <span className="grow truncate muted">{shortAddress(url)}</span>
        <Button variant="quiet" icon={X} onClick={() => removeEntry(entry)}>
          Remove entry point…
        </Button>
        <Button variant="quiet" icon={Trash2} onClick={() => forgetSite(url)}>
          Forget this site…
        </Button>
      </div>
      <div className="scroll">
        <div className="webs-tree" style={{ width, height }}>
          <svg width={width} height={height} aria-hidden="true">
            {edges.map(({ key, path, strength }) => (
              <path key={key} className="webs-edge" d={path} strokeWidth={1.25 + 3 * strength} />
            ))}
          </svg>
          {cards.map(({ key, ...card }) => (
            <TreeCard key={key} {...card} hasDraft={drafts?.includes(card.hpt.id)} />
          ))}
          {cards.length === 1 && (
            <p className="webs-bare muted">No destinations yet. Follow a link on this page while recording.</p>
          )}
        </div>
      </div>
    </section>
  )
}

export function Trees({ web }: { web: PersonalWeb }): ReactNode {
  const drafts = useAsync(() => api.webs.drafts(), [web])
  useEvent('draftChanged', drafts.reload)
  return (
    <div className="grow scroll webs-trees">
      <p className="row small muted webs-legend">
        <span data-kind="page">Page, kept as a template</span>
        <span data-kind="destination">Destination: a part of it that you want</span>
        <span data-kind="edge">Leads to; thicker is more often</span>
        <span>Click a card to see it on today’s page and edit it.</span>
      </p>
      {web.entryPoints.map((entry) => (
        <Tree key={entry.templates[0].id} web={web} entry={entry} drafts={drafts.value} />
      ))}
    </div>
  )
}
