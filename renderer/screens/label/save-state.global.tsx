import { Check, CircleAlert } from 'lucide-react'
import { type ReactNode, useEffect } from 'react'
import { useStore } from 'zustand'
import { messageOf } from '../../../engine/errors.ts'
import { count } from '../../../engine/wording.ts'
import { Button } from '../../ui/button.tsx'
import { Spinner } from '../../ui/states.tsx'
import { outbox } from './session.ts'
import './label.css'

const flush = (): Promise<void> => outbox.flush()

/** Stays in the status bar on every screen, because an edit may fail after the labeller has moved on. */
export default function SaveState(): ReactNode {
  const { unsaved, failure, acting, used } = useStore(outbox.state)
  const waiting = unsaved.length > 0
  useEffect(() => {
    const hold = (event: Event): unknown => outbox.state.getState().unsaved.length && event.preventDefault()
    addEventListener('beforeunload', hold)
    return () => removeEventListener('beforeunload', hold)
  }, [])

  if (failure && waiting) {
    return (
      <Button variant="danger" icon={CircleAlert} title={`${messageOf(failure)} Click to try again.`} onClick={flush}>
        {count(unsaved.length, 'edit')} not saved
      </Button>
    )
  }
  if (!waiting && !used) return null
  const busy = waiting || acting
  return (
    <span className="label-save-state row muted">
      {busy ? <Spinner /> : <Check aria-hidden />}
      {busy ? 'Saving…' : 'Saved'}
    </span>
  )
}
