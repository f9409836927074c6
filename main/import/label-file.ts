import { messageOf, UserError } from '../../engine/errors.ts'
import type { IncomingItem, Unresolved } from '../../engine/formats/incoming.ts'
import { JSON_LINES_FORMAT, readJsonLine } from '../../engine/formats/json-lines.ts'
import { readLabelStudioTask } from '../../engine/formats/label-studio-import.ts'
import { readWebAnnotation } from '../../engine/formats/web-annotation-import.ts'
import type { Scheme } from '../../engine/scheme/scheme.ts'
import { decodeText } from '../decoding.ts'
import type { InputFile } from '../sources/input-file.ts'
import { checkJsonStart, JSON_NAME, jsonItems } from '../sources/json-items.ts'
import { LABELS_LIMIT, tooLarge } from '../sources/limits.ts'
import { asUtf8 } from '../sources/utf8.ts'

/** The bulk of a large page's entry, and nothing that an import takes. */
const UNREAD = ['blocks', 'predictions']

/** Refuses to export an entry that could not be imported. */
export function checkReadable(entry: object): void {
  const read = Object.entries(entry).filter(([field]) => !UNREAD.includes(field))
  if (Buffer.byteLength(JSON.stringify(read)) > LABELS_LIMIT.bytes) throw tooLarge(LABELS_LIMIT)
}

export function isLabelFile({ path, head }: InputFile): boolean {
  const text = decodeText(head).trimStart()
  return (/^(\[\s*[{\]]|\{)/.test(text) || (JSON_NAME.test(path) && text !== '')) && !/"log"\s*:\s*\{/.test(text)
}

/** Where in the JSON the items lie: in an array, in an annotation page or collection, or one after another. */
function pathOfItems({ head }: InputFile): string[] {
  const text = decodeText(head).trimStart()
  checkJsonStart(text)
  if (text.startsWith('[')) return ['*']
  if (/"first"\s*:\s*\{/.test(text)) return ['first', 'items', '*']
  return /"AnnotationPage"|"items"\s*:\s*\[/.test(text) && !/"target"[\s\S]*"items"/.test(text) ? ['items', '*'] : []
}

/** The items of a file of Label Studio, Web Annotation or our own JSON Lines, or why one cannot be read. */
export async function* readLabelFile(file: InputFile, scheme: Scheme): AsyncGenerator<IncomingItem | Unresolved> {
  let number = 0
  for await (const json of jsonItems(asUtf8(file), pathOfItems(file), { limit: LABELS_LIMIT, unread: UNREAD })) {
    const fields = json as Record<string, unknown>
    const read = readerOf(fields)
    if (!read && number === 0 && 'categories' in fields && !('images' in fields))
      throw new UserError('This is a scheme, which holds no labels. Give it as --scheme, or when you make a workspace.')
    if (!read && number === 0 && 'blocks' in fields)
      throw new UserError(
        'These are predictions. Import them under a name: give --predictions, or tick the box in the Import dialog.',
      )
    if (!read && number === 0) {
      throw new UserError(
        'This JSON is not Pagewalk’s labels, Label Studio tasks (JSON, not JSON-MIN) or Web Annotations.',
      )
    }
    number++
    try {
      if (!read) throw new UserError('It is not of the same format as those before it.')
      yield* [read(json, number, scheme) ?? []].flat()
    } catch (error) {
      yield { what: `entry ${number}`, why: messageOf(error) }
    }
  }
  if (number === 0) throw new UserError('This JSON holds no labels.')
}

type Reader = (json: unknown, number: number, scheme: Scheme) => IncomingItem | IncomingItem[] | undefined

function readerOf(fields: Record<string, unknown>): Reader | undefined {
  if (fields.format === JSON_LINES_FORMAT) return readJsonLine
  if ('target' in fields || fields.type === 'Annotation') return readWebAnnotation
  return 'data' in fields ? readLabelStudioTask : undefined
}
