import { create } from 'zustand'

export const THEMES = ['system', 'light', 'dark'] as const

export type Theme = (typeof THEMES)[number]

const systemDark = matchMedia('(prefers-color-scheme: dark)')

/** `dark` is for what cannot use the CSS tokens, such as Monaco and canvases. */
export const useTheme = create<{ theme: Theme; dark: boolean }>(() => ({ theme: 'system', dark: false }))

export function setTheme(theme: Theme): void {
  localStorage.setItem('theme', theme)
  document.documentElement.dataset.theme = theme
  useTheme.setState({ theme, dark: theme === 'system' ? systemDark.matches : theme === 'dark' })
}

/** A colour token as it is now, such as `tokenColour('--accent')`, in a form that a canvas takes. */
export function tokenColour(token: `--${string}`): string {
  const probe = document.body.appendChild(document.createElement('i'))
  probe.style.color = `var(${token})`
  const { color } = getComputedStyle(probe)
  probe.remove()
  return color
}

setTheme(THEMES.find((theme) => theme === localStorage.getItem('theme')) ?? 'system')
systemDark.addEventListener('change', () => setTheme(useTheme.getState().theme))
