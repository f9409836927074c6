import type { Page } from '../page/page.ts'
import { HEADING_TAGS, isInline } from '../page/tags.ts'
import { remembered } from '../remembered.ts'
import { coveringLink, holdsCards, linkOverHeading } from './cards.ts'
import { codeOf } from './code.ts'
import { styledScript } from './inline/letters.ts'
import { type Language, languageAt, languageAttrs, pageLanguage } from './language.ts'
import { type CleanOptions, cleanHref } from './options.ts'
import { isDataTable } from './tables.ts'
import type { CleanTag } from './tree.ts'

/** A list, cell, heading or the like that survives around a leaf. */
export interface Container {
  tag: CleanTag
  node: number
  language: Language
}

/** A link or an emphasis. */
export interface InlineMarkup {
  tag: CleanTag
  attrs: Record<string, string>
}

/** What is left of a node's ancestors once the allow-list has been applied. */
export interface Context {
  containers: Container[]
  marks: InlineMarkup[]
  language: Language
  /** The nearest element that starts a line, and its language. */
  line: number
  lineLanguage: Language
  /** The nearest table, if it holds data; otherwise -1. */
  table: number
}

/** Deeper indents would leave a small screen no room for text. */
const DEEPEST = 8

const MARK_TAGS = new Map<string, CleanTag>(
  Object.entries({
    b: 'b strong',
    i: 'i em cite dfn var',
    s: 's del strike',
    q: 'q',
    code: 'code kbd samp tt',
    sub: 'sub',
    sup: 'sup rt',
  }).flatMap(([tag, sources]) => sources.split(' ').map((source) => [source, tag as CleanTag] as const)),
)

/** These hold a line of text and no other container. */
export function holdsText(tag: CleanTag | undefined): boolean {
  return tag !== undefined && (HEADING_TAGS.has(tag) || ['pre', 'dt', 'th', 'caption'].includes(tag))
}

/** A look-up of each node's context. It recurses no deeper than a page may nest. */
export function contextFinder(page: Page, options: CleanOptions): (id: number) => Context {
  const { nodes } = page
  const language = pageLanguage(page)
  const root: Context = { containers: [], marks: [], language, line: 0, lineLanguage: language, table: -1 }

  const { boxes } = codeOf(page)
  const isCardList = remembered((list: number) => holdsCards(page, list))
  const coverOf = remembered((card: number) => coveringLink(page, card))

  function opened(id: number, outer: Context): [CleanTag, number][] {
    const { tag, parent, attrs } = nodes[id]
    const inner = outer.containers.at(-1)?.tag
    if (holdsText(inner)) return []
    if (boxes.has(id)) return [['pre', id]]
    if (HEADING_TAGS.has(tag)) return [[tag as CleanTag, id]]
    if (attrs.role === 'heading') return [['h3', id]]
    if (outer.containers.length >= DEEPEST) return []
    const within = (tag: CleanTag, node: number, ...rest: [CleanTag, number][]): [CleanTag, number][] => [
      [tag, node],
      ...rest,
    ]
    switch (tag) {
      case 'blockquote':
      case 'figure':
        return [[tag, id]]
      case 'figcaption':
        return inner === 'figure' ? [[tag, id]] : []
      case 'form':
        return options.forms && !outer.containers.some((open) => open.tag === 'form') ? [[tag, id]] : []
      case 'li':
        return isCardList(parent) ? [] : within(nodes[parent].tag === 'ol' ? 'ol' : 'ul', parent, [tag, id])
      case 'dt':
      case 'dd':
        return within('dl', parent, [tag, id])
      case 'caption':
        return outer.table < 0 ? [] : within('table', outer.table, [tag, id])
      case 'td':
      case 'th':
        return outer.table < 0 ? [] : within('table', outer.table, ['tr', parent], [tag, id])
      default:
        return []
    }
  }

  function marksAt(id: number, outer: Context, language: Language): InlineMarkup[] {
    const node = nodes[id]
    let marks = outer.marks
    const add = (tag: CleanTag, attrs: InlineMarkup['attrs'] = {}): void => {
      marks = [...marks.filter((mark) => mark.tag !== tag), { tag, attrs }]
    }
    const isBareHeading = HEADING_TAGS.has(node.tag) && !marks.some(({ tag }) => tag === 'a')
    const link = node.tag === 'a' ? node : isBareHeading ? linkOverHeading(page, id, coverOf) : undefined
    const href = link && cleanHref(page, link.attrs.href, options)
    if (href !== undefined) add('a', { href })
    const codeLanguage = boxes.get(id)?.language
    if (codeLanguage) add('code', { class: `language-${codeLanguage}` })
    const emphasis =
      MARK_TAGS.get(node.tag) ??
      styledScript(page, id) ??
      (node.style && node.style.fontWeight >= 600 ? 'b' : undefined)
    if (emphasis && !marks.some((mark) => mark.tag === emphasis)) add(emphasis)
    if (node.style && node.style.fontWeight < 600) marks = marks.filter((mark) => mark.tag !== 'b')
    if (isInline(node) && language !== outer.language) add('span', languageAttrs(language, outer.lineLanguage))
    return marks
  }

  const contextOf: (id: number) => Context = remembered((id: number) => {
    const node = nodes[id]
    if (id === 0) return root
    const outer = contextOf(node.parent)
    if (node.tag[0] === '#') return outer
    const language = languageAt(node, outer.language)
    const added = opened(id, outer).map(([tag, at]) => ({
      tag,
      node: at,
      language: at === id ? language : contextOf(at).language,
    }))
    return {
      containers: added.length ? [...outer.containers, ...added] : outer.containers,
      marks: marksAt(id, outer, language),
      language,
      line: isInline(node) ? outer.line : id,
      lineLanguage: isInline(node) ? outer.lineLanguage : language,
      table: node.tag !== 'table' ? outer.table : isDataTable(page, id) ? id : -1,
    }
  })
  return contextOf
}
