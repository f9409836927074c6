import type { Dirent } from 'node:fs'
import { readdir } from 'node:fs/promises'
import { join } from 'node:path'
import mime from 'mime/lite'
import { LIST_NAME } from './format.ts'

interface FolderEntry {
  path: string
  /** Its name says that it is a page or an archive, or it is a folder that cannot be read: a failure is worth telling. */
  expected: boolean
}

const PAGE_NAME = /\.([sx]?html?|mht(ml)?|webarchive|warc|wacz|har)(\.gz)?$/i

/** How browsers end the name of a page's own folder, in the languages that they do it in. */
const RESOURCE_FOLDER =
  /([._-](files|dateien|fichiers|archivos|arquivos|ficheiros|fitxers|fitxategiak|bestanden|filer|file|pliki|soubory|tiedostot|elemei|dosyalar|datoteke|fajlovi|failid|fails|bylos))$/i

/** The name of the page, without its extension, whose resources a folder of this name would hold. */
export function pageOfFolder(name: string): string | undefined {
  return RESOURCE_FOLDER.test(name) ? name.replace(RESOURCE_FOLDER, '') : undefined
}

const naturalOrder = new Intl.Collator('en', { numeric: true })

/** The files under a folder that may be pages or lists of them, in the same order on every machine. Links to folders are not followed. */
export async function* filesUnder(folder: string): AsyncGenerator<FolderEntry> {
  let entries: Dirent[]
  try {
    entries = await readdir(folder, { withFileTypes: true })
  } catch {
    return yield { path: folder, expected: true }
  }
  entries.sort((a, b) => naturalOrder.compare(a.name, b.name) || (a.name < b.name ? -1 : 1))
  const stems = new Set(
    entries.filter(({ name }) => PAGE_NAME.test(name)).map(({ name }) => name.replace(PAGE_NAME, '')),
  )
  for (const entry of entries) {
    const { name } = entry
    if (name.startsWith('.') || name === '__MACOSX') continue
    const path = join(folder, name)
    if (entry.isDirectory()) {
      if (!stems.has(pageOfFolder(name) ?? '')) yield* filesUnder(path)
    } else if (PAGE_NAME.test(name)) yield { path, expected: true }
    // Crawlers name pages by a hash or by their address.
    else if (LIST_NAME.test(name) || !mime.getType(name.replace(/\.gz$/i, ''))) yield { path, expected: false }
  }
}
