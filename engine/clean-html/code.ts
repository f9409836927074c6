import type { Page, PageNode } from '../page/page.ts'
import { HEADING_TAGS, isInline } from '../page/tags.ts'
import { childrenOf, closest, leavesOf } from '../page/tree.ts'
import { attached } from '../remembered.ts'
import { codeLanguage, isLanguageName } from './code-language.ts'
import { codeText, countsUp, isCopyLabel, isGutter, isMarkedAsLine, wordsUnder } from './code-text.ts'
import { cellsOf } from './tables.ts'
import { keptWhiteSpace } from './white-space.ts'

/** An element whose lines and indents matter, however the page writes it. */
export interface CodeBox {
  language?: string
  /** By leaf, with the white space before each. */
  texts: Map<number, string>
}

export interface PageCode {
  boxes: Map<number, CodeBox>
  /** The leaves in and around the boxes that are no part of the code: line numbers, buttons and labels. */
  trimmings: Set<number>
}

const PRE_TAGS = new Set(['pre', 'xmp', 'listing', 'plaintext'])
const CODE_TAGS = new Set(['code', 'samp', 'tt'])
const CODE_CLASS = /(?<![a-z])code|highlight|syntax|hljs|crayon|(^|\s)(cm-content|view-lines|ace_|language-)/i
const MOST_WRAPPERS = 4
/** How many nodes a header or footer of a box may have, and how many characters. */
const TRIM = { nodes: 60, characters: 80 }

function looksLikeCode({ tag, attrs, style }: PageNode): boolean {
  if (tag === 'pre' || CODE_TAGS.has(tag) || style?.monospace) return true
  return CODE_CLASS.test(attrs.class ?? '') || /monospace/.test(attrs.style ?? '')
}

function holdsProse({ nodes }: Page, id: number): boolean {
  for (let at = id + 1; at < nodes[id].end; at++) {
    const { tag } = nodes[at]
    if (HEADING_TAGS.has(tag) || tag === 'p' || tag === 'table' || tag === 'ul') return true
    if (tag === 'pre' && !isMarkedAsLine(nodes[at])) return true
  }
  return false
}

function isAmidWords(page: Page, id: number): boolean {
  const { nodes } = page
  const { parent, end } = nodes[id]
  const neighbours = [nodes[id - 1], nodes[end]]
  return isInline(nodes[id]) && neighbours.some((node) => node?.parent === parent && node.leaf && node.tag === '#text')
}

function hasLineElements(page: Page, id: number): boolean {
  const { nodes } = page
  const children = childrenOf(page, id).filter((child) => nodes[child].tag !== '#text' || nodes[child].leaf)
  const isLine = (child: number): boolean => {
    const node = nodes[child]
    if (isMarkedAsLine(node)) return true
    if (isInline(node)) return false
    if (nodes.slice(child, node.end).some((inner) => inner.style?.monospace && keptWhiteSpace(inner))) return true
    const kept = keptWhiteSpace(node) ?? keptWhiteSpace(nodes[id])
    return kept !== undefined || CODE_TAGS.has(nodes[id].tag) || nodes.slice(child, node.end).some(isLineOfPre)
  }
  return children.length > 1 && children.every(isLine)
}

function isLineOfPre(node: PageNode): boolean {
  return node.tag === 'pre' && isMarkedAsLine(node)
}

function isBox(page: Page, id: number): boolean {
  const { nodes } = page
  const node = nodes[id]
  if (PRE_TAGS.has(node.tag)) return true
  if (node.leaf || node.end === id + 1 || /^(html|body|t[rh]|tbody|h\d)$/.test(node.tag)) return false
  const kept = keptWhiteSpace(node)
  const first = nodes[nodes[id + 1].tag === '#text' && id + 2 < node.end ? id + 2 : id + 1]
  const isCode = looksLikeCode(node) || (isMarkedAsLine(first) && [first, nodes[node.parent]].some(looksLikeCode))
  if (!isCode && kept !== 'pre' && keptWhiteSpace(first) !== 'pre') return false
  if (holdsProse(page, id)) return false
  if (hasLineElements(page, id)) return isCode || isMarkedAsLine(first)
  // Without its style sheet, code that stands alone is taken to have the lines that it was written in.
  const mayKeep = CODE_TAGS.has(node.tag) && !node.style && !isAmidWords(page, id)
  const keepsBreaks = mayKeep || kept === 'pre' || (isCode && kept !== undefined)
  const isBrokenCode = CODE_TAGS.has(node.tag) && !isAmidWords(page, id)
  const text = nodes
    .slice(id, node.end)
    .map(({ tag, text }) =>
      tag === 'br' && (keepsBreaks || isBrokenCode) ? '\n' : keepsBreaks ? text : text.replaceAll('\n', ' '),
    )
  return text.join('').trim().includes('\n')
}

/** The cells of line numbers, if the table only sets them beside code. */
function numberCells(page: Page, table: number): number[] | undefined {
  const { nodes } = page
  const rows: number[][] = []
  for (let id = table + 1; id < nodes[table].end; id++) {
    if (nodes[id].tag === 'table' || nodes[id].tag === 'th') return undefined
    if (nodes[id].tag === 'tr' && rows[rows.push(cellsOf(page, id)) - 1].length !== 2) return undefined
  }
  const holdsCode = ([, cell]: number[]): boolean =>
    looksLikeCode(nodes[cell]) || nodes.slice(cell, nodes[cell].end).some((n) => n.tag === 'pre' || keptWhiteSpace(n))
  if (!rows.length || !rows.every(holdsCode) || rows.some(([, cell]) => holdsParagraphs(page, cell))) return undefined
  const cells = rows.map(([cell]) => cell)
  return countsUp(cells.flatMap((cell) => wordsUnder(page, cell))) ? cells : undefined
}

function holdsParagraphs({ nodes }: Page, id: number): boolean {
  return nodes.slice(id, nodes[id].end).some(({ tag }) => tag === 'p')
}

/** Adds the trimmings around a box, and returns the elements that hold little else than it, innermost first. */
function trimAround(page: Page, box: number, trimmings: Set<number>): { wrappers: number[]; label?: string } {
  const { nodes } = page
  const wrappers: number[] = []
  let label: string | undefined
  for (let inner = box; wrappers.length < MOST_WRAPPERS && nodes[inner].parent > 0; inner = nodes[inner].parent) {
    const outer = nodes[inner].parent
    const others: number[] = []
    // No further than a wrapper's few children, since a long article may hold thousands of boxes.
    for (let child = outer + 1; child < nodes[outer].end && others.length <= 12; child = nodes[child].end)
      if (child !== inner) others.push(child)
    const numbers = others.filter((id) => {
      if (id > inner || nodes[id].tag === '#text') return false
      const words = wordsUnder(page, id)
      return words.length > 1 && words[0] === '1' ? countsUp(words) : isGutter(page, id)
    })
    const rest = others.filter((id) => !numbers.includes(id))
    const isSmall = others.length <= 12 && rest.every((id) => nodes[id].end - id <= TRIM.nodes)
    const leaves = isSmall ? rest.flatMap((id) => leavesOf(page, id)) : []
    const characters = leaves.reduce((sum, leaf) => sum + nodes[leaf].text.trim().length, 0)
    const isProse = (id: number): boolean => /^(p|pre|h\d)$/.test(nodes[id].tag)
    if (!isSmall || characters > TRIM.characters || rest.some(isProse) || nodes[outer].tag === 'body') {
      for (const leaf of copyButtonsBeside(page, inner)) trimmings.add(leaf)
      break
    }
    wrappers.push(outer)
    for (const leaf of numbers.flatMap((id) => leavesOf(page, id))) trimmings.add(leaf)
    for (const leaf of leaves) {
      const { tag, text } = nodes[leaf]
      const isLabel = leaf < box && isLanguageName(text.trim()) && closest(page, leaf, 'tr') < 0
      if (isLabel) label ??= text.trim().toLowerCase()
      if (isLabel || tag === 'button' || isCopyLabel(text)) trimmings.add(leaf)
    }
  }
  return { wrappers, label }
}

/** The leaves of the elements just before and after a node, if they say "Copy" and no more. */
function copyButtonsBeside(page: Page, id: number): number[] {
  const { nodes } = page
  const { parent, end } = nodes[id]
  const isBlank = (at: number): boolean => nodes[at]?.tag === '#text' && nodes[at].parent === parent && !nodes[at].leaf
  let before = isBlank(id - 1) ? id - 2 : id - 1
  while (before > parent && nodes[before].parent !== parent) before = nodes[before].parent
  return [before, isBlank(end) ? end + 1 : end].flatMap((at) => {
    if (nodes[at]?.parent !== parent || /^(p|pre|code|h\d)$/.test(nodes[at].tag)) return []
    const texts = nodes.slice(at, Math.min(nodes[at].end, at + TRIM.nodes)).map(({ text }) => text)
    return isCopyLabel(texts.join('')) ? leavesOf(page, at) : []
  })
}

function findCode(page: Page): PageCode {
  const { nodes } = page
  const code: PageCode = { boxes: new Map(), trimmings: new Set() }
  for (let id = 1; id < nodes.length; id++) {
    if (nodes[id].tag[0] === '#') continue
    const gutters = nodes[id].tag === 'table' ? numberCells(page, id) : isBox(page, id) ? [] : undefined
    if (!gutters) continue
    const texts = codeText(page, id, new Set(gutters))
    for (const leaf of leavesOf(page, id)) if (!texts.has(leaf)) code.trimmings.add(leaf)
    const { wrappers, label } = trimAround(page, id, code.trimmings)
    code.boxes.set(id, { texts, language: codeLanguage(page, id, wrappers) ?? label })
    id = nodes[id].end - 1
  }
  return code
}

export const codeOf: (page: Page) => PageCode = attached(findCode)
