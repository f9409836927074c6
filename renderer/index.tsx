import type { ReactNode } from 'react'
import { createRoot } from 'react-dom/client'
import './theme/base.css'
import './theme/theme.ts'
import './ui/controls.css'
import './ui/surfaces.css'
import './ui/marks.css'
import { bridge } from './api/pipe.ts'
import { handleKey } from './shell/commands.ts'
import { followWithMenus } from './shell/native-menu.ts'
import { shell, show } from './shell/state.ts'
import { Workbench } from './shell/workbench.tsx'
import { useScheme } from './store/scheme.ts'
import { categoryStyles } from './theme/category-styles.ts'
import { toastError } from './ui/toasts.tsx'

addEventListener('keydown', handleKey)
addEventListener('unhandledrejection', (event) => {
  toastError(event.reason)
  // What the user can mend, or has cancelled, is no fault of the window's.
  if (['UserError', 'AbortError'].includes(event.reason?.name)) event.preventDefault()
})
if (bridge) followWithMenus(bridge)

// The history entry outlives a reload, but not a new launch, and each window has its own.
show({ screen: history.state?.screen })
shell.state.subscribe(({ screen }, before) => {
  if (screen !== before.screen) history.replaceState({ screen }, '')
})

const CategoryStyles = (): ReactNode => <style>{categoryStyles(useScheme())}</style>

createRoot(document.getElementById('root') as HTMLElement).render(
  <>
    <CategoryStyles />
    <Workbench />
  </>,
)
