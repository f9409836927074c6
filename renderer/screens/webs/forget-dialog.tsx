import type { ReactNode } from 'react'
import type { Losses } from '../../../engine/webs/record/losses.ts'
import type { EntryPoint } from '../../../engine/webs/web.ts'
import { count } from '../../../engine/wording.ts'
import type { Forgotten } from '../../../main/webs/forgetting.ts'
import { api } from '../../api/api.ts'
import { ask } from '../../ui/ask.tsx'
import { Button } from '../../ui/button.tsx'
import { Dialog } from '../../ui/dialog.tsx'
import { oneAtATime } from '../one-at-a-time.ts'
import './lists.css'

interface ForgetProps {
  title: string
  action: string
  losses: Losses
  answer(agreed: boolean): void
}

function ForgetDialog({ title, action, losses: { entryPoints, pages, visits }, answer }: ForgetProps): ReactNode {
  const actions = (
    <>
      <Button data-autofocus onClick={() => answer(false)}>
        Cancel
      </Button>
      <Button type="submit" variant="danger">
        {action}
      </Button>
    </>
  )
  return (
    <Dialog title={title} width={520} actions={actions} onSubmit={() => answer(true)} onClose={() => answer(false)}>
      <p>
        {count(entryPoints.length, 'entry point')}
        {pages.length > 0 && `, ${count(pages.length, 'other page')}`} and {count(visits, 'visit')} go for good, with
        their history and drafts.
      </p>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it */}
      <section className="webs-list" aria-label="What will go" tabIndex={0}>
        {entryPoints.map(({ id, title: name, url, templates }) => (
          <div key={id}>
            <b>{name}</b>
            <div className="muted">
              {url} · {count(templates, 'template')}
            </div>
          </div>
        ))}
        {pages.map(({ id, entry, url }) => (
          <div key={id}>
            {url} <span className="muted">under {entry}</span>
          </div>
        ))}
      </section>
    </Dialog>
  )
}

async function forget(what: Forgotten, title: string, action: string): Promise<void> {
  const losses = await api.webs.losses(what)
  if (await ask<boolean>((answer) => <ForgetDialog {...{ title, action, losses, answer }} />))
    await api.webs.forget(what)
}

export const forgetSite = oneAtATime((url: string): Promise<void> => {
  return forget({ site: url }, `Forget the site of ${new URL(url).hostname}?`, 'Forget the site')
})

export const removeEntry = oneAtATime(({ templates }: EntryPoint): Promise<void> => {
  return forget({ entry: templates[0].id }, 'Remove this entry point?', 'Remove the entry point')
})
