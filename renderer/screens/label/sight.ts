import { useShell } from '../../shell/state.ts'
import { useSeen } from '../../ui/use-seen.ts'
import { useSession } from './session.ts'

/** How much of the open page the labeller has had time to see. */
export interface Sight {
  /** Its title and blocks, which is all that there is of a page whose copy is missing. */
  canSkip: boolean
  /** Its copy and its predictions too. */
  canFinish: boolean
}

/** `painted` is the frozen copy that is on the screen. */
export function useSight(painted: string | undefined): Sight {
  const pageId = useShell((state) => state.pageId)
  const open = useSession(({ open }) => (open?.contents.record.id === pageId ? open : undefined))
  const rankError = useSession((state) => state.rankError)
  const isWhole = open?.contents.record.document === painted && (open?.history.blind || open?.advice || rankError)
  const canSkip = useSeen(open && pageId)
  const canFinish = useSeen(open && isWhole ? pageId : undefined)
  return { canSkip, canFinish }
}
