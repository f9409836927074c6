import { CircleAlert, CircleCheck, X } from 'lucide-react'
import { type ReactNode, useEffect, useRef } from 'react'
import { create } from 'zustand'
import { isCancellation, messageOf } from '../../engine/errors.ts'
import { Button, IconButton } from './button.tsx'

interface Toast {
  message: string
  failed?: boolean
  action?: { label: string; run(): void }
}

const MOST_SHOWN = 3
const SHOWN_MILLISECONDS = 6000

const useToasts = create<{ toasts: Toast[] }>(() => ({ toasts: [] }))

/** How far up from the status bar the toasts reach, in pixels. */
export const useToastsHeight = create<number>(() => 0)

function add(added: Toast): void {
  useToasts.setState(({ toasts }) => ({
    toasts: [...toasts.filter(({ message }) => message !== added.message), added].slice(-MOST_SHOWN),
  }))
  if (!added.failed) setTimeout(() => dismiss(added), SHOWN_MILLISECONDS)
}

function dismiss(gone: Toast): void {
  useToasts.setState(({ toasts }) => ({ toasts: toasts.filter((shown) => shown !== gone) }))
}

/** Says for a few seconds that something was done. */
export function toast(message: string, action?: Toast['action']): void {
  add({ message, action })
}

/** Stays until it is dismissed. Every rejection that nothing handles ends here; cancelled work is no failure. */
export function toastError(error: unknown): void {
  if (!isCancellation(error)) add({ message: messageOf(error), failed: true })
}

export function Toasts(): ReactNode {
  const { toasts } = useToasts()
  const ref = useRef<HTMLDivElement>(null)
  // Showing the popover anew puts it above any dialog that opened since.
  useEffect(() => {
    ref.current?.togglePopover(false)
    ref.current?.togglePopover(toasts.length > 0)
    useToastsHeight.setState(ref.current?.offsetHeight ?? 0)
  }, [toasts])
  return (
    <div ref={ref} className="toasts" popover="manual">
      {toasts.map((shown) => (
        <div key={shown.message} className="toast" role={shown.failed ? 'alert' : 'status'}>
          {shown.failed ? <CircleAlert aria-hidden /> : <CircleCheck aria-hidden />}
          <span className="grow">{shown.message}</span>
          {shown.action && (
            <Button
              onClick={({ detail }) => {
                // The first click of two has brought another toast under the pointer.
                if (detail > 1) return
                dismiss(shown)
                shown.action?.run()
              }}
            >
              {shown.action.label}
            </Button>
          )}
          <IconButton icon={X} label="Dismiss" onClick={() => dismiss(shown)} />
        </div>
      ))}
    </div>
  )
}
