import { createWriteStream } from 'node:fs'
import { mkdir, readdir, stat } from 'node:fs/promises'
import { dirname, join, relative, sep } from 'node:path'
import { pipeline } from 'node:stream/promises'
import { crc32 } from 'node:zlib'
import { type Entry, openPromise, type ZipFile } from 'yauzl'
import { messageOf, UserError } from '../../engine/errors.ts'
import type { InputFile } from '../sources/input-file.ts'
import { checkUnpacking, STUDY_FILE_LIMIT, STUDY_FILES, tooLarge } from '../sources/limits.ts'
import { isSystemError, savingTo } from '../system-error.ts'

// A study is a workspace's folder in a zip.

/** Whoever zips a workspace by hand puts its folder around it. */
const MANIFEST = /^([^/]+\/)?workspace\.json$/
const COMPRESSED = /\.(gz|jpe?g|png|gif|webp|avif|woff2?)$/
/** What a file manager or git leaves in a folder, and what a stopped write does. */
const CLUTTER = /(^|\/)(\.|__MACOSX\/)|\.partial(\/|$)/
/** A step that leaves its folder, or that Windows takes for a drive, a stream or a device. */
const UNSAFE_STEP = /^\.{0,2}$|[\\:\p{Cc}]|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/iu

interface Member {
  name: string
  size: number
}

/** The same for writing and reading, so that no study is written that could not be imported. */
function checkMembers(members: Member[]): void {
  if (members.length > STUDY_FILES) throw tooManyFiles()
  for (const { name, size } of members) {
    if (name.split('/').some((step) => UNSAFE_STEP.test(step)))
      throw new UserError(`A study cannot hold a file with the name “${name}”.`)
    if (size > STUDY_FILE_LIMIT.bytes) throw tooLarge(STUDY_FILE_LIMIT, name)
  }
}

const tooManyFiles = (): UserError =>
  new UserError(`It has more than the limit of ${STUDY_FILES.toLocaleString('en')} files for a study.`)

const sizeOf = (members: Member[]): number => members.reduce((total, { size }) => total + size, 0)

export async function zipStudy(folder: string, out: string, signal: AbortSignal): Promise<void> {
  const members: Member[] = []
  for (const entry of await readdir(folder, { recursive: true, withFileTypes: true })) {
    const path = join(entry.parentPath, entry.name)
    if (entry.isFile())
      members.push({ name: relative(folder, path).replaceAll(sep, '/'), size: (await stat(path)).size })
  }
  checkMembers(members)
  const zip = new (await import('yazl')).ZipFile()
  const failed = new Promise<never>((_, reject) => zip.on('error', reject))
  for (const name of members.map(({ name }) => name).sort())
    zip.addFile(join(folder, name), name, { compress: !COMPRESSED.test(name) })
  zip.end()
  await Promise.race([failed, pipeline(zip.outputStream, createWriteStream(out), { signal })])
  checkUnpacking((await stat(out)).size, sizeOf(members))
}

async function withZip<T>(path: string, use: (zip: ZipFile) => Promise<T>): Promise<T> {
  const zip = await openPromise(path, { autoClose: false, decodeStrings: false })
  try {
    return await use(zip)
  } finally {
    zip.close()
  }
}

/** Windows PowerShell writes backslashes. */
const nameOf = (entry: Entry): string => entry.fileNameRaw.toString().replaceAll('\\', '/')

/** A zip that cannot be read is left to the reader of archives, which says why. */
export async function isStudy({ path, head, gzipped }: InputFile): Promise<boolean> {
  if (gzipped || head.toString('latin1', 0, 2) !== 'PK') return false
  return withZip(path, async (zip) => {
    // Too large for any other archive too, and `unzipStudy` refuses it without reading on.
    if (zip.entryCount > STUDY_FILES) return true
    for await (const entry of zip.eachEntry()) if (MANIFEST.test(nameOf(entry))) return true
    return false
  }).catch(() => false)
}

async function extract(zip: ZipFile, entry: Entry, path: string, signal: AbortSignal): Promise<void> {
  if (entry.isEncrypted()) throw new UserError('This study is encrypted. Unpack it and give the folder.')
  await mkdir(dirname(path), { recursive: true })
  async function* checked(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
    let sum = 0
    for await (const chunk of chunks) {
      sum = crc32(chunk, sum)
      yield chunk
    }
    if (sum !== entry.crc32) throw new Error(`${nameOf(entry)} fails its checksum`)
  }
  await pipeline(await zip.openReadStreamPromise(entry), checked, createWriteStream(path), { signal })
}

/** Writes ordinary files only, and all under `folder`. The reader holds each to the size that it declares. */
export async function unzipStudy(file: InputFile, folder: string, signal: AbortSignal): Promise<void> {
  await withZip(file.path, async (zip) => {
    if (zip.entryCount > STUDY_FILES) throw tooManyFiles()
    const all: (Member & { entry: Entry })[] = []
    for await (const entry of zip.eachEntry()) all.push({ name: nameOf(entry), size: entry.uncompressedSize, entry })
    const files = all.filter(({ name }) => !name.endsWith('/'))
    checkMembers(files)
    checkUnpacking(file.size, sizeOf(files))
    const roots = files.map(({ name }) => MANIFEST.exec(name)).flatMap((match) => (match ? (match[1] ?? '') : []))
    if (roots.length > 1) throw new UserError('This zip holds several workspaces. Unpack it and give their folders.')
    for (const { name, entry } of files) {
      const within = name.slice(roots[0].length)
      if (name.startsWith(roots[0]) && !CLUTTER.test(within))
        await savingTo(dirname(folder), () => extract(zip, entry, join(folder, within), signal))
    }
  }).catch((error) => {
    if (signal.aborted || error instanceof UserError || isSystemError(error)) throw error
    throw new UserError(`This study is damaged (${messageOf(error)}), and nothing of it was imported.`)
  })
}
