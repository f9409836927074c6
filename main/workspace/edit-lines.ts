import { crc32 } from 'node:zlib'
import { z } from 'zod'
import { editOutlineOf } from '../../engine/labels/edit-outline.ts'
import { type Edit, editSchema, outlineSchema, pageEventSchema } from '../../engine/labels/events.ts'
import { attached } from '../../engine/remembered.ts'
import { type LineFormat, parseLine } from './log-folder.ts'

const headSchema = z.compile(editSchema.omit({ events: true }).extend({ outline: outlineSchema }))
const restSchema = z.compile(z.object({ events: z.array(pageEventSchema).min(1) }))

const EVENTS = ',"events":'
/** Gold is rare, and is looked for on every page. A quote within a string is escaped, so this is never a page's text. */
const GOLD = Buffer.from('"type":"settle"')

function endingFor(start: string | Uint8Array): string {
  return `,"crc":"${crc32(start).toString(16).padStart(8, '0')}"}`
}

const ENDING_BYTES = endingFor('').length

const LINE = Symbol('line')
const eventsIn = attached((line: Buffer) => parseLine(line, restSchema).events)

/** All edits share one getter. With one each, V8 would make slow objects of them. */
const LAZY_EVENTS = {
  enumerable: true,
  get(this: { [LINE]: Buffer }) {
    return eventsIn(this[LINE])
  },
}

/**
 * Nearly all of a log is labels, and opening a workspace needs none of them. So a line carries an outline of its edit
 * and a checksum, and if that fits, its events are parsed only when they are first wanted. Any other line, such as one
 * that a script wrote or changed or one that holds gold, is parsed whole and its outline ignored.
 */
export const EDIT_LINES: LineFormat<Edit> = {
  write(edit) {
    const { id, time, labeller, events } = edit
    const outline = editOutlineOf(edit)
    const line = JSON.stringify({ id, time, labeller, outline, events })
    return outline ? line.slice(0, -1) + endingFor(line.slice(0, -1)) : line
  },

  read(line) {
    const end = Math.max(0, line.length - ENDING_BYTES)
    if (line.includes(GOLD) || line.toString('latin1', end) !== endingFor(line.subarray(0, end)))
      return parseLine(line, editSchema)
    const head = headSchema.parse(JSON.parse(`${line.toString('utf8', 0, line.indexOf(EVENTS))}}`))
    return Object.defineProperties(head, { events: LAZY_EVENTS, [LINE]: { value: line } }) as Edit
  },
}
