import type { Page } from '../../page/page.ts'
import { childrenOf } from '../../page/tree.ts'

const INVISIBLE = /[\u2061-\u2064\u200b]/g
const ATOM = /^(?:[\d.]+|\p{L})$/u
const ACCENTS = new Map(
  Object.entries({ '^': 'hat', ˆ: 'hat', '¯': 'bar', '‾': 'bar', '→': 'vec', '~': 'tilde', '˙': 'dot' }),
)

const group = (tex = ''): string => (tex.length === 1 ? tex : `{${tex}}`)

/** MathML as TeX. MathJax draws with elements of the same names, and names each glyph in a class. */
export function texOfMathml(page: Page, id: number): string {
  const { tag, text, attrs, parent } = page.nodes[id]
  if (tag === '#text') {
    const escaped = text.replace(INVISIBLE, '').replace(/[{}%#&_$]/g, '\\$&')
    return page.nodes[parent].tag === 'mtext' ? escaped : escaped.trim()
  }
  const glyph = tag === 'mjx-c' && /\bmjx-c(1?[\dA-F]{2,4})\b/.exec(attrs.class ?? '')
  if (glyph) return String.fromCodePoint(Number.parseInt(glyph[1], 16)).normalize('NFKC').replace(INVISIBLE, '')
  const parts = childrenOf(page, id)
    .filter((child) => page.nodes[child].tag !== '#text' || page.nodes[child].text.trim())
    .map((child) => texOfMathml(page, child))
  const [a = '', b = '', c = ''] = parts
  switch (tag.replace('mjx-', '')) {
    case 'annotation':
    case 'annotation-xml':
    case 'mphantom':
    case 'surd':
      return ''
    case 'mfrac':
    case 'frac': {
      if (parts.length < 2) return a
      const isAlone = childrenOf(page, parent).every((child) => child === id || page.nodes[child].tag === '#text')
      const isWhole = isAlone && page.nodes[parent].tag === 'math'
      return isWhole && ATOM.test(a) && ATOM.test(b) ? `${a}/${b}` : `\\frac{${a}}{${b}}`
    }
    case 'mover':
      return ACCENTS.has(b) ? `\\${ACCENTS.get(b)}{${a}}` : `${a}^${group(b)}`
    case 'msup':
      return `${a}^${group(b)}`
    case 'msub':
    case 'munder':
      return `${a}_${group(b)}`
    case 'msubsup':
    case 'munderover':
      return parts.length < 3 ? parts.join(' ') : `${a}_${group(b)}^${group(c)}`
    case 'msqrt':
      return `\\sqrt{${parts.join('')}}`
    case 'mroot':
      return `\\sqrt[${b}]{${a}}`
    case 'mtext':
      return a && `\\text{${parts.join('')}}`
    case 'mspace':
      return ' '
    case 'mfenced':
      return `${attrs.open ?? '('}${parts.join(',')}${attrs.close ?? ')'}`
    case 'mtable':
      return `\\begin{matrix}${parts.join(' \\\\ ')}\\end{matrix}`
    case 'mtr':
      return parts.join(' & ')
    default:
      return parts.join('')
  }
}
