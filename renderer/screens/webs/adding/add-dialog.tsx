import { FileUp } from 'lucide-react'
import { type ReactNode, useEffect, useState } from 'react'
import { messageOf } from '../../../../engine/errors.ts'
import { count } from '../../../../engine/wording.ts'
import type { Offer } from '../../../../main/webs/site-offers.ts'
import { api, useEvent } from '../../../api/api.ts'
import { useDrop } from '../../../files/drop.tsx'
import { pickFiles } from '../../../files/pick.tsx'
import { useTask } from '../../../shell/tasks.tsx'
import { Button } from '../../../ui/button.tsx'
import { Dialog } from '../../../ui/dialog.tsx'
import { TextField } from '../../../ui/fields.tsx'
import { Spacer } from '../../../ui/layout.tsx'
import { Notice, ProgressBar } from '../../../ui/states.tsx'
import { oneAtATime } from '../../one-at-a-time.ts'
import { OfferedSite } from './offered-site.tsx'
import './adding.css'

const followBest = oneAtATime(() => api.webs.followBest())
const offerAgain = oneAtATime(() => api.webs.offerAgain())
const offerText = oneAtATime((text: string) => api.webs.offerTyped(text))

function useOffers(): Offer[] {
  const [offers, setOffers] = useState<Offer[]>([])
  useEffect(() => void api.webs.offers().then(setOffers), [])
  useEvent('offersChanged', (change) =>
    setOffers((old) => (Array.isArray(change) ? change : old.map((one) => (one.id === change.id ? change : one)))),
  )
  return offers
}

export function AddDialog({ onClose }: { onClose(): void }): ReactNode {
  const offers = useOffers()
  const task = useTask('add-sites')
  const [text, setText] = useState('')
  const [error, setError] = useState<string>()

  function attempt(work: Promise<unknown>): void {
    setError(undefined)
    work.catch((failure) => failure?.name === 'AbortError' || setError(messageOf(failure)))
  }
  async function offerFiles(paths: string[]): Promise<void> {
    for (const path of paths) await api.webs.offerFile(path)
  }
  async function offerTyped(): Promise<void> {
    await offerText(text)
    setText((now) => (now === text ? '' : now))
  }
  const chooseFile = (): void =>
    attempt(pickFiles({ title: 'Add the sites of bookmarks, an OPML file or a list of addresses' }).then(offerFiles))
  useDrop('Add the sites of this file', (paths) => attempt(offerFiles(paths)))

  const canLook = !task && text.trim() !== ''
  const ready = offers.filter(({ state }) => state === 'ready')
  const open = ready.filter(({ known, lists }) => !known && !lists.some(({ followed }) => followed)).length
  const failed = offers.filter(({ state }) => state === 'failed').length
  const actions = (
    <>
      {offers.length > 0 && !task && <Button onClick={() => attempt(api.webs.clearOffers())}>Clear the list</Button>}
      {offers.some(({ canRetry }) => canRetry) && !task && (
        <Button onClick={() => attempt(offerAgain())}>Try the rest again</Button>
      )}
      <Spacer />
      {offers.length > 1 && open > 0 && (
        <Button variant="primary" disabled={!!task} onClick={() => attempt(followBest())}>
          Follow the best list of {count(open, 'site')}
        </Button>
      )}
      <Button onClick={onClose}>Done</Button>
    </>
  )

  return (
    <Dialog
      title="Add sites"
      width={720}
      actions={actions}
      onClose={onClose}
      onSubmit={() => canLook && attempt(offerTyped())}
    >
      <div className="row">
        <TextField
          className="grow"
          label="Address of a site"
          hideLabel
          placeholder="example.org/news"
          value={text}
          onChange={setText}
        />
        <Button type="submit" variant={offers.length ? 'normal' : 'primary'} disabled={!canLook}>
          Find its stories
        </Button>
        <Button icon={FileUp} disabled={!!task} onClick={chooseFile}>
          From a file…
        </Button>
      </div>
      {error && <Notice tone="danger">{error}</Notice>}
      {!offers.length && (
        <p className="muted">
          Pagewalk loads the page and offers its lists of stories, best first. To add many sites, choose your browser’s
          bookmarks exported as HTML, a feed reader’s OPML file, or a list of addresses.
        </p>
      )}
      {(task || offers.length > 1) && (
        <div className="row">
          <span className="webs-offers-status muted" role="status">
            {task
              ? `${task.title}… ${(task.total ?? 0) > 1 ? `${task.done} of ${task.total}` : ''}`
              : `Stories on ${ready.length} of ${count(offers.length, 'site')}${failed ? `; ${failed} failed` : ''}`}
          </span>
          {task && <ProgressBar label={task.title} done={task.done} total={task.total} />}
          {task && <Button onClick={() => api.tasks.cancel(task.id)}>Cancel</Button>}
        </div>
      )}
      {offers.length > 0 && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
        <section className="webs-offers" aria-label="Sites" tabIndex={0}>
          {offers.map((offer) => (
            <OfferedSite key={offer.id} offer={offer} />
          ))}
        </section>
      )}
    </Dialog>
  )
}
