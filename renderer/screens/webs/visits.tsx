import { Footprints, Trash2 } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { shortAddress } from '../../../engine/webs/headline-wording.ts'
import type { Visit } from '../../../engine/webs/record/visit.ts'
import { api, useEvent } from '../../api/api.ts'
import { confirm } from '../../ui/ask.tsx'
import { IconButton } from '../../ui/button.tsx'
import { TextField } from '../../ui/fields.tsx'
import { dateAndTime } from '../../ui/format.ts'
import { Empty, Loaded } from '../../ui/states.tsx'
import { useAsync } from '../../ui/use-async.ts'
import { duration } from './wording.ts'

const MOST_SHOWN = 300

async function forget({ id, title, url }: Visit): Promise<void> {
  const message = `The visit to “${title || url}” goes for good, with the interest that it added and the history and drafts of the templates that it touched.`
  if (await confirm({ title: 'Forget this visit?', message, action: 'Forget the visit', danger: true }))
    await api.webs.forget({ visit: id })
}

function VisitTable({ visits }: { visits: Visit[] }): ReactNode {
  const [filter, setFilter] = useState('')
  const found = visits.filter(({ title, url }) => `${title} ${url}`.toLowerCase().includes(filter.trim().toLowerCase()))
  return (
    <>
      <div className="row padded">
        <TextField
          label="Filter the visits"
          hideLabel
          type="search"
          placeholder="Filter by title or address"
          value={filter}
          onChange={setFilter}
        />
        <span className="muted">
          {found.length > MOST_SHOWN && `The latest ${MOST_SHOWN} of ${found.length}. `}
          Visits stay on this computer; they are never exported or published.
        </span>
      </div>
      <div className="grow scroll">
        <table className="table webs-visits">
          <thead>
            <tr>
              <th>When</th>
              <th>Page</th>
              <th>Address</th>
              <th className="number">Time spent</th>
              <th>Forget</th>
            </tr>
          </thead>
          <tbody>
            {found
              .slice(-MOST_SHOWN)
              .reverse()
              .map((visit) => (
                <tr key={visit.id}>
                  <td className="muted">{dateAndTime(visit.time)}</td>
                  <td className="truncate">{visit.title}</td>
                  <td className="truncate muted">{shortAddress(visit.url)}</td>
                  <td className="number">{duration(visit.seconds)}</td>
                  <td>
                    <IconButton
                      icon={Trash2}
                      label={`Forget the visit to ${visit.title || visit.url}`}
                      onClick={() => forget(visit)}
                    />
                  </td>
                </tr>
              ))}
          </tbody>
        </table>
      </div>
    </>
  )
}

export function Visits(): ReactNode {
  const state = useAsync(() => api.webs.visits(), [])
  useEvent('webChanged', state.reload)
  return (
    <Loaded state={state}>
      {(visits) =>
        visits.length ? (
          <VisitTable visits={visits} />
        ) : (
          <Empty icon={Footprints} title="No visits are recorded">
            The pages that you open while recording is on, or from Today, are listed here, and can be forgotten one by
            one.
          </Empty>
        )
      }
    </Loaded>
  )
}
