import { statSync } from 'node:fs'
import { appendFile, readdir, readFile } from 'node:fs/promises'
import { isAbsolute, join } from 'node:path'
import { z } from 'zod'
import { withoutCredentials } from '../../engine/page/credentials.ts'
import { unlessMissing, writeDurably } from '../disk/durable.ts'
import { removeFile } from '../disk/retrying.ts'
import { readVersioned } from '../disk/versioned.ts'
import { hashOf } from '../hash.ts'
import { userFolder } from '../paths.ts'
import type { SourceName } from '../sources/saved-page.ts'
import { savingTo } from '../system-error.ts'
import type { Workspace } from '../workspace/workspace.ts'

const VERSION = 1

const inputSchema = z.object({
  sources: z.array(z.string()),
  addresses: z.string().optional(),
  url: z.string().optional(),
  encoding: z.string().optional(),
  follow: z.int().optional(),
  device: z.string().optional(),
})

const savedSchema = inputSchema.extend({ withheld: z.int().default(0) })

/** `sources` are addresses and absolute paths, and `addresses` is a list that was pasted. */
export type ImportInput = z.infer<typeof inputSchema>

export interface UnfinishedImport {
  id: string
  input: ImportInput
  /** How many addresses were not kept, since they hold credentials. */
  withheld: number
}

/** Outside the workspace, since it names the user's folders. */
function folderFor(workspace: Workspace): string {
  return join(userFolder(), 'imports', hashOf(workspace.folder, 16))
}

/** A file that has changed since is another source. */
function keyOf({ source, entry }: SourceName): string {
  let version: number[] = []
  try {
    const { size, mtimeMs } = statSync(source)
    version = [size, mtimeMs]
  } catch {
    // An address.
  }
  return hashOf(JSON.stringify([source, entry, version]), 24)
}

export async function unfinishedImports(workspace: Workspace): Promise<UnfinishedImport[]> {
  const folder = folderFor(workspace)
  const names = (await readdir(folder).catch(unlessMissing)) ?? []
  const found: UnfinishedImport[] = []
  for (const name of names.filter((name) => name.endsWith('.json'))) {
    const saved = await readVersioned(join(folder, name), VERSION, savedSchema)
    if (!saved) continue
    const { withheld, ...input } = saved
    if (input.sources.length || input.addresses?.trim())
      found.push({ id: name.slice(0, -'.json'.length), input, withheld })
  }
  return found
}

export async function forgetImport(workspace: Workspace, id: string): Promise<void> {
  if (!/^[\da-f]+$/.test(id)) return
  for (const extension of ['json', 'done']) await removeFile(join(folderFor(workspace), `${id}.${extension}`))
}

/** Which pages of an import are in the workspace already, so that the same import goes on where it stopped. */
export class ImportJournal {
  private constructor(
    readonly id: string,
    private readonly path: string,
    private readonly done: ReadonlyMap<string, string>,
  ) {}

  static async open(
    workspace: Workspace,
    { sources, addresses, url, follow, encoding, device }: ImportInput,
    afresh: boolean,
  ): Promise<ImportJournal> {
    // Without its credentials an address would lead to another page, so it is left out whole.
    const isOpen = (text: string): boolean => isAbsolute(text) || withoutCredentials(text) === text
    const lines = addresses?.split('\n')
    const withheld = [...sources, ...(lines ?? [])].filter((text) => !isOpen(text)).length
    const input = {
      version: VERSION,
      sources: sources.filter(isOpen),
      addresses: lines?.filter(isOpen).join('\n'),
      url: url && withoutCredentials(url),
      encoding,
      follow,
      device,
    }
    const id = hashOf(JSON.stringify(input), 16)
    const path = join(folderFor(workspace), `${id}.done`)
    if (afresh) await forgetImport(workspace, id)
    await writeDurably(join(folderFor(workspace), `${id}.json`), JSON.stringify({ ...input, withheld }))
    const entries = ((await readFile(path, 'utf8').catch(unlessMissing)) ?? '')
      .split('\n')
      .map((line) => line.split(' '))
    // The workspace is the truth: it may have been put back to an earlier state.
    const done = entries.filter(([, page]) => workspace.store.records.has(page))
    return new ImportJournal(id, path, new Map(done.map(([key, page]) => [key, page])))
  }

  /** The import is no longer offered as unfinished, but another run of it still tries only what failed. */
  end(): Promise<void> {
    return removeFile(this.path.replace(/done$/, 'json'))
  }

  has(name: SourceName): boolean {
    return this.done.size > 0 && this.done.has(keyOf(name))
  }

  pageOf(name: SourceName): string | undefined {
    return this.done.get(keyOf(name))
  }

  pages(): string[] {
    return [...this.done.values()]
  }

  /** A line that a crash loses costs one more capture, which then proves a duplicate. */
  add(name: SourceName, page: string): Promise<void> {
    return savingTo(this.path, () => appendFile(this.path, `\n${keyOf(name)} ${page}`))
  }
}
