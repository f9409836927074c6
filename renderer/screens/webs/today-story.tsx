import { Globe } from 'lucide-react'
import type { MouseEvent, ReactNode } from 'react'
import { shortAddress } from '../../../engine/webs/headline-wording.ts'
import type { Headline } from '../../../main/proxy/today.ts'
import { api } from '../../api/api.ts'
import { show } from '../../shell/state.ts'
import { Button } from '../../ui/button.tsx'
import { Loaded, Loading } from '../../ui/states.tsx'
import { useAsync } from '../../ui/use-async.ts'

/** The proxy's clean HTML, less its foot and forms, which lead nowhere in the window. */
function textOfStory(html: string): { __html: string } {
  const { body } = new DOMParser().parseFromString(html, 'text/html')
  const foot = [...body.querySelectorAll(':scope > hr')].at(-1)
  while (foot?.nextSibling) foot.nextSibling.remove()
  for (const dead of [foot, ...body.querySelectorAll('form')]) dead?.remove()
  return { __html: body.innerHTML }
}

function openInBrowse(url: string): Promise<unknown> {
  show({ screen: 'browse' })
  return api.browse.go(url)
}

export function Story({ headline: { href, url, language } }: { headline: Headline }): ReactNode {
  const state = useAsync(() => api.handheld.readStory(href), [href])

  /** A story's links lead to its notes, to itself or out to its site. */
  function follow(event: MouseEvent<HTMLElement>): unknown {
    const target = (event.target as Element).closest('a')?.getAttribute('href')
    if (!target) return
    event.preventDefault()
    if (target.startsWith('#'))
      return event.currentTarget.querySelector(`a[name="${CSS.escape(target.slice(1))}"]`)?.scrollIntoView()
    return target === href ? state.reload() : openInBrowse(new URLSearchParams(target.split('?')[1]).get('u') ?? url)
  }

  if (state.loading) return <Loading label="Loading the story from its site…" />
  return (
    <Loaded state={state}>
      {(html) => (
        // biome-ignore lint/a11y/useKeyWithClickEvents: only links answer, and Enter on a link is a click.
        <article className="today-story" onClick={follow} onAuxClick={follow}>
          <header className="row">
            <span className="grow muted truncate" title={url}>
              {shortAddress(url)}
            </span>
            <Button variant="quiet" icon={Globe} title="Open it in Browse" onClick={() => openInBrowse(url)}>
              Original
            </Button>
          </header>
          <div lang={language?.lang} dir={language?.dir} dangerouslySetInnerHTML={textOfStory(html)} />
        </article>
      )}
    </Loaded>
  )
}
