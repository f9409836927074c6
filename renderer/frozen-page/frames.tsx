import { type ReactNode, useEffect, useState } from 'react'
import { NODE_STAMP, type Page, viewportOf } from '../../engine/page/page.ts'
import { frozenUrl } from '../api/pipe.ts'
import { answerDeviceQueries } from './device-queries.ts'
import { LoadedCopy } from './loaded-copy.ts'
import type { Zoom } from './zoom.tsx'

/** Loading a frame or taking one away takes the window's own thread, so the page in sight gets it first. */
const PRELOAD_DELAY = 250

export interface FrozenCopy {
  /** The name of its HTML file. */
  document: string
  page: Page
}

interface Frames {
  /** Undefined until the copy has loaded. */
  loadedCopy: LoadedCopy | undefined
  /** The frame has loaded something else, such as an error. */
  failed: boolean
  frames: ReactNode
}

/** The frame of a frozen copy, and a hidden one in which the next is loaded and measured. */
export function useFrames(shown: FrozenCopy, next: FrozenCopy | undefined, { scale, room }: Zoom): Frames {
  const [loadedCopies, setLoadedCopies] = useState<ReadonlyMap<string, LoadedCopy>>(new Map())
  const [kept, setKept] = useState<FrozenCopy[]>([])
  const [failure, setFailure] = useState<{ document: string; frame: Element }>()
  const loaded = loadedCopies.get(shown.document)
  const loadedCopy = loaded?.frame.isConnected ? loaded : undefined

  useEffect(() => {
    const timer = loadedCopy && setTimeout(() => setKept(next ? [shown, next] : [shown]), PRELOAD_DELAY)
    return () => clearTimeout(timer)
  }, [loadedCopy, next])

  async function take({ document, page }: FrozenCopy, frame: HTMLIFrameElement): Promise<void> {
    if (page.device && frame.contentDocument) answerDeviceQueries(frame.contentDocument)
    // Fonts are only asked for by a layout.
    frame.contentDocument?.documentElement?.getBoundingClientRect()
    await frame.contentDocument?.fonts.ready
    if (!frame.contentDocument?.querySelector(`[${NODE_STAMP}]`)) {
      // The folder may be back by the time that the next page is wanted, and then it loads afresh.
      if (document === shown.document) setFailure({ document, frame })
      return setKept((before) => before.filter((copy) => copy.document !== document))
    }
    const fresh = new LoadedCopy(frame, page)
    fresh.setRoom(room)
    fresh.look()
    setLoadedCopies((before) => new Map([...before].filter(([, each]) => each.frame.isConnected)).set(document, fresh))
  }

  const copies = [...new Map([...kept, shown].map((copy) => [copy.document, copy])).values()]
  // Sorted, because a frame that React moved among its siblings would load again.
  copies.sort((a, b) => (a.document < b.document ? -1 : 1))
  const frames = copies.map((copy) => (
    <iframe
      key={copy.document}
      title={copy === shown ? 'Frozen copy of the page' : 'Frozen copy of another page'}
      className="frozen-frame"
      data-shown={(copy === shown && loadedCopy !== undefined) || undefined}
      sandbox="allow-same-origin"
      src={frozenUrl(copy.document)}
      width={viewportOf(copy.page).width}
      height={viewportOf(copy.page).height}
      style={{ scale }}
      tabIndex={-1}
      aria-hidden
      onLoad={(event) => take(copy, event.currentTarget)}
    />
  ))
  return { loadedCopy, frames, failed: failure?.document === shown.document && failure.frame.isConnected }
}
