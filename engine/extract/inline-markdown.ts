import type { Element } from 'hast'
import { defaultHandlers as fromHtml, type Handle } from 'hast-util-to-mdast'
import type { BlockContent, PhrasingContent } from 'mdast'
import { defaultHandlers, type Options } from 'mdast-util-to-markdown'
import { type CleanElement, textOf } from '../clean-html/tree.ts'
import { scriptText } from './scripts.ts'

const sourceOf = (node: Element): CleanElement => (node.data as { source: CleanElement }).source

const script: Handle = (state, node) => {
  const source = sourceOf(node)
  if (source.meaning?.kind === 'mark') return { type: 'footnoteReference', identifier: source.meaning.label }
  const inner = state.all(node) as PhrasingContent[]
  const text = scriptText(source)
  if (text === textOf(source)) return inner
  if (text && inner.every(({ type }) => type === 'text')) return { type: 'text', value: text }
  return [{ type: 'html', value: `<${node.tagName}>` }, ...inner, { type: 'html', value: `</${node.tagName}>` }]
}

/** For elements whose `data.source` is the clean element that they were made from. */
export const INLINE_HANDLERS: Record<string, Handle> = {
  sup: script,
  sub: script,
  ruby: (_, node) => ({ type: 'text', value: textOf(sourceOf(node)) }),
  span(state, node) {
    const source = sourceOf(node)
    if (source.meaning?.kind !== 'formula') return state.all(node)
    // In TeX's other delimiters for now, which cannot be mistaken for two prices.
    const tex = textOf(source)
    return { type: 'text', value: tex.startsWith('$$') ? tex : `\\(${tex.slice(1, -1)}\\)` }
  },
  div(state, node) {
    const { meaning } = sourceOf(node)
    if (meaning?.kind !== 'note') return fromHtml.div(state, node)
    const children = state.toFlow(state.all(node)) as BlockContent[]
    const label = children[0]?.type === 'paragraph' ? children[0].children[0] : undefined
    if (label?.type === 'text') label.value = label.value.slice(`[${meaning.label}] `.length)
    return { type: 'footnoteDefinition', identifier: meaning.label, children }
  },
}

const TEX = /(\\\(.{1,2000}?\\\)|\\\[.{1,2000}?\\\]|\$\$[^$]{1,2000}\$\$)/

/** TeX ignores these spaces, and a reader that knows no TeX then finds no tag, link or code in it. */
function inert(tex: string, inCell: boolean): string {
  const safe = tex.replace(/<(?=\S)|\](?=[([:])/g, '$& ').replaceAll('`', '‘')
  return inCell ? safe.replaceAll('\\|', '\\Vert ').replaceAll('|', '\\vert ') : safe
}

/** Writes formulas between dollar signs and unescaped, also those that no script has drawn yet. */
export const TEX_TO_MARKDOWN: Options = {
  handlers: {
    text(node, parent, state, info) {
      const parts = (node.value as string).split(TEX)
      const written = parts.map((value, at) => {
        const around = { ...info, before: at ? '$' : info.before, after: at < parts.length - 1 ? '$' : info.after }
        if (at % 2 === 0) return defaultHandlers.text({ type: 'text', value }, parent, state, around)
        const fence = value.startsWith('\\(') ? '$' : '$$'
        return fence + inert(value.slice(2, -2).trim(), state.stack.includes('tableCell')) + fence
      })
      return written.join('')
    },
  },
}
