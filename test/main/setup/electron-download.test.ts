import { execFile } from 'node:child_process'
import { createHash } from 'node:crypto'
import { once } from 'node:events'
import { copyFileSync, readFileSync, symlinkSync } from 'node:fs'
import { createServer } from 'node:http'
import { connect } from 'node:net'
import { join } from 'node:path'
import { zipSync } from 'fflate'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { electronBinary, electronPackage } from '../../../main/hosts/electron/binary.ts'
import { packageRoot } from '../../../main/paths.ts'
import { writeUnder } from '../../support/archives.ts'
import { serveRoutes } from '../../support/browser.ts'
import { scratchFolder } from '../../support/workspaces.ts'

const NAME = `electron-v45.0.0-linux-${process.arch}.zip`
const ARCHIVE = zipSync({ electron: Buffer.from('A stand-in'), padding: new Uint8Array(3e6) }, { level: 0 })

const DOWNLOAD = `
  import { downloadElectron } from './main/setup/electron.ts'
  import { adoptProxy } from './main/setup/proxy.ts'
  adoptProxy()
  await downloadElectron(process.argv[1]).catch((error) => console.error(error.message))`

/** Electron's own installer, a mirror and a proxy that leads only there, all on loopback. */
async function setUp(archive = ARCHIVE) {
  const folder = scratchFolder()
  vi.stubEnv('PAGEWALK_HOST', '')
  writeUnder(folder, 'package.json', '{"version": "45.0.0"}')
  writeUnder(folder, 'checksums.json', JSON.stringify({ [NAME]: createHash('sha256').update(ARCHIVE).digest('hex') }))
  copyFileSync(join(electronPackage(), 'install.js'), join(folder, 'install.js'))
  symlinkSync(join(packageRoot, 'node_modules'), join(folder, 'node_modules'))

  const mirror = await serveRoutes({
    [`/v45.0.0/${NAME}`]: (_, response) => response.writeHead(200, { 'content-length': archive.length }).end(archive),
  })
  const tunnels = []
  const proxy = createServer().on('connect', ({ url }, client) => {
    tunnels.push(url)
    const site = connect(mirror.port, '127.0.0.1', () => client.write('HTTP/1.1 200 OK\r\n\r\n'))
    for (const socket of [client, site]) socket.on('error', () => {})
    client.pipe(site).pipe(client)
  })
  await once(proxy.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => proxy.close() && mirror.close())

  const download = (variables) => {
    const env = { ELECTRON_MIRROR: `${mirror.url}/`, electron_config_cache: join(folder, 'cache'), ...variables }
    const args = ['--import', 'tsx', '--input-type=module', '-e', DOWNLOAD, folder]
    return new Promise((resolve) =>
      execFile(process.execPath, args, { cwd: packageRoot, env }, (_, __, said) => resolve(said)),
    )
  }
  return { folder, mirror, tunnels, download, proxy: `127.0.0.1:${proxy.address().port}` }
}

describe.runIf(process.platform === 'linux')("Electron's download", () => {
  test.each(['HTTP_PROXY', 'npm_config_proxy'])('goes through %s, once, and shows progress', async (variable) => {
    const { folder, mirror, tunnels, download, proxy } = await setUp()
    expect(await download({ [variable]: proxy })).toContain('3 of 3 MB')
    expect([tunnels, mirror.seen.paths.length]).toEqual([[`127.0.0.1:${mirror.port}`], 1])
    expect(readFileSync(electronBinary(folder), 'utf8')).toBe('A stand-in')
  })

  test('obeys NO_PROXY, and refuses a damaged archive', async () => {
    const { folder, tunnels, download, proxy } = await setUp(ARCHIVE.subarray(1))
    expect(await download({ HTTP_PROXY: proxy, NO_PROXY: '127.0.0.1' })).toMatch(/could not be downloaded: .*checksum/)
    expect([tunnels, electronBinary(folder)]).toEqual([[], undefined])
  })
})
