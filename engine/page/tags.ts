import type { PageNode } from './page.ts'

const set = (words: string): ReadonlySet<string> => new Set(words.split(' '))

export const PICTURE_TAGS = set('img svg canvas video audio')
export const FRAME_TAGS = set('iframe frame embed object')
export const CONTROL_TAGS = set('input select textarea button progress meter')
export const HEADING_TAGS = set('h1 h2 h3 h4 h5 h6')
/** Never rendered, and their text is not the page's text. */
export const UNSEEN_TAGS = set('head script style template title meta link base datalist noembed noframes')
/** A page keeps these without their children: code, drawings and what may have been typed. */
export const OPAQUE_TAGS = set('script style svg textarea iframe noembed noframes')

const INLINE_TAGS = set(
  'a abbr acronym b bdi bdo big br cite code data del dfn em font i ins kbd label mark math nobr noscript output ' +
    'picture q rb rp rt ruby s samp slot small source span strike strong sub sup time tt u var wbr ' +
    'img svg canvas input select textarea button mi mn mo mrow ms msub msup msubsup mfrac msqrt mtext semantics',
)

export type LeafKind = 'text' | 'picture' | 'frame' | 'control'

/** An element that is a leaf for any other reason is painted by its style sheet: an icon or a background picture. */
export function leafKind({ tag }: PageNode): LeafKind {
  if (tag === '#text') return 'text'
  if (FRAME_TAGS.has(tag)) return 'frame'
  return CONTROL_TAGS.has(tag) ? 'control' : 'picture'
}

export function isInlineTag(tag: string): boolean {
  return INLINE_TAGS.has(tag)
}

/** Whether the node flows within a line: by its computed style, or by its tag where there is none. */
export function isInline({ tag, style }: PageNode): boolean {
  if (tag[0] === '#') return true
  return style ? /^(inline|ruby|contents|math)/.test(style.display) : INLINE_TAGS.has(tag)
}

export function collapseSpace(text: string): string {
  return text.replace(/\s+/g, ' ').trim()
}

/** A page keeps no script's text, but for the formula of one that MathJax reads, which it keeps in this attribute. */
export const TEX_ATTRIBUTE = 'data-tex'

export function isTexScript(tag: string, type: string | undefined): boolean {
  return tag === 'script' && /^math\/tex/.test(type ?? '')
}
