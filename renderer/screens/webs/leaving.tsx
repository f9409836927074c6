import type { ReactNode } from 'react'
import { api, useEvent } from '../../api/api.ts'
import { Loaded } from '../../ui/states.tsx'
import { useAsync } from '../../ui/use-async.ts'
import './lists.css'

/** What can be read in an exported or published web. */
export function Leaving(): ReactNode {
  const state = useAsync(() => api.webs.readable(), [])
  useEvent('webChanged', state.reload)
  return (
    <Loaded state={state}>
      {({ name, entryPoints }) => (
        <>
          <p>
            The pages’ tags and classes leave, with your interest in each destination and the text and addresses below.
            Other text and links go as salted hashes. Visits, history and comments stay here.
          </p>
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it */}
          <section className="webs-list" aria-label="Readable text and addresses" tabIndex={0}>
            <p className="muted">{name}</p>
            {entryPoints.map(({ id, title, texts, addresses }) => (
              <div key={id}>
                <b>{title}</b>
                <ul>
                  {[...new Set([...texts, ...addresses])].map((line) => (
                    <li key={line}>{line}</li>
                  ))}
                </ul>
              </div>
            ))}
          </section>
        </>
      )}
    </Loaded>
  )
}
