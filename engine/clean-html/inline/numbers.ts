import type { Page } from '../../page/page.ts'
import { childrenOf, leavesOf } from '../../page/tree.ts'
import { leafFrom, type StandIn, shortText, standIn, textIn } from './stand-in.ts'

const FRACTION = /(?:^|[\s_-])s?frac(?:tion)?(?:\s|$)/i
const NUMERATOR = /(?:^|[\s_-])(?:num|numer|numerator)(?:\s|$)/i
const DENOMINATOR = /(?:^|[\s_-])(?:den|denom|denominator)(?:\s|$)/i
const PRICE = /price|amount|money|cost/i
const CENTS = /cent(?!er|re)|fraction|decimal|minor|pence|sup/i
const CURRENCY = /\p{Sc}/u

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

/** A price whose cents are set apart, often with no point, and often beside a copy for screen readers. */
export function priceAt(page: Page, id: number): StandIn | undefined {
  const { nodes } = page
  const { attrs, end } = nodes[id]
  if (end - id < 4 || end - id > 24 || !/^(span|div|p|b|strong|a|ins|del|s|td|li|bdi)$/.test(nodes[id].tag)) return undefined
  let cents = end - 1
  while (cents > id && !/\d/.test(nodes[cents].text)) cents--
  if (!/^\s*[.,]?\d\d\s*$/.test(nodes[cents].text)) return undefined
  const leaves = leavesOf(page, id).filter((leaf) => nodes[leaf].tag === '#text')
  const texts = leaves.map((leaf) => nodes[leaf].text.trim())
  const at = leaves.indexOf(cents)
  const digits = (text: string): string => text.replace(/\D/g, '')
  if (at < 1 || nodes.slice(id, end).some(({ tag }) => tag === 'a' || tag === 'img')) return undefined
  if (!CURRENCY.test(texts.join('')) && !PRICE.test(attrs.class ?? '')) return undefined
  const isSpoken = at > 1 && /\d[.,]\d\d\b/.test(texts[0]) && digits(texts[0]) === digits(texts.slice(1).join(''))
  if (isSpoken) return { start: id + 1, end, content: texts[0] }
  const whole = /^(\D{0,4}\d[\d.,\s]*?)([.,]?)$/.exec(texts.slice(0, at).join(''))
  const unit = texts.slice(at + 1).join(' ')
  if (!whole || /[.,]\d\d$/.test(whole[1])) return undefined
  const holder = nodes[nodes[cents].parent]
  const size = nodes[nodes[leaves[at - 1]].parent].style?.fontSize ?? 0
  const isSetApart = /^(sup|small)$/.test(holder.tag) || CENTS.test(holder.attrs.class ?? '')
  const given = whole[2] || /^[.,]/.exec(texts[at])?.[0]
  if (!given && !isSetApart && !((holder.style?.fontSize ?? size) < size)) return undefined
  const point = given ?? (/\d\.\d/.test(whole[1]) || (unit.startsWith('€') && !whole[1].includes(',')) ? ',' : '.')
  return { ...standIn(page, id, `${whole[1]}${point}${digits(texts[at])}${unit && ` ${unit}`}`), start: id + 1 }
}
