import type { Protocol } from 'devtools-protocol'
import { MachineError, PassingError } from '../../../engine/errors.ts'
import { PAGE_LIMITS } from '../../../engine/page/limits.ts'
import { VIEWPORT } from '../../../engine/page/page.ts'
import { type Connection, createTab, tabClosed } from '../../browser/connection.ts'
import type { Browser, Tab, TabKind } from '../../browser/tab.ts'
import { isLoopback, LOOPBACK_HOSTS, loopbackOnly } from '../../fetch/loopback.ts'
import { upstreamFlags } from '../../fetch/upstream.ts'
import { withFirstBrowser } from './choose.ts'
import { type ChromiumProcess, launchChromium, type Message } from './launch.ts'
import { UNUSED_FEATURES } from './switches.ts'

export interface ChromiumOptions {
  /** Runs without Chromium's sandbox, and visits the open web all the same. */
  noSandbox?: boolean
  /** The base 64 SHA-256 of a public key whose certificates are accepted. Only tests set it, for a site of their own. */
  trustedKey?: string
}

const NO_HOSTS = '--host-resolver-rules=MAP * ~NOTFOUND'
export const ONLY_LOOPBACK = [NO_HOSTS, ...LOOPBACK_HOSTS].join(', EXCLUDE ')

/** Chromium refuses to start its sandbox as root. */
export const isRoot = (): boolean => process.getuid?.() === 0

export const AS_ROOT = "Chromium's sandbox does not work as root, so only saved pages and loopback addresses open."
export const AS_ROOT_ADVICE = 'Run as an ordinary user, or pass --no-sandbox to visit the web without it.'

function flagsFor(kind: TabKind, { noSandbox, trustedKey }: ChromiumOptions): string[] {
  const flags = noSandbox || isRoot() ? ['--no-sandbox'] : []
  if (kind === 'saved') {
    // No cookie or other secret is held here, so one process can serve page after page.
    const features = `${UNUSED_FEATURES},IsolateSandboxedIframes,RenderDocument,SpareRendererForSitePerProcess`
    return [
      ...flags,
      NO_HOSTS,
      '--no-proxy-server',
      // WebRTC needs no resolver, and the proxy lets scripts run in these tabs.
      '--force-webrtc-ip-handling-policy=disable_non_proxied_udp',
      '--disable-site-isolation-trials',
      `--disable-features=${features}`,
    ]
  }
  if (trustedKey) flags.push(`--ignore-certificate-errors-spki-list=${trustedKey}`)
  const confined = (isRoot() && !noSandbox) || loopbackOnly()
  return [
    ...flags,
    `--disable-features=${UNUSED_FEATURES}`,
    ...(confined ? [ONLY_LOOPBACK, '--no-proxy-server'] : upstreamFlags()),
  ]
}

/** One running Chromium, which routes the messages of its pipe to its tabs. */
class Instance {
  /** By session: a tab's own, and those of the frames attached under it. */
  private readonly routes = new Map<string, { connection: Connection; isChild: boolean }>()
  private readonly closing = new AbortController()
  private readonly chromium: Promise<ChromiumProcess>
  private readonly context: Promise<string>

  constructor(flags: string[], onExit: () => void) {
    this.chromium = withFirstBrowser((program) =>
      launchChromium(program, flags, {
        signal: this.closing.signal,
        onEvent: (message) => this.route(message),
        onExit: (error) => {
          for (const { connection } of this.routes.values()) connection.fail(error)
          onExit()
        },
      }),
    )
    this.chromium.catch(onExit)
    this.context = this.createContext()
  }

  /** A context of its own keeps cookies and caches off the disk. */
  private async createContext(): Promise<string> {
    const { browserContextId } = await this.send<Protocol.Target.CreateBrowserContextResponse>(
      'Target.createBrowserContext',
      {},
    )
    await this.send('Browser.setDownloadBehavior', { behavior: 'deny', browserContextId })
    return browserContextId
  }

  /** A browser that does not answer is ended, which rejects the call and lets the next page start another. */
  private async send<T>(method: string, params: object): Promise<T> {
    const chromium = await this.chromium
    const timer = setTimeout(() => chromium.close(), 2 * PAGE_LIMITS.seconds * 1000)
    return (chromium.send(method, params) as Promise<T>).finally(() => clearTimeout(timer))
  }

  private route({ method = '', params, sessionId = '' }: Message): void {
    const route = this.routes.get(sessionId)
    const other = (params as { sessionId?: string }).sessionId ?? ''
    if (method === 'Target.attachedToTarget' && route) this.routes.set(other, { ...route, isChild: true })
    if (method === 'Target.detachedFromTarget') {
      const gone = this.routes.get(other)
      if (gone && !gone.isChild) gone.connection.fail(tabClosed())
      this.routes.delete(other)
    }
    route?.connection.receive(method, params, route.isChild ? sessionId : undefined)
  }

  async openTab(): Promise<Tab> {
    const [chromium, browserContextId] = await Promise.all([this.chromium, this.context])
    // A tab behind another in the same window would be throttled and draw no frames.
    const target = { url: 'about:blank', browserContextId, newWindow: true, ...VIEWPORT }
    const { targetId } = await this.send<Protocol.Target.CreateTargetResponse>('Target.createTarget', target)
    const { sessionId } = await this.send<Protocol.Target.AttachToTargetResponse>('Target.attachToTarget', {
      targetId,
      flatten: true,
    })
    const connection = createTab({
      send: (method, params, child) => chromium.send(method, params, child ?? sessionId),
      close: async () => {
        for (const [id, route] of this.routes) if (route.connection === connection) this.routes.delete(id)
        await this.send('Target.closeTarget', { targetId }).catch(() => {})
      },
    })
    this.routes.set(sessionId, { connection, isChild: false })
    return connection.tab
  }

  async close(): Promise<void> {
    this.closing.abort()
    await (await this.chromium.catch(() => undefined))?.close()
  }
}

/** Starts a browser as a capture would, with its sandbox and its profile, and gives its name and version. */
export async function tryBrowser(program: string, options: ChromiumOptions = {}): Promise<string> {
  const { product, close } = await launchChromium(program, flagsFor('saved', options))
  await close()
  return product
}

/**
 * An installed Chromium as the product's browser. Saved and live pages get a process each, started when first needed
 * and again if it dies, so that the one for saved pages can be cut off from the network altogether.
 */
export function openChromium(options: ChromiumOptions = {}): Browser {
  const instances = new Map<TabKind, Instance>()
  let closed = false
  return {
    async openTab(kind) {
      if (closed) throw new MachineError('The browser was closed.')
      const instance = instances.get(kind) ?? new Instance(flagsFor(kind, options), () => instances.delete(kind))
      instances.set(kind, instance)
      return instance.openTab()
    },
    checkAddress(url) {
      if (!isRoot() || options.noSandbox || isLoopback(new URL(url))) return
      // Saved pages still open, so the run goes on, and another run may have the sandbox.
      throw new PassingError(`${AS_ROOT} ${AS_ROOT_ADVICE}`, Infinity)
    },
    async close() {
      closed = true
      await Promise.all([...instances.values()].map((instance) => instance.close()))
    },
  }
}
