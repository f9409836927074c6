import type { Page } from '../../page/page.ts'
import { HEADING_TAGS, isInlineTag } from '../../page/tags.ts'
import { type StandIn, shortText, siblingAfter, standIn, textIn } from './stand-in.ts'

const SIGN = /^(?:[¶§#⚓∞✎✏\u{1f517}\ue000-\uf8ff]|\u200b|\ufe0f)*$/u
const WORDS =
  /^[[(\s]*(?:edit(?: (?:source|section|this section))?|permalink|(?:copy |direct )?link(?: to (?:this )?(?:heading|section))?|anchor)[\])\s]*$/i
const NAMED = /edit-?(?:section|link)|section-?edit|header-?link|permalink|hash-?link|anchor/i

function isTool(page: Page, id: number): boolean {
  const { tag, attrs, end } = page.nodes[id]
  const text = tag === '#text' ? undefined : shortText(page, id)
  if (text === undefined) return false
  const control = page.nodes.slice(id, end).find((node) => node.tag === 'a' || node.tag === 'button')
  if (/edit-?section|section-?edit/i.test(attrs.class)) return true
  if (!control) return text === '¶' || /^\[ ?edit ?\]$/i.test(text)
  const href = control.attrs.href ?? '#'
  if (/[?&](?:(?:ve)?action|do)=edit/.test(href) && !/redlink/.test(href)) return true
  if (WORDS.test(text)) return true
  if (SIGN.test(text)) return href.includes('#') || NAMED.test(attrs.class ?? '')
  return href.startsWith('#') && /^(?:permalink|(?:direct )?link to|section titled)\b/i.test(text)
}

/** The links to edit a section or to point at it, in its heading or beside it. They say nothing. */
export function headingLinks(page: Page, heading: number): StandIn[] {
  const { nodes } = page
  const { tag, attrs, end, parent } = nodes[heading]
  if (!HEADING_TAGS.has(tag) && tag !== 'dt' && tag !== 'figcaption' && attrs.role !== 'heading') return []
  const found: StandIn[] = []
  const drop = (id: number): void => {
    const bracketed = /\[\s*$/.test(nodes[id - 1].text) && /^\s*\]\s*$/.test(nodes[nodes[id].end]?.text)
    if (!bracketed) found.push(standIn(page, id, ''))
    else found.push({ start: id - 1, end: nodes[id].end + 1, content: nodes[id - 1].text.replace(/\[\s*$/, '').trim() })
  }
  const whole = textIn(page, heading)
  for (let id = heading + 1; id < end; id++) {
    // A heading may itself be "Edit", or a link to itself.
    if (!isTool(page, id) || textIn(page, id) === whole) continue
    drop(id)
    id = nodes[id].end - 1
  }
  const before = siblingAfter(page, parent + 1) === heading ? parent + 1 : parent + 2
  if (before < heading && siblingAfter(page, before) === heading && isTool(page, before)) drop(before)
  for (let id = siblingAfter(page, heading); id >= 0 && isTool(page, id); id = siblingAfter(page, id)) {
    if (!isInlineTag(nodes[id].tag) && !textIn(page, id)) break
    drop(id)
  }
  return found
}
