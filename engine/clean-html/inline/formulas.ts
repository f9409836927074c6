import type { Page, PageNode } from '../../page/page.ts'
import { collapseSpace, isTexScript, TEX_ATTRIBUTE } from '../../page/tags.ts'
import { element } from '../tree.ts'
import { texOfMathml } from './mathml.ts'
import { leafFrom, type StandIn, siblingAfter } from './stand-in.ts'

const WRAPPER = /(?:^|\s)(?:katex(?:-display)?|mwe-math-element|MathJax(?:_\w+)?|mjx-chtml|MJXc-display)(?:\s|$)/
const DRAWN = /(?:^|\s)(?:(?:la)?tex|math|equation|ql-img-\w+|mwe-math-fallback-\S+)(?:\s|$)/
const DISPLAYED = /katex-display|MathJax\w*_Display|MJXc-display|image-display|displayed-equation/
/** MathJax 2 writes a preview, a drawing and the script side by side. */
const MATHJAX_PARTS = 3

function givenTex({ tag, attrs }: PageNode): string | undefined {
  if (tag === 'img') return DRAWN.test(attrs.class ?? '') ? attrs.alt : undefined
  return attrs[TEX_ATTRIBUTE] ?? attrs['data-latex'] ?? attrs.alttext
}

function isFormula(node: PageNode): boolean {
  const { tag, attrs } = node
  return tag === 'math' || tag === 'mjx-container' || WRAPPER.test(attrs.class ?? '') || Boolean(givenTex(node))
}

function isDisplayed({ attrs }: PageNode): boolean {
  return /^(block|true)$/.test(attrs.display) || /mode=display/.test(attrs.type) || DISPLAYED.test(attrs.class)
}

function endOf(page: Page, id: number): number {
  const { nodes } = page
  let last = id
  for (let part = 1; part < MATHJAX_PARTS && /mathjax|mjx/i.test(nodes[last].attrs.class); part++) {
    const next = siblingAfter(page, last)
    const continues = next >= 0 && /Preview/.test(nodes[last].attrs.class) && WRAPPER.test(nodes[next].attrs.class)
    if (next < 0 || !(continues || isTexScript(nodes[next].tag, nodes[next].attrs.type))) break
    last = next
  }
  return nodes[last].end
}

/** On one line, without comments, delimiters or the style that Wikipedia wraps it in. */
function bare(tex: string): string {
  return collapseSpace(tex.replace(/% *<!\[CDATA\[/, '').replace(/(?<!\\)%.*(?=\n)|%\]\]>/g, ''))
    .replace(/^(?:\$\$?|\\[([])(.*?)(?:\$\$?|\\[)\]])$/, '$1')
    .replace(/^\{\\(?:display|text)style (.*)\}$/, '$1')
    .trim()
}

/** A formula is often there three times: as TeX, as MathML and as a drawing. */
export function formulaAt(page: Page, start: number): StandIn | undefined {
  if (!isFormula(page.nodes[start])) return undefined
  const end = endOf(page, start)
  const parts = page.nodes.slice(start, end)
  const annotation = parts.findIndex(({ tag, attrs }) => tag === 'annotation' && /tex/i.test(attrs.encoding))
  const written = parts.slice(annotation, annotation < 0 ? -1 : parts[annotation].end - start)
  const given = written.map(({ text }) => text).join('') || parts.map(givenTex).find(Boolean)
  const [mathml] = ['math', 'mjx-math']
    .map((name) => parts.findIndex(({ tag }) => tag === name))
    .filter((at) => at >= 0)
  const tex = given ? bare(given) : mathml === undefined ? '' : collapseSpace(texOfMathml(page, start + mathml))
  if (!tex) return undefined
  const display = parts.some(isDisplayed)
  const fence = display ? '$$' : '$'
  const isPlain = !given && !/[\\^_]/.test(tex)
  const { parent } = page.nodes[start]
  const host = leafFrom(page, start - 1, -1)
  const isShown = parts.some(({ leaf }) => leaf) || host > parent || leafFrom(page, parent, 1) < page.nodes[parent].end
  return {
    start,
    end,
    display,
    content: isPlain ? tex : { ...element('span', [fence + tex + fence]), meaning: { kind: 'formula' } },
    // A formula has few words, so it is seldom taken for text, and one that a script has yet to draw has no leaf.
    host: isShown ? host : undefined,
  }
}
