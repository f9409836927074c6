import type { Page } from '../page/page.ts'
import { gap } from '../page/rect.ts'
import { isInline } from '../page/tags.ts'
import type { Block, SegmentedPage } from '../segment/blocks.ts'
import { type Context, contextFinder } from './context.ts'
import { cleanLeaf } from './leaves.ts'
import type { CleanOptions } from './options.ts'
import { tidy } from './tidy.ts'
import type { CleanNode } from './tree.ts'
import { CleanWriter, type Gap } from './writer.ts'

const BLANKS = /[ \t\n\r\f]+/g
/** Icon fonts draw these; without the font they are empty boxes. */
const PRIVATE_USE = /[\ue000-\uf8ff]/g

const SCRAP = { characters: 32, height: 40 }

interface Placed {
  leaf: number
  block: Block
  context: Context
}

function isPreformatted({ containers }: Context): boolean {
  return containers.at(-1)?.tag === 'pre'
}

/** The white space, as it was written, of what lies between two leaves. */
function blanksBetween({ nodes }: Page, from: number, to: number): string {
  let blanks = ''
  for (let id = nodes[from].end; id < to; id++) {
    const { tag, text } = nodes[id]
    if (tag === 'br') blanks += '\n'
    else if (!text.trim()) blanks += text
  }
  return blanks
}

/** Scraps that stood side by side, such as a name and a date, stay on one line. So do the pieces of one link. */
function gapBetweenBlocks(before: Placed, after: Placed): Gap {
  const [a, b] = [before.block, after.block]
  if (before.context.lineLanguage !== after.context.lineLanguage) return 'paragraph'
  const areScraps = [a, b].every(
    ({ text, rect }) => text.length <= SCRAP.characters && rect[3] > 0 && rect[3] < SCRAP.height,
  )
  if (areScraps && Math.abs(a.rect[1] - b.rect[1]) < a.rect[3] / 2 && gap(a.rect, b.rect) < SCRAP.height) return 'space'
  return before.context.marks.some((mark) => mark.tag === 'a' && after.context.marks.includes(mark))
    ? 'line'
    : 'paragraph'
}

function gapBetween(page: Page, before: Placed, after: Placed): Gap {
  const { nodes } = page
  const [from, to] = [nodes[before.leaf], nodes[after.leaf]]
  const between = nodes.slice(from.end, after.leaf)
  const breaks = between.filter((node) => node.tag === 'br' || !isInline(node))
  const flowsOn =
    before.context.line === after.context.line && !breaks.length && from.tag === '#text' && to.tag === '#text'
  if (before.block !== after.block && !flowsOn) return gapBetweenBlocks(before, after)
  if (before.block !== after.block) return /[([]$/.test(from.text) || /^[)\],.;:]/.test(to.text) ? 'none' : 'space'
  if (breaks.some(({ tag }) => tag === 'br')) return 'line'
  const [a, b] = [from.rect, to.rect]
  if (before.context.line !== after.context.line) return a && b && b[1] < a[1] + a[3] - 2 ? 'space' : 'line'
  if (/\s$/.test(from.text) || /^\s/.test(to.text) || blanksBetween(page, before.leaf, after.leaf)) return 'space'
  if (from.tag !== '#text' || to.tag !== '#text' || breaks.length > 0 || between.some(({ leaf }) => leaf))
    return 'space'
  // Margins part words that nothing parts in the source.
  return a && b && b[0] - a[0] - a[2] > 2 ? 'space' : 'none'
}

/**
 * The blocks, in document order, as a script-free tree built from the allow-list. Headings, lists, data tables, code,
 * captions, emphasis, and language and direction where they differ from the page's, all survive.
 */
export function cleanBlocks(
  { page, blocks }: SegmentedPage,
  blockIds: Iterable<number>,
  options: CleanOptions = {},
): CleanNode[] {
  const contextOf = contextFinder(page, options)
  const writer = new CleanWriter(page)
  let before: Placed | undefined
  for (const block of [...new Set(blockIds)].sort((a, b) => a - b)) {
    for (const leaf of blocks[block].leaves) {
      const { tag, text } = page.nodes[leaf]
      const context = contextOf(leaf)
      const placed = { leaf, block: blocks[block], context }
      if (tag === '#text' && isPreformatted(context)) {
        const continued = before?.context.containers.at(-1) === context.containers.at(-1) ? before : undefined
        const blanks = continued ? blanksBetween(page, continued.leaf, leaf) : ''
        const broken = !continued || continued.context.line === context.line || blanks.includes('\n')
        writer.write(blanks + text, context, broken || page.nodes[continued.leaf].text.endsWith('\n') ? 'none' : 'line')
        before = placed
        continue
      }
      const node =
        tag === '#text'
          ? text.replace(PRIVATE_USE, '').replace(BLANKS, ' ').trim()
          : cleanLeaf(page, leaf, options, {
              form: context.containers.some((container) => container.tag === 'form'),
              link: context.marks.some((mark) => mark.tag === 'a'),
            })
      if (!node) continue
      writer.write(node, context, before ? gapBetween(page, before, placed) : 'paragraph')
      before = placed
    }
  }
  tidy(writer.root)
  return writer.root.children
}
