import type { Page } from '../../page/page.ts'
import { childrenOf, contains } from '../../page/tree.ts'
import { leafFrom, type StandIn, shortText, standIn, textIn } from './stand-in.ts'

const FRACTION = /(?:^|[\s_-])s?frac(?:tion)?(?:\s|$)/i
const NUMERATOR = /(?:^|[\s_-])(?:num|numer|numerator)(?:\s|$)/i
const DENOMINATOR = /(?:^|[\s_-])(?:den|denom|denominator)(?:\s|$)/i
const PRICE = /price|amount|money|cost/i
const CENTS = /cent(?!er|re)|fraction|decimal|minor|pence|sup/i
const PRICED = /^\s*(?:\D{0,3}\p{Sc} ?[\d., ]+|[\d.,\s]+\p{Sc})\s*$/u
const LONGEST_PRICE = 24
/** How many nodes away its currency is looked for. */
const PRICE_REACH = 6

const term = (text: string): string => (/^[\p{L}\d.,]+$/u.test(text) ? text : `(${text})`)

/** Two numbers that a style sheet stacks, or a superscript and a subscript with a slash between them. */
export function fractionAt(page: Page, id: number): StandIn | undefined {
  const { nodes } = page
  const { tag, attrs, end } = nodes[id]
  let parts: number[] = []
  let last = id
  if (tag === 'sup' && /^\s*[/⁄]\s*$/.test(nodes[end]?.text) && nodes[end + 1]?.tag === 'sub') {
    last = end + 1
    parts = [id, last]
  } else if (attrs.class && /frac/i.test(attrs.class) && FRACTION.test(attrs.class) && shortText(page, id)) {
    parts = childrenOf(page, id).filter((child) => /[\p{L}\d]/u.test(textIn(page, child)))
  } else if (attrs.class && NUMERATOR.test(attrs.class)) {
    const below = [end, end + 1, end + 2, end + 3].find((at) => DENOMINATOR.test(nodes[at]?.attrs.class))
    if (below === undefined || !/^[/⁄]?$/.test(textIn(page, end, below))) return undefined
    last = below
    parts = [id, last]
  }
  const [above, below] = parts.map((part) => shortText(page, part)?.replace(/^[/⁄]|[/⁄]$/, ''))
  if (parts.length !== 2 || !above || !below) return undefined
  const before = nodes[leafFrom(page, id - 1, -1)]?.text ?? ''
  // A whole number before it must not become a digit of it.
  const content = `${/\d$/.test(before) ? ' ' : ''}${term(above)}/${term(below)}`
  return { start: id, end: nodes[last].end, content }
}

/** A price that is there twice: whole for screen readers, and in parts for the eye. */
export function spokenPriceAt(page: Page, id: number): StandIn | undefined {
  const { nodes } = page
  if (nodes[id].attrs['aria-hidden'] !== 'true') return undefined
  const digits = (text = ''): string => text.replace(/\D/g, '')
  const drawn = shortText(page, id) ?? ''
  if (drawn.length > LONGEST_PRICE || !digits(drawn)) return undefined
  const { parent, end } = nodes[id]
  const copies = [leafFrom(page, id - 1, -1), leafFrom(page, end, 1)].filter((leaf) => contains(page, parent, leaf))
  const copy = copies.find((leaf) => PRICED.test(nodes[leaf].text) && digits(nodes[leaf].text) === digits(drawn))
  if (copy === undefined) return undefined
  return {
    start: Math.min(id, nodes[copy].parent === parent ? copy : nodes[copy].parent),
    end: Math.max(end, copy + 1),
    content: nodes[copy].text.trim(),
  }
}

/** Cents that are set apart from their price, often with no point. */
export function centsAt(page: Page, id: number): StandIn | undefined {
  const { nodes } = page
  const { tag, attrs, end, parent, style } = nodes[id]
  const cents = end - id === 2 && /^\s*([.,]?)(\d\d)\s*$/.exec(nodes[id + 1].text)
  if (!cents || tag === 'a' || tag === 'td' || tag === 'li') return undefined
  const host = leafFrom(page, id - 1, -1)
  const outer = nodes[parent].parent
  if (host < outer || !/^[.,]$|\d[.,]?$/.test(nodes[host].text.trim())) return undefined
  const before = textIn(page, Math.max(outer, host - PRICE_REACH), id)
  const after = textIn(page, end, Math.min(nodes[outer].end, end + PRICE_REACH))
  if (/[.,]\d\d$/.test(before)) return undefined
  const isNamed = PRICE.test(`${attrs.class} ${nodes[parent].attrs.class} ${nodes[outer].attrs.class}`)
  if (!isNamed && !/\p{Sc} ?[\d., ]+$/u.test(before.slice(-LONGEST_PRICE)) && !/^\p{Sc}/u.test(after)) return undefined
  const hasPoint = /[.,]$/.test(before)
  const isSmaller = style && style.fontSize < (nodes[nodes[host].parent].style?.fontSize ?? 0)
  if (!hasPoint && !cents[1] && !isSmaller && !/^(sup|small)$/.test(tag) && !CENTS.test(attrs.class)) return undefined
  const takesComma = /\.\d{3}$/.test(before) || (after.startsWith('€') && !/,\d{3}$/.test(before))
  const point = hasPoint ? '' : cents[1] || (takesComma ? ',' : '.')
  return { ...standIn(page, id, point + cents[2]), host, joins: true }
}
