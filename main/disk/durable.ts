import { type FileHandle, mkdir, open, stat } from 'node:fs/promises'
import { dirname } from 'node:path'
import { UserError } from '../../engine/errors.ts'
import { errorCode, savingTo } from '../system-error.ts'
import { withPartial } from './partial.ts'
import { rename } from './retrying.ts'

/** For `.catch`: a file that is not there gives undefined. */
export function unlessMissing(error: unknown): undefined {
  if (errorCode(error) !== 'ENOENT') throw error
  return undefined
}

async function withFile(path: string, flags: string, use: (file: FileHandle) => Promise<void>): Promise<void> {
  const file = await open(path, flags)
  try {
    await use(file)
    await file.sync()
  } finally {
    await file.close()
  }
}

/** A new name survives a power cut only once its folder is synced. Windows cannot open a folder, and needs no sync. */
async function syncFolder(folder: string): Promise<void> {
  if (process.platform !== 'win32') await withFile(folder, 'r', async () => {})
}

function saving(path: string, write: () => Promise<void>): Promise<void> {
  return savingTo(dirname(path), async () => {
    if (await mkdir(dirname(path), { recursive: true })) await syncFolder(dirname(dirname(path)))
    await write()
  })
}

/** Refuses a folder, and a device or pipe such as /dev/stdout, which replacing would destroy. */
export async function checkReplaceable(path: string): Promise<void> {
  const present = await stat(path).catch((error) => {
    if (errorCode(error) === 'ENOTDIR') throw new UserError(`${path} cannot be written: it lies under a file.`)
    return unlessMissing(error)
  })
  if (present && !present.isFile()) throw new UserError(`${path} is not an ordinary file. Choose another name.`)
}

/**
 * Replaces a file whole or not at all, and resolves once it is on the disk. `keep` is for what the user has waited for:
 * if it cannot take its name, it stays under another.
 */
export function writeDurably(path: string, content: string | Uint8Array, { keep = false } = {}): Promise<void> {
  return saving(path, async () => {
    await checkReplaceable(path)
    await withPartial(path, async (partial, keeping) => {
      await withFile(partial, 'wx', (file) => file.writeFile(content))
      await (keep ? keeping(() => rename(partial, path)) : rename(partial, path))
    })
    await syncFolder(dirname(path))
  })
}

/** Adds lines to a file, and resolves once they are on the disk. */
export function appendDurably(path: string, lines: string[]): Promise<void> {
  return saving(path, () =>
    withFile(path, 'a+', async (file) => {
      const { size } = await file.stat()
      const { buffer: last } = await file.read(Buffer.from('\n'), 0, 1, Math.max(0, size - 1))
      // A line that a crash tore off must not swallow the next one.
      const bytes = Buffer.from(`${last.toString() === '\n' ? '' : '\n'}${lines.join('\n')}\n`)
      // `appendFile` writes in chunks, between which another process could append. One `write` stays in one piece.
      for (let at = 0; at < bytes.length; ) at += (await file.write(bytes, at)).bytesWritten
      if (!size) await syncFolder(dirname(path))
    }),
  )
}
