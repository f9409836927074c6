import { type ReactNode, useState } from 'react'
import { messageOf } from '../../../engine/errors.ts'
import type { LoginChoices } from '../../../main/api/services/logins.ts'
import type { LoginUse } from '../../../main/fetch/logins.ts'
import { api } from '../../api/api.ts'
import { ask } from '../../ui/ask.tsx'
import { Button } from '../../ui/button.tsx'
import { Dialog } from '../../ui/dialog.tsx'
import { Checkbox } from '../../ui/fields.tsx'
import { Notice } from '../../ui/states.tsx'
import { oneAtATime } from '../one-at-a-time.ts'

const USES: [LoginUse, string][] = [
  ['browse', 'Browse and import'],
  ['web', 'My personal web'],
]

function LoginsDialog({ first, onClose }: { first: LoginChoices; onClose(): void }): ReactNode {
  const [{ current, kept }, setChoices] = useState(first)
  const [error, setError] = useState<unknown>()
  const sites = [...new Set([current, ...kept.map(({ site }) => site).sort()])].filter(Boolean)
  const attempt = (work: Promise<void>): Promise<void> =>
    work
      .then(() => api.logins.list())
      .then(setChoices)
      .then(() => setError(undefined), setError)
  return (
    <Dialog title="Stay logged in" width={600} onClose={onClose}>
      <div className="stack">
        <p className="muted">
          Log in to a site in Browse, then choose what stays logged in. Its cookies are kept in your own data folder,
          never in a workspace or an export. Pages that you capture show what you see there, such as your name.
        </p>
        {sites.map((site) => (
          <div key={site} className="row">
            <strong className="grow truncate">{site}</strong>
            {USES.map(([use, label]) => (
              <Checkbox
                key={use}
                label={label}
                aria-label={`${label}: ${site}`}
                checked={kept.some((login) => login.site === site && login.use === use)}
                onChange={(on) => attempt(on ? api.logins.keep(site, use) : api.logins.stopKeeping(site, use))}
              />
            ))}
            <Button
              aria-label={`Forget ${site}`}
              title="Delete its cookies, in Browse too"
              onClick={() => attempt(api.logins.forget(site))}
            >
              Forget
            </Button>
          </div>
        ))}
        {sites.length === 0 && <p>No log-in is kept.</p>}
        {kept.some(({ use }) => use === 'web') && (
          <p className="muted small">Whoever has the address of your served web can read these sites as you.</p>
        )}
        {error !== undefined && <Notice tone="danger">{messageOf(error)}</Notice>}
      </div>
    </Dialog>
  )
}

export const openLoginsDialog = oneAtATime(async (): Promise<void> => {
  const first = await api.logins.list()
  await ask<void>((answer) => <LoginsDialog first={first} onClose={answer} />)
})
