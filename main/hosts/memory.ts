import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { writeDurably } from '../disk/durable.ts'
import { userFolder } from '../paths.ts'

/** What earlier launches found out. Without it they only find it out again, so it is read and written as can be. */
interface Memory {
  /** The browser that last had to be chosen, which is tried first. */
  browser: string
  /** How Electron fared. `build` stands for all that would make another try worth while. */
  electron: { build: string; failure?: string }
}

const fileOf = (name: keyof Memory): string => join(userFolder(), 'hosts', `${name}.json`)

export function recall<Name extends keyof Memory>(name: Name): Memory[Name] | undefined {
  try {
    return JSON.parse(readFileSync(fileOf(name), 'utf8'))
  } catch {
    return undefined
  }
}

export function remember<Name extends keyof Memory>(name: Name, value: Memory[Name]): Promise<void> {
  return writeDurably(fileOf(name), `${JSON.stringify(value)}\n`).catch(() => {})
}
