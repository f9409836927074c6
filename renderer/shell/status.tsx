import type { ReactNode } from 'react'
import { createPortal } from 'react-dom'
import { create } from 'zustand'

export const useStatusSlot = create<{ element: HTMLElement | null }>(() => ({ element: null }))

/** Shows a screen's own items in the status bar. */
export function StatusItem({ children }: { children: ReactNode }): ReactNode {
  const { element } = useStatusSlot()
  return element && createPortal(children, element)
}
