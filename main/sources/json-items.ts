import { UserError } from '../../engine/errors.ts'
import { parseJson } from '../../engine/json.ts'
import { type ByteLimit, JSON_ITEM_LIMIT, tooLarge } from './limits.ts'

// Ours, since stream-json is not meant for untrusted input, and @streamparser/json cannot pass over a field of an item.

const [QUOTE, BACKSLASH, OPEN_OBJECT, CLOSE_OBJECT, OPEN_ARRAY, CLOSE_ARRAY] = Buffer.from('"\\{}[]')
const MAX_DEPTH = 1000
const MAX_KEY = 64

export const JSON_NAME = /\.json(l|ld)?(\.gz)?$/i

interface ItemOptions {
  limit?: ByteLimit
  /** Fields of an item that come out empty. They are passed over, and count against no limit. */
  unread?: readonly string[]
}

/**
 * The objects at a path of a JSON text of any size, one at a time. `*` steps into an array and a name into an
 * object, so `['log', 'entries', '*']` gives a HAR's entries and `[]` the lines of JSON Lines.
 */
export async function* jsonItems(
  chunks: AsyncIterable<Buffer>,
  path: string[],
  { limit = JSON_ITEM_LIMIT, unread = [] }: ItemOptions = {},
): AsyncGenerator<unknown> {
  /** For each open array `*`, and for each open object its latest string, which is the key when a value opens. */
  const steps: string[] = []
  let inString = false
  let escaped = false
  let text = ''
  let item: Buffer[] | undefined
  let itemBytes = 0
  let count = 0
  let skipping = false
  const fieldDepth = path.length + 1

  for await (const chunk of chunks) {
    let itemStart = 0
    for (let at = 0; at < chunk.length; at++) {
      const byte = chunk[at]
      if (inString) {
        if (escaped) escaped = false
        else if (byte === BACKSLASH) escaped = true
        else if (byte === QUOTE) inString = false
        else if (steps.length <= fieldDepth && text.length < MAX_KEY) text += String.fromCharCode(byte)
        if (!inString && steps.length <= fieldDepth && steps.length > 0 && steps.at(-1) !== '*')
          steps[steps.length - 1] = `.${text}`
      } else if (byte === QUOTE) {
        inString = true
        text = ''
      } else if (byte === OPEN_OBJECT || byte === OPEN_ARRAY) {
        if (byte === OPEN_OBJECT && isAt(steps, path)) [item, itemStart, itemBytes] = [[], at, 0]
        else if (item && steps.length === fieldDepth && unread.includes(steps[path.length].slice(1))) {
          item.push(chunk.subarray(itemStart, at + 1))
          itemBytes += at + 1 - itemStart
          skipping = true
        }
        if (steps.push(byte === OPEN_ARRAY ? '*' : '') > MAX_DEPTH) {
          throw new UserError(`The JSON nests deeper than the limit of ${MAX_DEPTH} levels.`)
        }
      } else if (byte === CLOSE_OBJECT || byte === CLOSE_ARRAY) {
        steps.pop()
        if (skipping && steps.length === fieldDepth) [skipping, itemStart] = [false, at]
        if (item && steps.length === path.length) {
          const bytes = Buffer.concat([...item, chunk.subarray(itemStart, at + 1)])
          item = undefined
          yield parseJson(bytes.toString(), `Entry ${++count}`)
        }
      }
    }
    if (!item || skipping) continue
    item.push(chunk.subarray(itemStart))
    itemBytes += chunk.length - itemStart
    if (itemBytes > limit.bytes) throw tooLarge(limit, `Entry ${count + 1}`)
  }
  if (steps.length > 0) throw new UserError(`The JSON is cut short after ${count} whole entries.`)
}

function isAt(steps: string[], path: string[]): boolean {
  return steps.length === path.length && path.every((step, at) => steps[at] === (step === '*' ? step : `.${step}`))
}

/** Refuses a text that starts as no JSON does, since `jsonItems` would pass over all but its objects. */
export function checkJsonStart(text: string): void {
  if (!/^[[{]/.test(text))
    throw new UserError(`This is not JSON: it starts with "${text.slice(0, 20).split('\n')[0]}".`)
}
