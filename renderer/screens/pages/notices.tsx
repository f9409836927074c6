import { type ReactNode, useState } from 'react'
import { messageOf } from '../../../engine/errors.ts'
import { count } from '../../../engine/wording.ts'
import type { WorkspaceInfo } from '../../../main/api/services/workspace.ts'
import { api } from '../../api/api.ts'
import { useDoubts } from '../../store/doubts.ts'
import { dismiss, useProblems } from '../../store/problems.ts'
import { Button } from '../../ui/button.tsx'
import { CategoryChip } from '../../ui/category.tsx'
import { Dialog } from '../../ui/dialog.tsx'
import { Loaded, Notice } from '../../ui/states.tsx'
import { useAsync } from '../../ui/use-async.ts'

const MOST_LISTED = 500

function OrphansDialog({ onClose }: { onClose(): void }): ReactNode {
  const state = useAsync(() => api.workspace.orphans(), [])
  return (
    <Dialog title="Labels without a page" width={720} onClose={onClose}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll the list. */}
      <p tabIndex={0} data-autofocus>
        They are kept, and come back by themselves when their page does: merge the whole workspace that they came from.
      </p>
      <Loaded state={state}>
        {(orphans) => (
          <table className="table">
            {orphans.length > MOST_LISTED && <caption>The first {MOST_LISTED}</caption>}
            <thead>
              <tr>
                <th>Page</th>
                <th>Labeller</th>
                <th>Category</th>
                <th>Text</th>
              </tr>
            </thead>
            <tbody>
              {orphans.slice(0, MOST_LISTED).map(({ id, page, labeller, category, anchor }) => (
                <tr key={id}>
                  <td>
                    <code>{page}</code>
                  </td>
                  <td>{labeller.name}</td>
                  <td>{category ? <CategoryChip category={category} /> : 'Cleared'}</td>
                  <td title={anchor.path}>{anchor.quote || anchor.path.split('/').at(-1)}</td>
                </tr>
              ))}
            </tbody>
          </table>
        )}
      </Loaded>
    </Dialog>
  )
}

export function PagesNotices({ info }: { info: WorkspaceInfo }): ReactNode {
  const problems = useProblems()
  const doubtError = useDoubts((state) => state.error)
  const [listing, setListing] = useState(false)
  return (
    <div className="pages-notices">
      {problems.map(({ message, grave }) => (
        <Notice key={message} tone={grave ? 'danger' : 'warning'}>
          <span className="grow">{message}</span>
          {!grave && <Button onClick={() => dismiss(message)}>Dismiss</Button>}
        </Notice>
      ))}
      {info.orphans > 0 && (
        <Notice tone="warning">
          <span className="grow">This workspace lacks the pages of {count(info.orphans, 'label')}.</span>
          <Button onClick={() => setListing(true)}>List them</Button>
        </Notice>
      )}
      {doubtError !== undefined && (
        <Notice tone="warning">The pages cannot be put in order of certainty. {messageOf(doubtError)}</Notice>
      )}
      {listing && <OrphansDialog onClose={() => setListing(false)} />}
    </div>
  )
}
