import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { get } from 'node:http'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { WebSocket } from 'ws'
import { decode, encode } from '../../../main/api/protocol.ts'
import { TOKEN } from '../../../main/api/token.ts'
import { openChromium } from '../../../main/hosts/chromium/browser.ts'
import { serveWorkbench } from '../../../main/hosts/chromium/server.ts'
import { startApp } from '../../../main/hosts/start.ts'
import { addStory, scratchFolder } from '../../support/workspaces.ts'

async function serve() {
  const app = await startApp({ browser: openChromium() }, join(scratchFolder(), 'workspace'))
  const server = await serveWorkbench(Promise.resolve(app), 0)
  onTestFinished(() => {
    server.close()
    return app.close()
  })
  const { origin, port } = new URL(server.address)
  const request = async (path, headers = {}) =>
    (await once(get({ host: '127.0.0.1', port, path, headers }), 'response'))[0].resume()
  const connect = async ({ token = TOKEN, ...headers }) => {
    const socket = new WebSocket(`ws://127.0.0.1:${port}/socket/${token}`, { headers })
    await once(socket, 'open')
    const call = async (service, method, ...args) => {
      socket.send(encode({ id: 1, service, method, args }))
      return decode((await once(socket, 'message'))[0])
    }
    return { socket, call }
  }
  return { app, server, origin, port, request, connect }
}

test('the socket wants the token, its own origin and a loopback host', async () => {
  const { origin, port, connect } = await serve()
  const named = `other.example:${port}`
  for (const headers of [
    {},
    { origin, token: '' },
    { origin, token: 'x'.repeat(32) },
    { origin: 'null' },
    { origin: `http://${named}`, host: named },
  ]) {
    await expect(connect(headers)).rejects.toThrow('401')
  }
  const throughTunnel = await connect({ origin: 'http://localhost:9000', host: 'localhost:9000' })
  expect(await throughTunnel.call('tasks', 'list')).toEqual({ id: 1, result: [] })
})

test('only declared methods can be called, and a message that is no call ends its socket alone', async () => {
  const { origin, connect } = await serve()
  const [first, second] = [await connect({ origin }), await connect({ origin })]
  first.socket.send(Buffer.from([0xff, 0x1c]))
  expect((await once(first.socket, 'close'))[0]).toBe(1007)
  expect((await second.call('tasks', 'constructor')).error.message).toBe('There is no method tasks.constructor.')
  expect((await second.call('toString', 'call')).error.name).toBe('UserError')
})

test('an upload is put together from its pieces, and stays inside its folder', async () => {
  const { origin, connect } = await serve()
  const { call } = await connect({ origin })
  await call('files', 'upload', ['batch', 'pages', 'a.html'], Uint8Array.of(0, 255))
  const { result } = await call('files', 'upload', ['batch', 'pages', 'a.html'], Uint8Array.of(7))
  expect([...readFileSync(join(result, 'a.html'))]).toEqual([0, 255, 7])
  for (const step of ['..', '../a'])
    expect((await call('files', 'upload', ['batch', step], new Uint8Array())).error.message).toContain(
      'is not a file name',
    )
})

test('a frozen copy needs the token, and comes with a policy that allows only its like', async () => {
  const { app, origin, request } = await serve()
  const { document } = app.workspace.page(await addStory(app.workspace))
  const folder = `/frozen/${TOKEN}/`
  const policy = (await request(folder + document)).headers['content-security-policy']
  expect(policy).toContain("sandbox allow-same-origin; default-src 'none'")
  expect(policy).toContain(`img-src ${origin}${folder} data:;`)
  for (const path of [
    `/frozen/wrong/${document}`,
    `${folder}../workspace.json`,
    `${folder}..%2Fworkspace.json`,
    '/assets/../../main/cli.js',
  ]) {
    expect((await request(path)).statusCode).toBe(404)
  }
  expect((await request(folder + document, { host: 'other.example' })).statusCode).toBe(403)
})

test('a lent file is never cached, and is gone once dropped', async () => {
  const { app, request } = await serve()
  app.lendFiles(new Map([['private.html', Buffer.from('<p>Mine')]]))
  expect((await request(`/frozen/${TOKEN}/private.html`)).headers['cache-control']).toBe('no-store')
  app.dropLentFiles()
  expect((await request(`/frozen/${TOKEN}/private.html`)).statusCode).toBe(404)
})

test('a ticket leads to the address once', async () => {
  const { server, request } = await serve()
  const { pathname } = new URL(server.ticket().address)
  expect((await request(pathname)).headers.location).toBe(`/#${TOKEN}`)
  expect((await request(pathname)).statusCode).toBe(404)
})

test('a port that is in use is named', async () => {
  const { app, port } = await serve()
  await expect(serveWorkbench(Promise.resolve(app), Number(port))).rejects.toThrow(`Port ${port} is in use`)
})
