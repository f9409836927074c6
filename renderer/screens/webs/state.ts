import { create } from 'zustand'
import { createJSONStorage, persist } from 'zustand/middleware'
import type { PersonalWeb } from '../../../engine/webs/web.ts'
import type { SiteCheck } from '../../../main/webs/site-checker.ts'
import { api, onEvent, useEvent } from '../../api/api.ts'
import { show } from '../../shell/state.ts'
import { type Async, useAsync } from '../../ui/use-async.ts'

interface WebsState extends SiteCheck {
  view: 'today' | 'tree' | 'visits'
  /** The template in the editor, which then takes the whole screen, and its selected element. */
  template?: number
  element?: number
  tab: 'elements' | 'xml' | 'history'
}

/** A window that is reloaded comes back to the same place. */
export const useWebs = create<WebsState>()(
  persist((): WebsState => ({ view: 'tree', tab: 'elements', statuses: {}, errors: {} }), {
    name: 'webs',
    storage: createJSONStorage(() => sessionStorage),
    partialize: ({ view, template, element, tab }) => ({ view, template, element, tab }),
  }),
)

export function openTemplate(template: number | undefined, element?: number): void {
  useWebs.setState({ template, element })
  show({ screen: 'webs' })
}

export function selectElement(element: number | undefined): void {
  useWebs.setState({ element })
}

export function useWeb(): Async<PersonalWeb> {
  const web = useAsync(() => api.webs.web(), [])
  useEvent('webChanged', web.reload)
  return web
}

const showCheck = (check: SiteCheck): void => void useWebs.setState(check)
onEvent('siteCheckChanged', showCheck)
api.webs.siteCheck().then(showCheck)
