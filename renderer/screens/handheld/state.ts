import { create } from 'zustand'
import { persist } from 'zustand/middleware'
import { SHOWN_BY_DEFAULT } from '../../../engine/handheld/reduce.ts'
import type { Role } from '../../../engine/scheme/paper-scheme.ts'
import type { PreviewSource } from '../../../main/preview/pages.ts'
import { onEvent } from '../../api/api.ts'
import { show, useShell } from '../../shell/state.ts'
import { useWorkspace } from '../../store/workspace.ts'

/** Each device needs three tabs of the browser. */
export const MOST_DEVICES = 4

interface Choices {
  deviceIds: string[]
  rotated: boolean
  shown: Role[]
}

export const useChoices = create<Choices>()(
  persist((): Choices => ({ deviceIds: ['android-phone', 'palm-vii'], rotated: false, shown: [...SHOWN_BY_DEFAULT] }), {
    name: 'handheld',
    version: 1,
  }),
)

interface Place {
  /** An address that is shown instead of the workspace's current page. */
  url: string | undefined
  /** The page of the personal web, as the proxy names it. */
  webPath: string
  /** The part of the reduced page that was turned to, by `partKey`. Each device has parts of its own. */
  parts: Record<string, string>
}

interface Preview extends Place {
  earlier: (Place & { pageId: string | undefined })[]
  /** They go up whenever the originals, the reduced pages or the personal web's must be shown afresh. */
  rounds: { original: number; reduced: number; web: number }
}

export const usePreview = create<Preview>(() => ({
  url: undefined,
  webPath: '',
  parts: {},
  earlier: [],
  rounds: { original: 0, reduced: 0, web: 0 },
}))

export function useSource(): PreviewSource | undefined {
  const [url, pageId] = [usePreview((preview) => preview.url), useShell((shell) => shell.pageId)]
  return url ? { url } : pageId ? { pageId } : undefined
}

export function go({ pageId, ...place }: Partial<Place> & { pageId?: string }): void {
  usePreview.setState(({ url, webPath, parts, earlier }) => ({
    parts: pageId || place.url ? {} : parts,
    ...place,
    earlier: [...earlier.slice(-50), { url, webPath, parts, pageId: useShell.getState().pageId }],
  }))
  if (pageId) show({ pageId })
}

export function partKey(deviceId: string, source: PreviewSource | undefined): string {
  return JSON.stringify([deviceId, source])
}

export function turnTo(key: string, part: string): void {
  go({ parts: { ...usePreview.getState().parts, [key]: part } })
}

/** A link to the page itself, such as Try again, loads it afresh. */
export function openWebPage(webPath: string): void {
  const { webPath: shown, rounds } = usePreview.getState()
  if (webPath === shown) usePreview.setState({ rounds: { ...rounds, web: rounds.web + 1 } })
  else go({ webPath })
}

/** Shows the workspace's copy of the address if it has one, and else the site's page. */
export function followLink(url: string): void {
  const [address] = url.split('#')
  const row = [...(useWorkspace.getState().rows?.values() ?? [])].findLast((row) => row.url === address && !row.removed)
  go(row ? { pageId: row.id, url: undefined } : { url: address })
}

export function goBack(): void {
  const { earlier } = usePreview.getState()
  const last = earlier.at(-1)
  if (!last) return
  const { pageId, ...place } = last
  usePreview.setState({ ...place, earlier: earlier.slice(0, -1) })
  show({ pageId })
}

export function toggled<T>(list: T[], item: T, wanted: boolean): T[] {
  return [...list.filter((other) => other !== item), ...(wanted ? [item] : [])]
}

onEvent('previewChanged', ({ original = false, reduced, web }) =>
  usePreview.setState(({ rounds }) => ({
    rounds: {
      original: rounds.original + Number(original),
      reduced: rounds.reduced + Number(reduced),
      web: rounds.web + Number(web),
    },
  })),
)
// A page that is chosen on another screen is the one to show here.
useShell.subscribe(({ pageId }, before) => {
  if (pageId !== before.pageId && before.screen !== 'handheld') usePreview.setState({ url: undefined })
})
