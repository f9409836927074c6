import { readFile, stat } from 'node:fs/promises'
import { join } from 'node:path'
import { UserError } from '../../engine/errors.ts'
import { unlessMissing, writeDurably } from '../disk/durable.ts'
import { removeFile } from '../disk/retrying.ts'
import { hashOf } from '../hash.ts'

/** A hash and an ending. Names come from shared logs and from frozen pages, so none may lead out of the folder. */
export const FILE_NAME = /^[\w-]{2}[\w.-]{0,120}$/

/** Files named by their hash: each is stored once, never changes, and so never conflicts in git. */
export class FileStore {
  readonly #folder: string

  constructor(workspaceFolder: string) {
    this.#folder = join(workspaceFolder, 'files')
  }

  #pathOf(name: string): string {
    if (!FILE_NAME.test(name)) throw new UserError(`“${name}” is not the name of a stored file.`)
    return join(this.#folder, name.slice(0, 2), name)
  }

  async has(name: string): Promise<boolean> {
    return (await stat(this.#pathOf(name)).catch(unlessMissing)) !== undefined
  }

  async find(name: string): Promise<Uint8Array | undefined> {
    return FILE_NAME.test(name) ? readFile(this.#pathOf(name)).catch(unlessMissing) : undefined
  }

  async read(name: string): Promise<Uint8Array> {
    const bytes = await this.find(name)
    if (bytes) return bytes
    throw new UserError(
      `The workspace lacks ${this.#pathOf(name)}. Copy its files folder whole, or import the page again.`,
    )
  }

  /** For a file that `add` named. */
  async readChecked(name: string): Promise<Uint8Array> {
    const bytes = await this.read(name)
    if (name.startsWith(hashOf(bytes))) return bytes
    throw new UserError(`${this.#pathOf(name)} is damaged. Restore it from a copy, or import the page again.`)
  }

  async put(name: string, bytes: Uint8Array): Promise<void> {
    const stored = await this.find(name)
    if (!stored || Buffer.compare(stored, bytes)) await writeDurably(this.#pathOf(name), bytes)
  }

  /** Stores bytes that have no name yet. */
  async add(bytes: Uint8Array, ending: string): Promise<string> {
    const name = `${hashOf(bytes)}.${ending}`
    await this.put(name, bytes)
    return name
  }

  delete(name: string): Promise<void> {
    return removeFile(this.#pathOf(name))
  }
}
