import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { frozenPolicy } from '../browser/frozen-policy.ts'
import { frozenType } from '../browser/load-frozen.ts'
import { packageRoot } from '../paths.ts'
import type { App } from './app.ts'
import { isToken } from './token.ts'

interface WindowFile {
  status: number
  headers: Record<string, string>
  body: Uint8Array
}

const RENDERER_FOLDER = join(packageRoot, 'out', 'renderer')
const FILE_NAME = String.raw`\w[\w.-]*`
const ASSET_PATH = new RegExp(`^/assets/${FILE_NAME}$`)
const FROZEN_PATH = new RegExp(String.raw`^(/frozen/([\w-]+)/)(${FILE_NAME})$`)
const NOT_FOUND: WindowFile = { status: 404, headers: {}, body: new Uint8Array() }

/** Monaco writes inline styles, and frames that preview a page inherit this policy. */
const WINDOW_POLICY = [
  "default-src 'self'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data: blob:",
  "font-src 'self' data:",
  "worker-src 'self' blob:",
  "object-src 'none'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ')

/** A frozen copy shares the window's origin, so that it can be measured, but runs nothing and loads only its like. */
function windowedCopyPolicy(folder: string): string {
  return ['sandbox allow-same-origin', ...frozenPolicy(folder), "frame-ancestors 'self'"].join('; ')
}

/** What a window may load from its own origin: the built renderer and, with the launch's token, frozen copies. */
export async function windowFile(app: Promise<App>, origin: string, path: string): Promise<WindowFile> {
  const [, folder, token, name] = FROZEN_PATH.exec(path) ?? []
  const built = (file: string): Promise<Uint8Array | undefined> =>
    readFile(join(RENDERER_FOLDER, file)).catch(() => undefined)
  if (name && isToken(token)) return frozenFile(app, name, windowedCopyPolicy(origin + folder)).catch(() => NOT_FOUND)
  if (ASSET_PATH.test(path)) return answer(path, await built(path), WINDOW_POLICY)
  return path === '/' ? answer('index.html', await built('index.html'), WINDOW_POLICY, 'no-cache') : NOT_FOUND
}

/** A copy that is in no workspace may be of a person's private page, so it stays out of the window's disk cache. */
async function frozenFile(starting: Promise<App>, name: string, policy: string): Promise<WindowFile> {
  const app = await starting
  const lent = app.lentFile(name)
  return lent ? answer(name, lent, policy, 'no-store') : answer(name, await app.workspace.readFile(name), policy)
}

/** All but the window's document are named by their hash, and so never change. */
function answer(
  name: string,
  body: Uint8Array | undefined,
  policy: string,
  caching = 'private, max-age=31536000, immutable',
): WindowFile {
  if (!body) return NOT_FOUND
  const headers = {
    'Content-Type': frozenType(name),
    'Content-Security-Policy': policy,
    'Cache-Control': caching,
    'Cross-Origin-Resource-Policy': 'same-origin',
    'Referrer-Policy': 'no-referrer',
    'X-Content-Type-Options': 'nosniff',
    'X-DNS-Prefetch-Control': 'off',
  }
  return { status: 200, headers, body }
}
