import { attributeIn } from '../browser/saved-markup.ts'
import type { SavedPage } from '../sources/saved-page.ts'

export const LAYOUT_CHOICES = ['auto', 'always', 'never'] as const

export type LayoutChoice = (typeof LAYOUT_CHOICES)[number]

const SHEETS_TRIED = 8
const SINGLE_FILE = /<!--\s*Page saved with SingleFile/
const STYLE = /<style[\s>][\s\S]*?(?:<\/style|$)/gi
const HIDING_RULE = /display\s*:\s*none|visibility\s*:\s*hidden/i
const LINKED_SCRIPT = /<script(?=\s)[^<>]*\ssrc\s*=\s*(?!["']?data:)/i

/** For a page that links to no style sheet. Tools that save a page as one file leave no link to a script either. */
function hidesByOwnStyles(html: string): boolean {
  return !LINKED_SCRIPT.test(html) && (html.match(STYLE) ?? []).some((style) => HIDING_RULE.test(style))
}

/** Under `auto`, only a page that was saved with its styles is worth a browser. It is not parsed to find out. */
export async function needsLayout(saved: SavedPage, layout: LayoutChoice): Promise<boolean> {
  if (layout !== 'auto') return layout === 'always'
  if (saved.bare) return false
  if (SINGLE_FILE.test(saved.html.slice(0, 10_000))) return true
  let tried = 0
  for (const [link] of saved.html.matchAll(/<link\s[^<>]*>/gi)) {
    const href = /stylesheet/i.test(link) ? attributeIn(link, 'href') : undefined
    const url = href !== undefined && URL.parse(href, saved.resourceBase)
    if (!url) continue
    if (url.protocol === 'data:' && !tried && !LINKED_SCRIPT.test(saved.html)) return true
    if ((await saved.resource(url.href))?.type.includes('html') === false) return true
    if (++tried === SHEETS_TRIED) break
  }
  return tried === 0 && hidesByOwnStyles(saved.html)
}
