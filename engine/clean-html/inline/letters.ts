import type { Page } from '../../page/page.ts'
import { isInlineTag } from '../../page/tags.ts'
import { childrenOf } from '../../page/tree.ts'
import { type CleanNode, element } from '../tree.ts'
import { leafFrom, type StandIn, standIn, textIn } from './stand-in.ts'

const INITIAL = /^\s*\p{P}?\p{Lu}['’]?\s*$/u
const NAMED_CAP = /drop.?cap|initial(?!s)|first.?(?:letter|char)|lettrine|versal|big.?letter|\bcap\b/i
/** These may be words by themselves. */
const ONE_LETTER_WORD = /[AEIOUYÀÉ]$/

/** Readings keep their brackets, for browsers that know no ruby. */
export function rubyAt(page: Page, id: number): StandIn | undefined {
  if (page.nodes[id].tag !== 'ruby') return undefined
  const children = childrenOf(page, id).flatMap((child): CleanNode[] => {
    const { tag } = page.nodes[child]
    const text = textIn(page, child)
    if (tag === 'rp' || !text) return []
    return tag === 'rt' || tag === 'rtc' ? [element('rp', ['(']), element('rt', [text]), element('rp', [')'])] : [text]
  })
  return children.length ? standIn(page, id, element('ruby', children)) : undefined
}

/** A paragraph's first letter in a box of its own. */
export function dropCapAt(page: Page, id: number): StandIn | undefined {
  const { nodes } = page
  const { tag, attrs, end, parent } = nodes[id]
  if (end - id > 4) return undefined
  const written = tag === 'img' ? attrs.alt : nodes[end - 1].text
  if (!written || written.length > 40 || !INITIAL.test(written)) return undefined
  const letter = written.trim()
  const host = leafFrom(page, end, 1)
  const first = leafFrom(page, id, 1)
  if (host < 0 || first !== end - 1 || host >= nodes[parent].end) return undefined
  const isNamed = NAMED_CAP.test(attrs.class ?? '')
  const isFloated = /float/.test(attrs.style ?? '') || nodes[id].style?.display === 'block'
  const isLarge = (nodes[id].style?.fontSize ?? 0) > 1.5 * (nodes[parent].style?.fontSize ?? 0)
  const opensLine = leafFrom(page, parent, 1) === first && isInlineTag(tag) && nodes[host].parent === parent
  const [box, line] = [nodes[id].rect, nodes[host].rect]
  const standsBeside = isLarge && box && line && Math.abs(line[1] - box[1]) < box[3] / 2 && nodes[host].text.length > 40
  if (!isNamed && !standsBeside && !(opensLine && (isFloated || isLarge || tag === 'img'))) return undefined
  const rest = nodes[host].text
  // An avatar's letter comes before a name.
  if (!/^\s*(?:\p{Ll}|\p{Lu}(?!\p{Ll})|['’])/u.test(rest)) return undefined
  const isSpaced =
    /\s$/.test(written) ||
    /^\s/.test(rest) ||
    (nodes[end].parent === nodes[host].parent && end < host && nodes[end].tag === '#text')
  return { ...standIn(page, id, isSpaced && ONE_LETTER_WORD.test(letter) ? `${letter} ` : letter), host, joins: true }
}

/** Whether an element is a superscript or a subscript by its style rather than its tag. */
export function styledScript({ nodes }: Page, id: number): 'sup' | 'sub' | undefined {
  const { tag, attrs, end, parent, rect, style } = nodes[id]
  if ((tag !== 'span' && tag !== 'a') || end - id > 3) return undefined
  const stated =
    /vertical-align:\s*(sup|sub)/i.exec(attrs.style ?? '') ?? /\b(sup|sub)(?:er)?script\b/i.exec(attrs.class ?? '')
  if (stated) return stated[1].toLowerCase() as 'sup' | 'sub'
  if (attrs.class === 'sup') return 'sup'
  const before = nodes[id - 1].rect
  const isSmaller = style?.display === 'inline' && style.fontSize < 0.9 * (nodes[parent].style?.fontSize ?? 0)
  if (!isSmaller || !rect || !before || !/\S$/.test(nodes[id - 1].text) || !/^[-−+]?\d+$/.test(nodes[end - 1].text))
    return undefined
  // On the baseline, the smaller letters would end within a few pixels of the others.
  const lift = before[1] + before[3] - rect[1] - rect[3]
  return lift > style.fontSize * 0.35 ? 'sup' : lift < -0.5 && -lift < style.fontSize * 0.6 ? 'sub' : undefined
}
