import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { createServer, type IncomingMessage, type Server } from 'node:http'
import type { AddressInfo } from 'node:net'
import { WebSocketServer } from 'ws'
import { UserError } from '../../../engine/errors.ts'
import type { App } from '../../api/app.ts'
import { Gateway } from '../../api/gateway.ts'
import { isToken, TOKEN } from '../../api/token.ts'
import { windowFile } from '../../api/window-files.ts'
import { isLoopback } from '../../fetch/loopback.ts'
import { errorCode } from '../../system-error.ts'

/** The window's stored layout and caches belong to its origin, so the port stays the same when it can. */
const USUAL_PORT = 4280

const RELOAD_MILLISECONDS = 5000

export interface WorkbenchServer {
  /** Whoever has this address has the workbench. */
  address: string
  /** An address that leads there once, for a command line that other users of the machine can read. */
  ticket(): { address: string; used: Promise<void> }
  hasUsualPort: boolean
  /** Resolves at the first call of any window. */
  called: Promise<void>
  /** Resolves once the last window has gone, and has not come back as it does on a reload. */
  deserted: Promise<void>
  close(): void
}

/** Serves the window and its API on loopback. */
export async function serveWorkbench(app: Promise<App>, port?: number): Promise<WorkbenchServer> {
  const gateway = new Gateway(app)
  const tickets = new Map<string, () => void>()
  const entrance = `/#${TOKEN}`

  const server = createServer(async (request, response) => {
    const origin = ownOrigin(request)
    const [path] = (request.url ?? '').split('?')
    if (!origin) return response.writeHead(403).end()
    tickets.get(path)?.()
    if (tickets.delete(path)) return response.writeHead(303, { Location: entrance }).end()
    const { status, headers, body } = await windowFile(app, origin, path)
    return response.writeHead(status, headers).end(body)
  })
  await listen(server, port)

  const sockets = new WebSocketServer({
    server,
    verifyClient: ({ req, origin }: { req: IncomingMessage; origin?: string }) =>
      origin !== undefined && origin === ownOrigin(req) && isToken(req.url?.replace('/socket/', '') ?? ''),
  })
  sockets.on('connection', (socket) => {
    const connection = gateway.connect((bytes) => socket.send(bytes))
    socket.on('close', connection.close)
    socket.on('error', () => socket.terminate())
    socket.on('message', (bytes: Buffer) => {
      try {
        connection.receive(bytes)
      } catch {
        socket.close(1007, 'Not a call')
      }
    })
  })

  const taken = (server.address() as AddressInfo).port
  const origin = `http://127.0.0.1:${taken}`
  return {
    hasUsualPort: taken === USUAL_PORT,
    called: new Promise((resolve) => sockets.on('connection', (socket) => socket.once('message', () => resolve()))),
    deserted: whenDeserted(sockets),
    address: origin + entrance,
    ticket() {
      const path = `/enter/${randomUUID()}`
      return { address: origin + path, used: new Promise((resolve) => tickets.set(path, resolve)) }
    },
    close() {
      for (const socket of sockets.clients) socket.terminate()
      server.close()
      server.closeAllConnections()
    },
  }
}

function whenDeserted(sockets: WebSocketServer): Promise<void> {
  return new Promise((resolve) => {
    let timer: NodeJS.Timeout | undefined
    sockets.on('connection', (socket) => {
      clearTimeout(timer)
      socket.on('close', () => {
        if (sockets.clients.size === 0) timer = setTimeout(resolve, RELOAD_MILLISECONDS).unref()
      })
    })
  })
}

/** Undefined for a request that names another host, as one does after its own name was pointed at loopback. */
function ownOrigin({ headers: { host = '' } }: IncomingMessage): string | undefined {
  const url = URL.parse(`http://${host}`)
  // Any port, since a tunnel to a remote workbench may end at another.
  return url && isLoopback(url) ? url.origin : undefined
}

async function listen(server: Server, port: number | undefined): Promise<void> {
  try {
    await once(server.listen(port ?? USUAL_PORT, '127.0.0.1'), 'listening')
  } catch (error) {
    if (errorCode(error) !== 'EADDRINUSE') throw error
    if (port !== undefined) throw new UserError(`Port ${port} is in use. Give another with --port.`)
    await listen(server, 0)
  }
}
