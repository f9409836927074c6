import { readdirSync, readFileSync, statSync } from 'node:fs'
import { readdir, readFile, stat } from 'node:fs/promises'
import { basename, dirname, join } from 'node:path'
import { buffer } from 'node:stream/consumers'
import { crc32 } from 'node:zlib'
import { strToU8, zipSync } from 'fflate'
import { fromBufferPromise } from 'yauzl'
import { UserError } from '../../engine/errors.ts'
import { HptlError } from '../../engine/webs/hptl/problem.ts'
import { INDEX_FILE, readWebFiles, writeWebFiles } from '../../engine/webs/hptl/web-files.ts'
import { MAX_HPTL_BYTES, TOO_LARGE } from '../../engine/webs/hptl/xml.ts'
import type { PersonalWeb } from '../../engine/webs/web.ts'
import { decodeFile } from '../decoding.ts'
import { unlessMissing, writeDurably } from '../disk/durable.ts'
import { removeFile } from '../disk/retrying.ts'
import { readingError } from '../sources/input-file.ts'
import { MAX_PARTS, tooManyParts } from '../sources/limits.ts'

const MAX_WEB_BYTES = 128 * 2 ** 20
export const TEMPLATE_FILE = /^\d+\.hpt\.xml$/

const tooLarge = (name: string): UserError =>
  new UserError(`${name}: The personal web is larger than the limit of ${MAX_WEB_BYTES / 2 ** 20} MB.`)

/** The text of an HPTL file or an index. */
export function readXmlFile(path: string): string {
  try {
    const facts = statSync(path)
    if (!facts.isFile()) throw new UserError('This is not an ordinary file.')
    if (facts.size > MAX_HPTL_BYTES) throw new UserError(TOO_LARGE)
    return decodeFile(readFileSync(path))
  } catch (error) {
    throw new HptlError(path, [{ line: 1, message: readingError(error) }])
  }
}

export function readWebFolder(folder: string, prepare?: (web: PersonalWeb) => void): PersonalWeb {
  const names = new Set(readdirSync(folder))
  const path = (name: string): string => join(folder, name)
  return readWebFiles({ path, text: (name) => (names.has(name) ? readXmlFile(path(name)) : undefined) }, prepare)
}

/** A personal web as a zip of HPTL files with an index. */
export function packWeb(web: PersonalWeb): Uint8Array {
  const files = [...writeWebFiles(web)].map(([name, text]) => [name, strToU8(text)] as const)
  // It could not be read back.
  if (files.reduce((size, [, bytes]) => size + bytes.length, 0) > MAX_WEB_BYTES) throw tooLarge('The zip')
  return zipSync(Object.fromEntries(files))
}

async function unzipXml(bytes: Uint8Array, name: string): Promise<Map<string, Uint8Array>> {
  const zip = await fromBufferPromise(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length))
  if (zip.entryCount > MAX_PARTS) throw new UserError(`${name}: ${tooManyParts().message}`)
  const files = new Map<string, Uint8Array>()
  let size = 0
  for await (const entry of zip.eachEntry()) {
    if (!/\.xml$/i.test(entry.fileName) || entry.fileName.startsWith('__MACOSX')) continue
    size += entry.uncompressedSize
    if (size > MAX_WEB_BYTES) throw tooLarge(name)
    const content = await zip
      .openReadStreamPromise(entry)
      .then(buffer)
      .catch(() => undefined)
    if (!content || crc32(content) !== entry.crc32) {
      throw new HptlError(`${name}/${entry.fileName}`, [{ line: 1, message: 'The compressed data is damaged.' }])
    }
    files.set(entry.fileName, content)
  }
  return files
}

/** Reads and checks what `packWeb` made, or an exported folder that someone zipped. Messages call it `name`. */
export async function unpackWeb(bytes: Uint8Array, name: string): Promise<PersonalWeb> {
  const files = await unzipXml(bytes, name).catch((error) => {
    throw error instanceof UserError ? error : new UserError(`${name}: This is not a zip file, or it is cut short.`)
  })
  const [index = INDEX_FILE] = [...files.keys()]
    .filter((path) => path === INDEX_FILE || path.endsWith(`/${INDEX_FILE}`))
    .sort((a, b) => a.length - b.length)
  const folder = index.slice(0, -INDEX_FILE.length)
  return readWebFiles({
    path: (file) => `${name}/${folder}${file}`,
    text: (file) => {
      const content = files.get(folder + file)
      return content && decodeFile(content, `${name}/${folder}${file}`)
    },
  })
}

/** Reads an exported web from its zip, its folder or the index in its folder. */
export async function readWeb(path: string): Promise<PersonalWeb> {
  const facts = await stat(path).catch((error) => {
    throw new UserError(`${path}: ${readingError(error)}`)
  })
  if (facts.isDirectory()) return readWebFolder(path)
  if (basename(path) === INDEX_FILE) return readWebFolder(dirname(path))
  if (facts.size > MAX_WEB_BYTES) throw tooLarge(path)
  return unpackWeb(await readFile(path), path)
}

/** Writes a zip if the path ends in .zip, and otherwise a folder, which must be new, empty or an earlier export. */
export async function writeWeb(web: PersonalWeb, path: string): Promise<void> {
  if (/\.zip$/i.test(path)) return writeDurably(path, packWeb(web), { keep: true })
  const present = (await readdir(path).catch(unlessMissing))?.filter((name) => !name.startsWith('.')) ?? []
  if (present.includes('history')) throw new UserError(`${path} is a personal web that is in use. Name a new folder.`)
  if (
    present.length &&
    (!present.includes(INDEX_FILE) || !readXmlFile(join(path, INDEX_FILE)).includes(`"${web.id}"`))
  ) {
    throw new UserError(`${path} holds other files. Name a new folder, or one that this web was exported to.`)
  }
  const files = writeWebFiles(web)
  for (const [name, text] of files) await writeDurably(join(path, name), text)
  for (const name of present) if (TEMPLATE_FILE.test(name) && !files.has(name)) await removeFile(join(path, name))
}
