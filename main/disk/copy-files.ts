import { mkdir, readdir, readFile, stat, utimes } from 'node:fs/promises'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { gunzip, gzip } from 'node:zlib'
import pLimit from 'p-limit'
import { hashOf } from '../hash.ts'
import { userFolder } from '../paths.ts'
import { unlessMissing, writeDurably } from './durable.ts'
import { removeFile, removeFolder } from './retrying.ts'

/** Part of each file's name, so that a copy in another format is never read. */
const VERSION = 1
const MOST_BYTES = 100 * 2 ** 20
const LONGEST_MILLISECONDS = 30 * 86_400_000

/** For the whole process, so that nothing that was asked for before an erasure is written after it. */
const inTurn = pLimit(1)

/** The last good copies of pages, in the user's data folder. A file's time is when its site last answered. */
export class CopyFiles<Value> {
  private readonly folder = join(userFolder(), 'proxy', 'copies')

  constructor(private readonly mostBytes = MOST_BYTES) {}

  /** A file that is damaged is as good as none, since its site can be asked. */
  read(key: string): Promise<{ value: Value; time: Date } | undefined> {
    return inTurn(async () => {
      const [bytes, { mtime }] = await Promise.all([readFile(this.pathOf(key)), stat(this.pathOf(key))])
      if (Date.now() - mtime.getTime() > LONGEST_MILLISECONDS) return undefined
      return { value: JSON.parse(`${await promisify(gunzip)(bytes)}`) as Value, time: mtime }
    }).catch(() => undefined)
  }

  write(key: string, value: Value): Promise<void> {
    return inTurn(async () => {
      await mkdir(this.folder, { recursive: true, mode: 0o700 })
      await writeDurably(this.pathOf(key), await promisify(gzip)(JSON.stringify(value)))
      await this.prune()
    })
  }

  /** Notes that the copy is still current, and says whether it is still there. */
  touch(key: string): Promise<boolean> {
    return inTurn(() => utimes(this.pathOf(key), new Date(), new Date())).then(
      () => true,
      () => false,
    )
  }

  remove(key: string): Promise<void> {
    return inTurn(() => removeFile(this.pathOf(key)))
  }

  erase(): Promise<void> {
    return inTurn(() => removeFolder(this.folder))
  }

  private pathOf(key: string): string {
    return join(this.folder, `${hashOf(`${VERSION} ${key}`)}.json.gz`)
  }

  private async prune(): Promise<void> {
    const paths = (await readdir(this.folder)).map((name) => join(this.folder, name))
    const found = await Promise.all(paths.map((path) => stat(path).catch(unlessMissing)))
    const files = found.flatMap((file, at) => (file ? [{ path: paths[at], size: file.size, time: file.mtimeMs }] : []))
    let bytes = 0
    for (const { path, size, time } of files.sort((a, b) => b.time - a.time)) {
      bytes += size
      if (bytes > this.mostBytes || Date.now() - time > LONGEST_MILLISECONDS) await removeFile(path)
    }
  }
}
