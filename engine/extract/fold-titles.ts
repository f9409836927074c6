import { textUnder } from '../clean-html/leaves.ts'
import type { Page } from '../page/page.ts'
import type { SegmentedPage } from '../segment/blocks.ts'

const HEADING = /^(h[2-6]|dt|summary)$/
const FOLD_NAME = /accordion|collaps|faq|question/i
const COMMAND = /^(read|show|see|view|load|expand|collapse|more|less)\b/i

function namesAFold(page: Page, leaf: number): boolean {
  const { tag, attrs, parent } = page.nodes[leaf]
  if (tag !== 'button' || attrs['aria-haspopup']) return false
  const text = textUnder(page, leaf)
  if (/[?？؟]\W*$/.test(text)) return true
  const around = page.nodes[parent]
  if (HEADING.test(around.tag) || around.attrs.role === 'heading') return /\p{L}/u.test(text)
  const opens = 'aria-expanded' in attrs || FOLD_NAME.test(attrs.class ?? '')
  return opens && /\S\s+\S/.test(text) && !COMMAND.test(text)
}

/** The blocks with the buttons that head them, as the questions of an accordion do. The model takes no button for text. */
export function withFoldTitles({ page, blocks }: SegmentedPage, chosen: number[]): number[] {
  const isTitle = (block: number): boolean => blocks[block]?.leaves.some((leaf) => namesAFold(page, leaf)) ?? false
  return [...new Set(chosen.flatMap((block) => (isTitle(block - 1) ? [block - 1, block] : block)))]
}
