import { Newspaper } from 'lucide-react'
import { type ReactNode, useEffect, useRef, useState } from 'react'
import { ageOf, tallyOf } from '../../../engine/webs/headline-wording.ts'
import type { Headline } from '../../../main/proxy/today.ts'
import { api, useEvent } from '../../api/api.ts'
import { Button } from '../../ui/button.tsx'
import { dateAndTime } from '../../ui/format.ts'
import { Badge, Empty, Loaded, Notice } from '../../ui/states.tsx'
import { useAsync } from '../../ui/use-async.ts'
import { inSteadyOrder } from './steady-order.ts'
import { Story } from './today-story.tsx'
import './today.css'

export function TodayView(): ReactNode {
  // The copies show at once, and then what the sites say now.
  const [patient, setPatient] = useState(false)
  const state = useAsync(() => api.handheld.today(patient), [patient])
  const [open, setOpen] = useState<Headline>()
  const { value, reload } = state
  const order = useRef<string[]>([])
  const headlines = inSteadyOrder(value?.headlines ?? [], order.current)
  // Only once the person reads, so that sites which arrive late still take their turns.
  useEffect(() => {
    if (open) order.current = headlines.map(({ url }) => url)
  })
  useEvent('webChanged', ({ forgotten }) => {
    if (forgotten) setOpen(undefined)
    reload()
  })
  useEffect(() => {
    if (value) setPatient(true)
    if (value?.sites.some(({ loading }) => loading)) reload()
  }, [value, reload])
  return (
    <Loaded state={state} label="Asking your sites…">
      {({ time, sites }) => (
        <div className="today grow">
          <section className="scroll" aria-label="Today's reading">
            <div className="row padded">
              <span className="grow muted">{tallyOf(headlines)}</span>
              <Button disabled={state.loading} onClick={() => api.handheld.refresh().then(reload)}>
                Ask the sites again
              </Button>
            </div>
            {sites.map(
              ({ title, href, loading, problem }) =>
                (loading || problem) && (
                  <Notice key={href} tone={problem ? 'warning' : undefined}>
                    <b>{title}</b> · {problem ?? 'Still loading…'}
                  </Notice>
                ),
            )}
            <ul>
              {headlines.map((headline) => (
                <li key={headline.href}>
                  <button
                    type="button"
                    className={headline.read ? 'today-headline read' : 'today-headline'}
                    aria-current={headline.url === open?.url}
                    onClick={() => setOpen(headline)}
                  >
                    <span dir="auto">{headline.text}</span>
                    <small className="muted" title={`First seen ${dateAndTime(headline.firstSeen)}`}>
                      {headline.isNew && <Badge tone="accent">New</Badge>} {headline.read && 'Read · '}
                      {headline.sites.map(({ title }) => title).join(', ')} · {ageOf(headline.firstSeen, time)}
                    </small>
                  </button>
                </li>
              ))}
            </ul>
          </section>
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll the story. */}
          <section className="scroll" aria-label="Story" tabIndex={0}>
            {open ? (
              <Story key={open.href} headline={open} />
            ) : (
              <Empty icon={Newspaper} title={headlines.length ? 'Choose a headline' : 'No headlines'}>
                The lists that you follow are mixed here by interest. What you read counts toward it.
              </Empty>
            )}
          </section>
        </div>
      )}
    </Loaded>
  )
}
