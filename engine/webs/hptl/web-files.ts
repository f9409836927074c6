import type { Hpt } from '../hpt.ts'
import { type EntryPoint, type PersonalWeb, templatesOf } from '../web.ts'
import { checkTemplates } from './check.ts'
import { HptlError } from './problem.ts'
import { parseHptl, type ReadTemplate } from './read.ts'
import { MarkupWriter, writeHptl } from './write.ts'
import { type Markup, readMarkup } from './xml.ts'

export const INDEX_FILE = 'index.xml'

export function templateFile({ id }: Pick<Hpt, 'id'>): string {
  return `${id}.hpt.xml`
}

/** A personal web as files, by name: one for each template, and last the index. */
export function writeWebFiles(web: PersonalWeb): Map<string, string> {
  const index = new MarkupWriter()
  const values = { ...web, version: 1 }
  index.element('WEB', values, () => {
    for (const entry of web.entryPoints) {
      index.element('ENTRY', entry, () => {
        for (const hpt of entry.templates) {
          const listing = { ...entry.listings?.[hpt.id], file: templateFile(hpt) }
          index.element('TEMPLATE', listing)
        }
      })
    }
  })
  const files = new Map(templatesOf(web).map((hpt) => [templateFile(hpt), writeHptl(hpt)]))
  return files.set(INDEX_FILE, index.finish(web.trailingNotes))
}

interface WebFiles {
  /** The text of a file beside the index; undefined if there is none. */
  text(name: string): string | undefined
  /** How messages name the file. */
  path(name: string): string
}

/**
 * Reads a personal web, and throws an HptlError that names the file and line if it is damaged.
 * `prepare` may change the web before the checks that go beyond the schema.
 */
export function readWebFiles(files: WebFiles, prepare?: (web: PersonalWeb) => void): PersonalWeb {
  const refusal = (line: number, message: string): HptlError =>
    new HptlError(files.path(INDEX_FILE), [{ line, message }])
  const indexText = files.text(INDEX_FILE)
  if (indexText === undefined) throw refusal(1, 'The index is missing, so this is not a personal web.')
  const { root, ...trailing } = readMarkup(indexText, files.path(INDEX_FILE), 'WEB')

  const read = new Map<string, ReadTemplate>()
  const readTemplate = ({ values, line }: Markup): Hpt => {
    const name = String(values.file)
    if (/[/\\:]|^\.*$/.test(name)) throw refusal(line, `"${name}" is not the name of a file beside the index.`)
    if (read.has(name)) throw refusal(line, `${name} is listed twice.`)
    const text = files.text(name)
    if (text === undefined) throw refusal(line, `The file ${name} is missing.`)
    const template = parseHptl(text, files.path(name))
    read.set(name, template)
    return template.hpt
  }
  const entryPoints = root.children.map(({ values, annotations, children }): EntryPoint => {
    const templates = children.map(readTemplate)
    if (!/^https?:\/\/./i.test(templates[0].url ?? '')) {
      throw refusal(
        children[0].line,
        'The first template of an entry point needs a "url" that starts with http or https.',
      )
    }
    const listings = children.flatMap((child, at) =>
      Object.keys(child.annotations).length ? [[templates[at].id, child.annotations]] : [],
    )
    return {
      title: String(values.title),
      ...(values.source !== undefined && { source: String(values.source) }),
      templates,
      ...annotations,
      ...(listings.length > 0 && { listings: Object.fromEntries(listings) }),
    }
  })
  const web = {
    id: String(root.values.id),
    name: String(root.values.name),
    entryPoints,
    ...root.annotations,
    ...trailing,
  }

  prepare?.(web)
  const faults = checkTemplates(templatesOf(web))
  for (const [name, { locate }] of read) {
    const problems = locate(faults)
    if (problems.length) throw new HptlError(files.path(name), problems)
  }
  return web
}
