import type { Page, PageNode } from '../page/page.ts'
import { isInline } from '../page/tags.ts'
import { leavesOf } from '../page/tree.ts'

const LINE_CLASS = /(^|[\s_-])(line|Line)(\s|$|_)|[a-z]Line(\s|$|_)/
const GUTTER_CLASS = /gutter|line?[-_]?(n[ou]|nr|index)|(^|[\s_-])(lnt?|nums?|numbers|select-none)(\s|$)/i
/** What highlighters call a number in the code itself. */
const LITERAL_CLASS = /(^|\s)(hljs-number|number|num|m[if]?|lit|dv)(\s|$)/
const COPY_LABEL = /^(copy( code| to clipboard| snippet)?|copied!?|content_copy)$/i

export function isMarkedAsLine({ attrs }: PageNode): boolean {
  return attrs['data-line'] !== undefined || LINE_CLASS.test(attrs.class ?? '')
}

export function wordsUnder(page: Page, id: number): string[] {
  return leavesOf(page, id).flatMap((leaf) => page.nodes[leaf].text.match(/\S+/g) ?? [])
}

export function countsUp(words: string[]): boolean {
  const first = Number.parseInt(words[0], 10)
  return words.every((word, at) => /^\d+[.:|]?$/.test(word) && Number.parseInt(word, 10) === first + at)
}

/** An element that is named for line numbers, and holds nothing else. */
export function isGutter(page: Page, id: number): boolean {
  const { class: classes = '', style = '' } = page.nodes[id].attrs
  const isNamed = (GUTTER_CLASS.test(classes) && !LITERAL_CLASS.test(classes)) || /user-select:\s*none/.test(style)
  return isNamed && wordsUnder(page, id).every((word) => /^\d*[.:|]?$/.test(word))
}

export function isCopyLabel(text: string): boolean {
  return COPY_LABEL.test(text.trim())
}

function isTool(page: Page, id: number): boolean {
  const { tag, attrs } = page.nodes[id]
  if (tag === 'button' || attrs.role === 'button') return true
  return /copy|clipboard|toolbar/i.test(attrs.class ?? '') && isCopyLabel(wordsUnder(page, id).join(' '))
}

function startsLine({ nodes }: Page, id: number): boolean {
  const node = nodes[id]
  if (node.tag === 'td' || node.style?.display === 'table-cell') return false
  if (isMarkedAsLine(node)) return true
  // The items of a flexible box are blocks even where they stand side by side.
  const { style, rect } = nodes[node.parent]
  if (style?.display.endsWith('flex') && rect && node.rect) return node.rect[2] > 0.9 * rect[2]
  return !isInline(node)
}

/** Numbers that nothing names: an element of its own at the start of every line, counting up. */
function dropBareNumbers({ nodes }: Page, texts: Map<number, string>): void {
  const entries = [...texts]
  const starts = entries.flatMap(([, text], at) =>
    at === 0 || /^\s*\n/.test(text) || /\n\s*$/.test(entries[at - 1][1]) ? at : [],
  )
  const isBare = (at: number): boolean => {
    const { parent } = nodes[entries[at][0]]
    const { attrs, end } = nodes[parent]
    return end === parent + 2 && !LITERAL_CLASS.test(attrs.class ?? '') && !/^color:[^;]*;?$/.test(attrs.style ?? '')
  }
  if (starts.length < 2 || starts.length === entries.length) return
  if (!starts.every(isBare) || !countsUp(starts.map((at) => entries[at][1].trim()))) return
  for (const at of starts) texts.set(entries[at][0], entries[at][1].replace(/[^\n]/g, ''))
}

/** What each leaf adds to the code, with the white space before it. Line numbers and buttons have no entry. */
export function codeText(page: Page, box: number, gutters: ReadonlySet<number>): Map<number, string> {
  const { nodes, hasLayout } = page
  const texts = new Map<number, string>()
  let blanks = ''
  let written = 0
  let isLineOpen = false
  /** An element has ended the line, so a line break that follows it says the same. */
  let hasJustEnded = false
  const add = (text: string, leaf?: number): void => {
    blanks += hasJustEnded ? text.replace(/^\n/, '') : text
    hasJustEnded = false
    isLineOpen = !text.endsWith('\n')
    written++
    if (leaf === undefined) return
    texts.set(leaf, blanks.replaceAll('\u00a0', ' ').replaceAll('\u200b', ''))
    blanks = ''
  }
  const endLine = (): void => {
    hasJustEnded = false
    add('\n')
    hasJustEnded = true
  }
  const visit = (id: number, withinPre: boolean): void => {
    const node = nodes[id]
    const { tag, text, leaf, end } = node
    if (tag === '#text') {
      const next = end < nodes[node.parent].end ? nodes[end] : undefined
      const isIndentedMarkup = !withinPre && text.includes('\n') && (hasJustEnded || (next && !isInline(next)))
      if (leaf) add(text, id)
      else if (text && !text.trim() && !isIndentedMarkup) add(text)
    } else if (tag === 'br') {
      hasJustEnded = false
      add('\n')
    } else if (tag === 'img') {
      if (leaf) add('', id)
    } else if (tag[0] === '#' || node.style || !hasLayout) {
      if (id !== box && (gutters.has(id) || isTool(page, id) || isGutter(page, id))) return
      const isLine = startsLine(page, id)
      if (isLine && isLineOpen) endLine()
      const before = written
      const inPre = tag === 'pre' || (withinPre && !/^(table|ol)$/.test(tag))
      for (let child = id + 1; child < end; child = nodes[child].end) visit(child, inPre)
      const isEmptyLine = written === before && (isMarkedAsLine(node) || /^(tr|li)$/.test(tag) || !node.attrs.class)
      if (isLine && (isLineOpen || isEmptyLine)) endLine()
    }
  }
  visit(box, false)
  dropBareNumbers(page, texts)
  return texts
}
