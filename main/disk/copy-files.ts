import { mkdir, readdir, readFile, stat, utimes } from 'node:fs/promises'
import { basename, join } from 'node:path'
import { promisify } from 'node:util'
import { gunzip, gzip } from 'node:zlib'
import pLimit from 'p-limit'
import { siteOf } from '../../engine/page/site.ts'
import { hashOf } from '../hash.ts'
import { userFolder } from '../paths.ts'
import { unlessMissing, writeDurably } from './durable.ts'
import { removeFile } from './retrying.ts'

/** Part of each file's name, so that a copy in another format is never read. */
const VERSION = 1
const MOST_BYTES = 100 * 2 ** 20
const LONGEST_MILLISECONDS = 30 * 86_400_000

/** For the whole process, so that nothing that was asked for before an erasure is written after it. */
const inTurn = pLimit(1)

const ENDING = '.json.gz'

export function sitesIn(...lists: { url?: string }[][]): Set<string> {
  return new Set(lists.flat().map(({ url = '' }) => siteOf(url)))
}

const tagsOf = (sites: Iterable<string>): string[] => Array.from(sites, (site) => hashOf(site, 12))
const stemOf = (key: string): string => hashOf(`${VERSION} ${key}`)

/**
 * The last good copies of pages, in the user's data folder. A file's time is when its site last answered, and its name
 * ends in a tag for each site that it came by.
 */
export class CopyFiles<Value> {
  private readonly folder = join(userFolder(), 'proxy', 'copies')

  constructor(private readonly mostBytes = MOST_BYTES) {}

  /** A file that is damaged is as good as none, since its site can be asked. */
  read(key: string): Promise<{ value: Value; time: Date } | undefined> {
    return inTurn(async () => {
      const [path] = await this.paths(stemOf(key))
      if (!path) return undefined
      const [bytes, { mtime }] = await Promise.all([readFile(path), stat(path)])
      if (Date.now() - mtime.getTime() > LONGEST_MILLISECONDS) return undefined
      return { value: JSON.parse(`${await promisify(gunzip)(bytes)}`) as Value, time: mtime }
    }).catch(() => undefined)
  }

  write(key: string, value: Value, sites: Iterable<string>): Promise<void> {
    return inTurn(async () => {
      await mkdir(this.folder, { recursive: true, mode: 0o700 })
      const path = join(this.folder, [stemOf(key), ...tagsOf(sites)].join('-') + ENDING)
      await writeDurably(path, await promisify(gzip)(JSON.stringify(value)))
      for (const old of await this.paths(stemOf(key))) if (old !== path) await removeFile(old)
      await this.prune()
    })
  }

  /** Notes that the copy is still current, and says whether it is still there. */
  touch(key: string): Promise<boolean> {
    return inTurn(async () => {
      const [path] = await this.paths(stemOf(key))
      if (path) await utimes(path, new Date(), new Date())
      return path !== undefined
    }).catch(() => false)
  }

  remove(key: string): Promise<void> {
    return inTurn(async () => {
      for (const path of await this.paths(stemOf(key))) await removeFile(path)
    })
  }

  /** Erases every copy but those that came by the `spared` sites alone. */
  erase(spared: Iterable<string> = []): Promise<void> {
    const kept = new Set(tagsOf(spared))
    return inTurn(async () => {
      for (const path of await this.paths()) {
        const [, ...tags] = basename(path, ENDING).split('-')
        if (tags.length === 0 || !tags.every((tag) => kept.has(tag))) await removeFile(path)
      }
    })
  }

  private async paths(stem = ''): Promise<string[]> {
    const names = (await readdir(this.folder).catch(unlessMissing)) ?? []
    return names.filter((name) => name.startsWith(stem)).map((name) => join(this.folder, name))
  }

  private async prune(): Promise<void> {
    const paths = await this.paths()
    const found = await Promise.all(paths.map((path) => stat(path).catch(unlessMissing)))
    const files = found.flatMap((file, at) => (file ? [{ path: paths[at], size: file.size, time: file.mtimeMs }] : []))
    let bytes = 0
    for (const { path, size, time } of files.sort((a, b) => b.time - a.time)) {
      bytes += size
      if (bytes > this.mostBytes || Date.now() - time > LONGEST_MILLISECONDS) await removeFile(path)
    }
  }
}
