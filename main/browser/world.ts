import type { Protocol } from 'devtools-protocol'
import type { DevToolsSession } from './tab.ts'

const WORLD_NAME = 'pagewalk'

/** A frame's document, seen from a world of our own, where the page's scripts cannot tamper with what we call. */
export class FrameWorld {
  private constructor(
    readonly session: DevToolsSession,
    readonly frameId: string,
    readonly contextId: number,
  ) {}

  /** Of the session's main frame, unless another is named. */
  static async open(session: DevToolsSession, frameId?: string): Promise<FrameWorld> {
    const id = frameId ?? (await session.send('Page.getFrameTree')).frameTree.frame.id
    const { executionContextId } = await session.send('Page.createIsolatedWorld', {
      frameId: id,
      worldName: WORLD_NAME,
      // The page's own policy would otherwise keep us from reading its fonts.
      contentSecurityPolicy: '',
    })
    return new FrameWorld(session, id, executionContextId)
  }

  /** Calls a function that refers to nothing outside itself in each document to come, ahead of the page's scripts. */
  static async callAtStart(session: DevToolsSession, script: () => void): Promise<void> {
    const source = `((__name) => (${script})())((named) => named)`
    await session.send('Page.addScriptToEvaluateOnNewDocument', { source, worldName: WORLD_NAME })
  }

  async evaluate(expression: string): Promise<Protocol.Runtime.RemoteObject> {
    const { result, exceptionDetails } = await this.session.send('Runtime.evaluate', {
      // Some compilers wrap inner functions in a helper that keeps their names.
      expression: `(async (__name) => ${expression})((named) => named)`,
      contextId: this.contextId,
      awaitPromise: true,
    })
    if (exceptionDetails) {
      const description = exceptionDetails.exception?.description ?? exceptionDetails.text
      throw new Error(`The page could not be read (${description.split('\n')[0]}).`, { cause: description })
    }
    return result
  }

  /** The value of an expression. One JSON string crosses the protocol far faster than the objects would. */
  async read<T>(expression: string): Promise<T> {
    const { value } = await this.evaluate(`JSON.stringify([await ${expression}])`)
    return JSON.parse(value)[0]
  }

  /** Calls a function that refers to nothing outside itself. */
  call<A extends unknown[], T>(script: (...args: A) => T, ...args: A): Promise<Awaited<T>> {
    return this.read(`(${script})(...${JSON.stringify(args)})`)
  }

  /** No script can reach a closed shadow root, but the protocol can hand it over. */
  async revealClosedRoots(): Promise<void> {
    const { session } = this
    await session.send('DOM.enable')
    const { nodes } = await session.send('DOM.getFlattenedDocument', { depth: -1, pierce: true })
    const roots = nodes.flatMap((node) => node.shadowRoots ?? []).filter((root) => root.shadowRootType === 'closed')
    const reveal = async ({ backendNodeId }: Protocol.DOM.Node): Promise<void> => {
      const { object } = await session.send('DOM.resolveNode', { backendNodeId, executionContextId: this.contextId })
      await session.send('Runtime.callFunctionOn', {
        objectId: object.objectId,
        functionDeclaration: 'function () { (globalThis.closedRoots ??= new Map()).set(this.host, this) }',
      })
    }
    // A root may be gone by now, or belong to another frame.
    await Promise.allSettled(roots.map(reveal))
    await session.send('DOM.disable')
  }
}
