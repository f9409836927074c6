import type { Context } from '../context.ts'
import { type CleanElement, type CleanNode, element, isElement } from '../tree.ts'
import type { Note } from './stand-in.ts'

const OWN_CONTAINERS = ['ul', 'ol', 'dl', 'table', 'pre', 'blockquote', 'figure']

/** Without the list or table of notes around it. */
export function withinNote(context: Context, { start }: Note): Context {
  const first = context.containers.findIndex(({ tag, node }) => node > start && OWN_CONTAINERS.includes(tag))
  return { ...context, containers: first < 0 ? [] : context.containers.slice(first) }
}

export function noteElement({ label }: Note, body: CleanNode[]): CleanElement {
  const [first, ...rest] = isElement(body[0], 'p') ? body : [element('p'), ...body]
  const opening = first as CleanElement
  // "1." or "[1]", or what is left of it, before its words.
  const [start, ...others] = opening.children
  const words =
    typeof start === 'string'
      ? [start.replace(new RegExp(`^(?:\\[?${label})?[.:)\\]]\\s+`), ''), ...others]
      : opening.children
  const labelled = { ...opening, children: [`[${label}] `, ...words] }
  return { ...element('div', [labelled, ...rest]), meaning: { kind: 'note', label } }
}
