import { mkdir, readdir, stat } from 'node:fs/promises'
import { dirname, resolve } from 'node:path'
import { UserError } from '../../engine/errors.ts'
import { savingTo } from '../system-error.ts'
import { unlessMissing } from './durable.ts'
import { withPartial } from './partial.ts'
import { removeEmptyFolder, rename } from './retrying.ts'

/** Lets `write` make a file or fill a folder, which appears at `out` whole or not at all. */
export async function writeWhole(
  out: string,
  kind: 'file' | 'folder',
  write: (path: string) => Promise<void>,
): Promise<void> {
  const path = resolve(out)
  const present = await stat(path).catch(unlessMissing)
  if (kind === 'file' && present && !present.isFile()) {
    throw new UserError(`${out} is not a file, and this format is one. Choose another name.`)
  }
  if (kind === 'folder' && present && (!present.isDirectory() || (await readdir(path)).length)) {
    throw new UserError(`${out} is in use. This format is a folder: choose a new or empty one.`)
  }
  await savingTo(out, () =>
    withPartial(path, async (partial, keeping) => {
      await mkdir(kind === 'folder' ? partial : dirname(path), { recursive: true })
      await write(partial)
      await keeping(async () => {
        // Windows does not rename onto a folder, even an empty one.
        if (kind === 'folder' && present) await removeEmptyFolder(path)
        await rename(partial, path)
      })
    }),
  )
}
