import { type CleanElement, textOf } from '../clean-html/tree.ts'

const PLAIN = '0123456789+-−–=(), n'
const RAISED = { sup: '⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾, ⁿ', sub: '₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎, ₙ' }
/** Signs, bracketed marks and the endings of ordinals read the same on the line. */
const SAME_ON_THE_LINE = /^(?:[^\p{L}\d]*|\[.*\]|st|nd|rd|th|er?|re|ème|[ºª]|TM|SM)$/u

/** A superscript or subscript in characters that need no markup; undefined if Unicode has none for it. */
export function scriptText(node: CleanElement): string | undefined {
  const text = textOf(node)
  if (SAME_ON_THE_LINE.test(text)) return text
  const places = [...text].map((character) => PLAIN.indexOf(character))
  return places.includes(-1) ? undefined : places.map((at) => RAISED[node.tag === 'sub' ? 'sub' : 'sup'][at]).join('')
}

/** Otherwise as TeX would have it. Words in small print are no exponent. */
export function plainScript(node: CleanElement): string {
  const text = textOf(node)
  const sign = node.tag === 'sub' ? '_' : '^'
  return (
    scriptText(node) ??
    (/\p{L}{2}.* /u.test(text) ? ` ${text}` : sign + (/^[\p{L}\d]+$/u.test(text) ? text : `(${text})`))
  )
}
