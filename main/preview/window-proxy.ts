import pLimit from 'p-limit'
import type { Reach } from '../fetch/reach.ts'
import { categorise } from '../handheld/labelled.ts'
import { type Copy, Library } from '../proxy/library.ts'
import type { Reader } from '../proxy/patience.ts'
import { readSettings } from '../proxy/people.ts'
import { Refresher } from '../proxy/refresher.ts'
import { DEFAULT_PORT, EVERY_INTERFACE, LOOPBACK, type ProxyServer, startProxy } from '../proxy/server.ts'
import { Sites } from '../proxy/sites.ts'
import { userWeb } from '../webs/store.ts'
import { chosenRanker } from '../workspace/analyses.ts'
import { refuseBlindAddress } from '../workspace/blind.ts'
import { lastServing, rememberServing } from './serving.ts'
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
      onDisk: true,
      warn: console.error,
    })
  }

  override async page(url: string, reach: Reach, reader?: Reader): Promise<Copy> {
    const copy = await super.page(url, reach, reader)
    refuseBlindAddress(this.app.workspace, copy.segmented.page.url)
    return copy
  }
}

/** The proxy as the window runs it. The preview and the exports share its caches, whether it listens or not. */
export class WindowProxy {
  readonly sites: Sites
  private readonly inTurn = pLimit(1)
  private running: { server: ProxyServer; refresher: Refresher; audience: Audience } | undefined

  constructor(app: WindowContext) {
    const library = new WindowLibrary(app)
    this.sites = new Sites(library)
    this.inTurn(async () => {
      const last = await lastServing()
      if (last) await this.start(last.audience, last.port)
    }).catch(console.error)
    app.onClose(() => this.inTurn(() => this.stop()))
    app.onClose(
      userWeb().onChange(({ forgotten }) => {
        if (forgotten) library.forget()
        this.sites.lookAgain()
      }),
    )
  }

  /** The choice holds for later launches too. */
  serve(audience: Audience): Promise<void> {
    return this.inTurn(async () => {
      await this.stop()
      await rememberServing(undefined)
      if (audience !== 'nobody') await rememberServing({ audience, port: await this.start(audience, DEFAULT_PORT) })
    })
  }

  /** Returns the port that it got. */
  private async start(audience: Audience, port: number): Promise<number> {
    const host = audience === 'network' ? EVERY_INTERFACE : LOOPBACK
    // The same port keeps a device's bookmark working, but any port is better than none.
    const server = await startProxy(this.sites, { host, port }).catch(() => startProxy(this.sites, { host, port: 0 }))
    this.running = { server, refresher: new Refresher(this.sites), audience }
    this.running.refresher.start()
    return Number(new URL(server.url).port)
  }

  private async stop(): Promise<void> {
    this.running?.refresher.stop()
    await this.running?.server.close()
    this.running = undefined
  }

  async state(): Promise<ProxyState> {
    // Serving may still be starting.
    await this.inTurn(() => {})
    const { secret, allowed, publishesTo } = await readSettings()
    const { server, audience = 'nobody' } = this.running ?? {}
    return { audience, address: server && `${server.url}${secret}/`, allowed, publishesTo }
  }
}
