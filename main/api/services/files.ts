import { existsSync } from 'node:fs'
import { appendFile, mkdir, mkdtemp, readdir, stat, writeFile } from 'node:fs/promises'
import { homedir, tmpdir } from 'node:os'
import { basename, dirname, join, resolve } from 'node:path'
import { UserError } from '../../../engine/errors.ts'
import { removeFolder } from '../../disk/retrying.ts'
import type { App } from '../app.ts'
import type { PickOptions, SaveOptions } from '../host.ts'

export interface FolderEntry {
  name: string
  path: string
  isFolder: boolean
}

export interface FolderListing {
  path: string
  /** The folder itself at a root. */
  parent: string
  entries: FolderEntry[]
}

const byName = new Intl.Collator('en', { numeric: true })

/** Files on the machine that main runs on, which need not be the one that shows the window. */
export function createService(app: App) {
  let uploads: Promise<string> | undefined
  app.onClose(async () => uploads && removeFolder(await uploads))

  return {
    pick: (options: PickOptions): Promise<string[]> | undefined => app.host.dialogs?.pick(options),

    pickSavePath: (options: SaveOptions): Promise<string | undefined> | undefined =>
      app.host.dialogs?.pickSavePath(options),

    write: (path: string, contents: Uint8Array | string): Promise<void> => writeFile(path, contents),

    /** What a name or path, typed in a dialog that shows `folder`, refers to. */
    async locate(folder: string, typed: string): Promise<FolderEntry & { exists: boolean }> {
      // Windows copies a path with quotation marks around it.
      const bare = typed.trim().replace(/^"(.*)"$/, '$1')
      const path = resolve(folder, bare.replace(/^~(?=$|[\\/])/, homedir))
      return { name: basename(path), path, isFolder: await isFolder(path), exists: existsSync(path) }
    },

    async list(folder: string = process.cwd()): Promise<FolderListing> {
      const path = resolve(folder)
      if (!(await isFolder(path))) throw new UserError(`There is no folder ${path}.`)
      const visible = (await readdir(path, { withFileTypes: true })).filter(({ name }) => !name.startsWith('.'))
      const entries = await Promise.all(
        visible.map(async (entry) => ({
          name: entry.name,
          path: join(path, entry.name),
          isFolder: entry.isSymbolicLink() ? await isFolder(join(path, entry.name)) : entry.isDirectory(),
        })),
      )
      entries.sort((a, b) => Number(b.isFolder) - Number(a.isFolder) || byName.compare(a.name, b.name))
      return { path, parent: dirname(path), entries }
    },

    /** Adds the next piece of a file that the window holds to a folder that lasts until the workbench closes. */
    async upload(steps: string[], piece: Uint8Array): Promise<string> {
      const stray = steps.find((step) => step !== basename(step) || step === '..')
      if (stray) throw new UserError(`“${stray}” is not a file name.`)
      uploads ??= mkdtemp(join(tmpdir(), 'pagewalk-uploads-'))
      const folder = await uploads
      const path = join(folder, ...steps)
      await mkdir(dirname(path), { recursive: true })
      await appendFile(path, piece)
      return join(folder, ...steps.slice(0, 2))
    },
  }
}

async function isFolder(path: string): Promise<boolean> {
  return (await stat(path).catch(() => undefined))?.isDirectory() ?? false
}
