import { Check, Plus } from 'lucide-react'
import { memo, type ReactNode, useState } from 'react'
import { shortAddress } from '../../../../engine/webs/headline-wording.ts'
import { count } from '../../../../engine/wording.ts'
import type { Offer, OfferedList } from '../../../../main/webs/site-offers.ts'
import { api } from '../../../api/api.ts'
import { Button } from '../../../ui/button.tsx'
import { Badge, Spinner } from '../../../ui/states.tsx'

const LISTS_SHOWN = 5

function ListRow({ list, follow }: { list: OfferedList; follow(): Promise<void> }): ReactNode {
  const [busy, setBusy] = useState(false)
  const { name, stories, headlines, followed } = list
  function click(): Promise<void> {
    setBusy(true)
    return follow().finally(() => setBusy(false))
  }
  return (
    <li className="row">
      <div className="grow">
        <div className="truncate">
          <b>{name}</b> <span className="muted">· {count(stories, 'link')}</span>
        </div>
        {[...new Set(headlines)].map((headline) => (
          <div key={headline} className="truncate small muted">
            {headline}
          </div>
        ))}
      </div>
      <Button
        icon={followed ? Check : Plus}
        aria-label={`${followed ? 'Following' : 'Follow'} ${name}`}
        disabled={busy || followed}
        onClick={click}
      >
        {followed ? 'Following' : 'Follow'}
      </Button>
    </li>
  )
}

/** A site with its best lists, or with the reason that it has none. */
export const OfferedSite = memo(function OfferedSite({ offer }: { offer: Offer }): ReactNode {
  const [all, setAll] = useState(false)
  const { id, address, title, state, error, lists, known, alone } = offer
  const visible = all ? lists : lists.slice(0, alone ? LISTS_SHOWN : 1)
  return (
    <article className="webs-offer">
      <div className="row">
        <h3 className="grow truncate" title={address}>
          {title || shortAddress(address)} {title && <span className="muted small">{shortAddress(address)}</span>}
        </h3>
        {state === 'loading' && <Spinner />}
        {state === 'waiting' && <Badge>waiting</Badge>}
        {state === 'cancelled' && <Badge>cancelled</Badge>}
        {state === 'failed' && <Badge tone="danger">failed</Badge>}
        {known && <Badge tone="success">in your web</Badge>}
      </div>
      {error && <p className="muted">{error}</p>}
      {lists.length > 0 && (
        <ul>
          {visible.map((list, at) => (
            <ListRow key={at} list={list} follow={() => api.webs.followOffered(id, at)} />
          ))}
        </ul>
      )}
      {visible.length < lists.length && (
        <Button variant="quiet" onClick={() => setAll(true)}>
          Show {count(lists.length - visible.length, 'more list')}
        </Button>
      )}
    </article>
  )
})
