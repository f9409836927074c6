import pLimit from 'p-limit'
import type { Reach } from '../fetch/reach.ts'
import { categorise } from '../handheld/labelled.ts'
import { type Copy, Library } from '../proxy/library.ts'
import { readSettings } from '../proxy/people.ts'
import { DEFAULT_PORT, EVERY_INTERFACE, LOOPBACK, type ProxyServer, startProxy } from '../proxy/server.ts'
import { Sites } from '../proxy/sites.ts'
import { userWeb } from '../webs/store.ts'
import { chosenRanker } from '../workspace/analyses.ts'
import { refuseBlindAddress } from '../workspace/blind.ts'
import type { WindowContext } from './window.ts'

/** Who can connect to the window's proxy. */
export type Audience = 'nobody' | 'this-machine' | 'network'

export interface ProxyState {
  audience: Audience
  /** Of the user's own web, while it is served. */
  address?: string
  allowed: string[]
  publishesTo?: string
}

/** Ranks as the window does, and gives out no page that the user labels blind, not even a kept copy. */
export class WindowLibrary extends Library {
  constructor(private readonly app: WindowContext) {
    super({
      browser: app.browser(),
      categorise: async (page) => categorise(page, await chosenRanker(app.workspace), app.workspace),
      warn: console.error,
    })
  }

  override async page(url: string, reach: Reach): Promise<Copy> {
    const copy = await super.page(url, reach)
    refuseBlindAddress(this.app.workspace, copy.segmented.page.url)
    return copy
  }
}

/** The proxy as the window runs it. The preview and the exports share its caches, whether it listens or not. */
export class WindowProxy {
  readonly sites: Sites
  private readonly inTurn = pLimit(1)
  private running: { server: ProxyServer; audience: Audience } | undefined

  constructor(app: WindowContext) {
    const library = new WindowLibrary(app)
    this.sites = new Sites(library)
    app.onClose(() => this.serve('nobody'))
    app.onClose(
      userWeb().onChange(({ forgotten }) => {
        if (forgotten) library.forget()
        this.sites.lookAgain()
      }),
    )
  }

  serve(audience: Audience): Promise<void> {
    return this.inTurn(async () => {
      await this.running?.server.close()
      this.running = undefined
      if (audience === 'nobody') return
      const host = audience === 'network' ? EVERY_INTERFACE : LOOPBACK
      // The usual port keeps a device's bookmark working, but any port is better than none.
      const server = await startProxy(this.sites, { host, port: DEFAULT_PORT }).catch(() =>
        startProxy(this.sites, { host, port: 0 }),
      )
      this.running = { server, audience }
    })
  }

  async state(): Promise<ProxyState> {
    const { secret, allowed, publishesTo } = await readSettings()
    const { server, audience = 'nobody' } = this.running ?? {}
    return { audience, address: server && `${server.url}${secret}/`, allowed, publishesTo }
  }
}
