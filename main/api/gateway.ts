import { isCancellation, messageOf, UserError } from '../../engine/errors.ts'
import { lastServing } from '../preview/serving.ts'
import { isSystemError } from '../system-error.ts'
import type { App } from './app.ts'
import { type Call, decode, encode, type Reply } from './protocol.ts'
import { SERVICES, type ServiceName } from './services.ts'

type Methods = Record<string, (...args: unknown[]) => unknown>

/** A window's end of the API. The host passes it the window's messages, and closes it when the window goes. */
interface Connection {
  /** Throws if the bytes are not a call. */
  receive(bytes: Uint8Array): void
  close(): void
}

/** The one way from a window to the services, whichever host carries the bytes. */
export class Gateway {
  private readonly services = new Map<string, Promise<Methods>>()

  /** A window may connect while the workspace is still opening, and its calls then wait. */
  constructor(private readonly app: Promise<App>) {
    // Serving that was on goes on without waiting for a window. A launch that fails is reported elsewhere.
    lastServing()
      .then((serving) => serving && this.service('handheld'))
      .catch(() => {})
  }

  connect(send: (bytes: Uint8Array) => void): Connection {
    let open = true
    const listening = this.app.then(
      (app) => app.listen((event, payload) => send(encode({ event, payload }))),
      () => undefined,
    )
    return {
      receive: (bytes) => {
        const { id, ...call } = decode<Call>(bytes)
        this.call(call)
          .then((result) => encode({ id, result }))
          .catch((error) => encode(failure(id, error)))
          .then((reply) => open && send(reply))
      },
      close() {
        open = false
        listening.then((stop) => stop?.())
      },
    }
  }

  private async call({ service, method, args }: Omit<Call, 'id'>): Promise<unknown> {
    const methods = Object.hasOwn(SERVICES, service) ? await this.service(service as ServiceName) : {}
    if (!Object.hasOwn(methods, method)) throw new UserError(`There is no method ${service}.${method}.`)
    return methods[method](...args)
  }

  private service(name: ServiceName): Promise<Methods> {
    const service =
      this.services.get(name) ??
      SERVICES[name]().then(async ({ createService }) => createService(await this.app) as object as Methods)
    this.services.set(name, service)
    return service
  }
}

function failure(id: number, error: unknown): Reply {
  const name = error instanceof Error ? error.name : 'Error'
  // A refusal by the system, such as a full disk, is also the user's to mend.
  const mendable = error instanceof UserError || isSystemError(error)
  if (!mendable && !isCancellation(error)) console.error(error)
  return { id, error: { name: mendable ? 'UserError' : name, message: messageOf(error) } }
}
