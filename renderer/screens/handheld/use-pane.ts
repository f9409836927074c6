import { useEffect, useId, useRef, useState } from 'react'
import type { Gesture, Lead, PaneRequest, Shot } from '../../../main/preview/pane.ts'
import { api } from '../../api/api.ts'
import { type Async, useAsync } from '../../ui/use-async.ts'

export interface Pane extends Omit<Async<Shot | undefined>, 'value'> {
  shot: Shot | undefined
  act(gesture: Gesture): void
}

/** Keeps an emulated tab showing the request, and again at each new `round`. */
export function usePane(request: PaneRequest | undefined, round: number, onLead: (lead: Lead) => void): Pane {
  const id = useId()
  const loaded = useAsync(async () => request && api.handheld.show(id, request), [JSON.stringify(request), round])
  const [moved, setMoved] = useState<{ from: Shot | undefined; shot: Shot }>()
  const waiting = useRef<Gesture[]>([])
  useEffect(() => () => void api.handheld.close(id), [id])

  /** Scrolling that piles up while a picture is on its way goes as one gesture. */
  async function act(gesture: Gesture): Promise<void> {
    const queue = waiting.current
    const last = queue.length > 1 ? queue.at(-1) : undefined
    if (last?.type === 'scroll' && gesture.type === 'scroll') {
      Object.assign(last, { across: last.across + gesture.across, down: last.down + gesture.down })
    } else if (queue.push(gesture) === 1) {
      try {
        for (; queue.length > 0; queue.shift()) {
          const answer = await api.handheld.act(id, queue[0])
          if (answer && 'png' in answer) setMoved({ from: loaded.value, shot: answer })
          else if (answer) onLead(answer)
        }
      } finally {
        queue.length = 0
      }
    }
  }

  return { ...loaded, shot: moved && moved.from === loaded.value ? moved.shot : loaded.value, act }
}
