import type { LiveState } from '../browser/live-state.ts'
import { LiveView } from '../browser/live-view.ts'
import { restoreLogins, saveLogins } from '../browser/logged-in.ts'
import { userLogins } from '../fetch/logins.ts'
import type { App } from './app.ts'

declare module './events.ts' {
  interface Events {
    liveChanged: LiveState
  }
}

const views = new WeakMap<App, LiveView>()

/** The tab of the Browse screen, for every service that follows or steers it. */
export function liveView(app: App): LiveView {
  const known = views.get(app)
  if (known) return known
  const view = new LiveView(app.host.browser, app.host.nativeView, (state) => app.emit('liveChanged', state))
  const save = async (): Promise<void> => view.tab && saveLogins(view.tab, userLogins.browse).catch(console.error)
  view.onTab((tab) => {
    tab.on('Page.loadEventFired', save)
    return restoreLogins(tab, userLogins.browse)
  })
  app.onClose(save)
  views.set(app, view)
  return view
}
