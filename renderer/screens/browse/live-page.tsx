import { type ReactNode, useEffect, useRef } from 'react'
import { VIEWPORT } from '../../../engine/page/page.ts'
import { api } from '../../api/api.ts'
import { bridge } from '../../api/pipe.ts'
import { useDropStage } from '../../files/drop.tsx'
import { useOpenDialogs } from '../../ui/dialog.tsx'
import { useToastsHeight } from '../../ui/toasts.tsx'
import { LivePicture } from './screencast.tsx'

/** Several windows may show the one live page. */
const WINDOW = crypto.randomUUID()

/** Keeps room for the live page, and tells main where that is. */
export function LivePage(): ReactNode {
  const room = useRef<HTMLDivElement>(null)
  // Nothing can be drawn over Electron's own view, so it gives way to dialogs, dragged files and toasts.
  const dropping = useDropStage(Boolean)
  const covered = useOpenDialogs((count) => count > 0 || dropping) && Boolean(bridge)
  const toastsHeight = useToastsHeight((height) => (bridge ? height : 0))

  useEffect(() => {
    if (covered) return
    const place = (): void => {
      const { x = 0, y = 0, width = 0, height = 0 } = room.current?.getBoundingClientRect() ?? {}
      if (width > 0 && height > 0) api.browse.place({ x, y, width, height }, WINDOW)
    }
    // The room keeps its size, but moves, when a window wider than the page is resized.
    const observer = new ResizeObserver(place)
    for (const element of [room.current, document.body]) if (element) observer.observe(element)
    return () => {
      observer.disconnect()
      api.browse.place(undefined, WINDOW)
    }
  }, [covered])

  return (
    <div className="browse-desk grow" style={{ paddingBottom: toastsHeight }}>
      <div ref={room} className="browse-page" style={{ maxWidth: VIEWPORT.width }}>
        {!bridge && <LivePicture />}
      </div>
    </div>
  )
}
