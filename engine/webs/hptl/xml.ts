import { parseXml, XmlComment, type XmlDocument, XmlElement, XmlProcessingInstruction } from '@rgrove/parse-xml'
import { XmlDocument as Document, ParseOption, XmlLibError, XsdValidator } from 'libxml2-wasm'
import { type AttributeRule, GRAMMAR, HPTL_VERSION } from './grammar.ts'
import { HptlError, type Problem } from './problem.ts'
import { hptlSchema } from './schema.ts'

export const MAX_HPTL_BYTES = 16 * 2 ** 20
export const TOO_LARGE = `The file is larger than the limit of ${MAX_HPTL_BYTES / 2 ** 20} MB.`

/** An element of a valid document, with its attributes as typed values. */
export interface Markup {
  name: string
  line: number
  values: Record<string, unknown>
  children: Markup[]
  annotations: { notes?: string[]; closingNotes?: string[] }
}

const { XML_PARSE_NO_XXE, XML_PARSE_NONET, XML_PARSE_BIG_LINES, XML_PARSE_IGNORE_ENC } = ParseOption
const OPTIONS = { option: XML_PARSE_NO_XXE | XML_PARSE_NONET | XML_PARSE_BIG_LINES | XML_PARSE_IGNORE_ENC }

// The validator reads from the schema's document, so both live on.
let schema: { document: Document; validator: XsdValidator } | undefined

function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split('\n').length
}

function schemaProblems(text: string): Problem[] {
  if (!schema) {
    const document = Document.fromString(hptlSchema())
    schema = { document, validator: XsdValidator.fromDoc(document) }
  }
  let document: Document | undefined
  try {
    document = Document.fromString(text, OPTIONS)
    const version = document.root.attr('version')?.value
    if (Number(version) > HPTL_VERSION) {
      const message = `This is version ${version} of HPTL, from a newer Pagewalk. Update Pagewalk to open it.`
      return [{ line: document.root.line, message }]
    }
    schema.validator.validate(document)
    return []
  } catch (error) {
    if (!(error instanceof XmlLibError)) throw error
    // Past the first fault of syntax, the parser only reports its consequences.
    const details = document ? error.details : error.details.slice(0, 1)
    const problems = details.map(({ line, message }) => ({ line: Math.max(line, 1), message: message.trim() }))
    return problems.length ? problems : [{ line: 1, message: error.message.trim() || 'This is not XML.' }]
  } finally {
    document?.dispose()
  }
}

function findProblems(text: string): Problem[] {
  if (!text.trim()) return [{ line: 1, message: 'The file is empty.' }]
  if (text.length > MAX_HPTL_BYTES) return [{ line: 1, message: TOO_LARGE }]
  for (const { 0: opening, index } of text.matchAll(/<!--[\s\S]*?(?:-->|$)|<!DOCTYPE|<[A-Za-z]/gi)) {
    if (opening.length === 2) break
    if (opening.toUpperCase() === '<!DOCTYPE') {
      return [{ line: lineAt(text, index), message: 'HPTL has no DOCTYPE, and entities are never resolved.' }]
    }
  }
  return schemaProblems(text)
}

function typed({ type }: AttributeRule, text: string): unknown {
  const words = (): string[] => text.split(/[ \t\r\n]+/).filter(Boolean)
  if (type === 'string') return text
  if (type === 'words') return words()
  if (type === 'ids') return words().map(Number)
  if (type === 'boolean') return ['true', '1'].includes(text.trim())
  if (type === 'address') return text.split('.').map(Number).join('.')
  return type === 'count' || type === 'seconds' || type === 'fraction' ? Number(text) : text.trim()
}

/** The children that are elements, each with the notes before it, and the notes after the last. */
function readChildren(
  parent: XmlDocument | XmlElement,
  text: string,
  lineOf: (offset: number) => number,
): [Markup[], string[]] {
  const elements: Markup[] = []
  let notes: string[] = []
  for (const child of parent.children) {
    if (child instanceof XmlComment || child instanceof XmlProcessingInstruction) {
      notes.push(text.slice(child.start, child.end))
    } else if (child instanceof XmlElement) {
      const line = lineOf(child.start)
      const [children, closingNotes] = readChildren(child, text, lineOf)
      const values = Object.entries(child.attributes).map(([name, value]) => {
        const rule = GRAMMAR[child.name].attributes.find((attribute) => attribute.name === name)
        return [name, rule ? typed(rule, value) : value]
      })
      const annotations = { ...(notes.length > 0 && { notes }), ...(closingNotes.length > 0 && { closingNotes }) }
      elements.push({ name: child.name, line, values: Object.fromEntries(values), children, annotations })
      notes = []
    }
  }
  return [elements, notes]
}

/** Validates against the schema and parses. Throws an HptlError that names `file` and the lines at fault. */
export function readMarkup(source: string, file: string, rootName: string): { root: Markup; trailingNotes?: string[] } {
  // Pasted text often starts with a blank line, which XML forbids before its declaration. It moves behind it.
  const text = source.replace(/\r\n?/g, '\n').replace(/^\uFEFF?(\s*)(<\?xml\s[^>]*>)?/, '$2$1')
  const problems = findProblems(text)
  if (problems.length) throw new HptlError(file, problems)

  let line = 1
  let counted = 0
  const lineOf = (offset: number): number => {
    for (; counted < offset; counted++) if (text[counted] === '\n') line++
    return line
  }
  const document = parseXml(text, { includeOffsets: true, preserveComments: true })
  const [[root], trailingNotes] = readChildren(document, text, lineOf)
  if (root.name !== rootName) {
    throw new HptlError(file, [
      { line: root.line, message: `The root element should be ${rootName}, not ${root.name}.` },
    ])
  }
  return { root, ...(trailingNotes.length > 0 && { trailingNotes }) }
}
