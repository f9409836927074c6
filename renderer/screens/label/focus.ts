import type { ComponentProps } from 'react'

export function focusPage(): void {
  document.querySelector<HTMLElement>('main .frozen-desk')?.focus({ focusVisible: false })
}

let byPointer = false

function returnFrom(controls: string): void {
  const control = document.activeElement
  if (byPointer && control?.matches(controls) && !control.closest('dialog')) focusPage()
}

/** Once the mouse has used a control, the keys are for labelling again: Enter must not press it a second time. */
export const RETURN_FOCUS: ComponentProps<'div'> = {
  onPointerDownCapture: () => {
    byPointer = true
  },
  onKeyDownCapture: () => {
    byPointer = false
  },
  onClick: () => returnFrom('button:not([aria-haspopup]), [role=switch]'),
}
