import type { Page, PageNode } from '../../page/page.ts'
import { HEADING_TAGS, isInlineTag } from '../../page/tags.ts'
import { contains } from '../../page/tree.ts'
import { element } from '../tree.ts'
import { styledScript } from './letters.ts'
import { leafFrom, type Note, type Range, type StandIn, shortText, siblingAfter, standIn, textIn } from './stand-in.ts'

const LABEL = /^[[(]?\s*((?:(?:note|nb|fn|n) ?)?\d{1,4}|[a-z]|[ivx]{2,5}|[*†‡§]{1,3})\s*[\])]?[.:]?$/i
const NAMED = /foot.?note|end.?note|note.?ref|(?:^|[\s#_-])(?:fn|ftn|edn)(?![a-z])|fnref|cite.?(?:note|ref)/i
const BACK = /back.?(?:link|ref)|footnote-(?:back|return)|reversefootnote|doc-backlink/i
const ARROW = /^(?:[↩↑^⤴⏎↵]|\ufe0e|\ufe0f|\s|\d)+$/u
const SIDE = /(?:^|\s)(?:sidenote|marginnote)(?:\s|$)/
/** What has more nodes than this is a section, not a note. */
const LARGEST_NOTE = 600
/** More links than this, to places that are not called notes, cite a bibliography. */
const MOST_UNNAMED = 15

function fragmentOf(page: Page, href: string | undefined): string | undefined {
  const at = href?.indexOf('#') ?? -1
  if (!href || at < 0) return undefined
  // A saved page may not know its address, and a note's id is rare enough to go by.
  const isHere = at === 0 || href.slice(0, at) === page.url.split('#')[0] || NAMED.test(href.slice(at))
  return isHere ? href.slice(at + 1) : undefined
}

/** The link with the `sup` or the brackets around it. */
function markAround(page: Page, link: number): number {
  const { nodes } = page
  let mark = link
  while (
    /^(sup|span|small)$/.test(nodes[nodes[mark].parent].tag) &&
    LABEL.test(shortText(page, nodes[mark].parent) ?? '')
  )
    mark = nodes[mark].parent
  return mark
}

/** The target may be the note itself, or only its number or an empty anchor. */
function noteAround(page: Page, target: number, mark: number): Range | undefined {
  const { nodes } = page
  const saysNothing = (id: number): boolean => {
    const text = shortText(page, id)
    return text === '' || LABEL.test(text ?? '') || ARROW.test(text ?? '')
  }
  let start = target
  while (saysNothing(start)) {
    const { parent, tag } = nodes[start]
    const next = siblingAfter(page, start)
    if (tag === 'dt' && next >= 0) return { start, end: nodes[next].end }
    if (contains(page, parent, mark)) return next < 0 ? undefined : { start, end: nodes[next].end }
    // Notes may share a paragraph, parted by line breaks.
    if (next >= 0 && leafFrom(page, parent, 1) < start && isInlineTag(tag)) return { start, end: nodes[parent].end }
    start = parent
  }
  const { end } = nodes[start]
  const isSection = end - start > LARGEST_NOTE || nodes.slice(start, end).some(({ tag }) => HEADING_TAGS.has(tag))
  return isSection || contains(page, start, mark) ? undefined : { start, end }
}

function leavesOfNote(page: Page, { start, end }: Range, label: string, markIds: Set<string>): number[] {
  const { nodes } = page
  // A note may be shown only when its mark is pressed.
  const isHidden = !nodes.slice(start, end).some(({ leaf }) => leaf)
  const leaves: number[] = []
  for (let id = start; id < end; id++) {
    const { tag, attrs, leaf, text } = nodes[id]
    const isLink = tag === 'a' && attrs.href?.includes('#')
    const own = isLink ? textIn(page, id) : ''
    const leadsBack =
      isLink &&
      (markIds.has(attrs.href.split('#')[1]) || /^(back|return)\b/i.test(own) || (ARROW.test(own) && /\D/.test(own)))
    const isBack = leadsBack ? own.length < 30 : id > start && BACK.test(`${attrs.class} ${attrs.role}`)
    const isNumber = !leaves.length && (LABEL.exec(text.trim())?.[1] === label || /^\s*[[\]().:^]+\s*$/.test(text))
    if (isBack) id = nodes[id].end - 1
    else if ((leaf || (isHidden && text.trim())) && !isNumber) leaves.push(id)
  }
  return leaves
}

/** Marks that are no links: a number raised after punctuation, where the page has a list that it calls notes. */
function unlinkedMarks(page: Page): { mark: number; link: number; label: string; range: Range }[] {
  const { nodes } = page
  const marks = [...nodes.keys()].filter(
    (id) => nodes[id].tag === 'sup' && nodes[id].end === id + 2 && /[.,;:!?”"]$/.test(nodes[id - 1].text),
  )
  const isNotes = ({ attrs }: PageNode): boolean =>
    /(?:foot|end).?notes/i.test(`${attrs.class} ${attrs.id} ${attrs.role}`)
  const holder = marks.length ? nodes.findLastIndex((node) => node.tag !== 'a' && isNotes(node)) : -1
  if (holder < 0) return []
  const numbered = new Map<string | undefined, number>()
  for (let id = holder + 1; id < nodes[holder].end; id++) {
    const { tag, parent, step, end } = nodes[id]
    if (tag !== 'li' && tag !== 'p') continue
    numbered.set(nodes[parent].tag === 'ol' ? `${step}` : /^\[?(\d+)/.exec(textIn(page, id))?.[1], id)
    id = end - 1
  }
  return marks.flatMap((mark) => {
    const label = LABEL.exec(nodes[mark + 1].text)?.[1]
    const start = label ? numbered.get(label) : undefined
    return label && start && mark < holder ? { mark, link: mark, label, range: { start, end: nodes[start].end } } : []
  })
}

/** Each mark with its note. */
export function findNoteMarks(page: Page): StandIn[] {
  const { nodes } = page
  const links: { link: number; fragment: string; label: string }[] = []
  const found = unlinkedMarks(page)
  nodes.forEach(({ tag, attrs, end }, link) => {
    if (tag === 'span' && SIDE.test(attrs.class))
      found.push({ mark: link, link, label: '', range: { start: link + 1, end } })
    const fragment = tag === 'a' && fragmentOf(page, attrs.href)
    const label = fragment && (LABEL.exec(shortText(page, link) ?? '')?.[1] ?? (attrs.role === 'doc-noteref' && '*'))
    if (fragment && label) links.push({ link, fragment, label })
  })
  const targets = new Map<string | undefined, number>()
  if (links.length)
    for (let id = nodes.length - 1; id > 0; id--) targets.set(nodes[id].attrs.id, id).set(nodes[id].attrs.name, id)
  const isNamed = ({ link, fragment }: (typeof links)[number]): boolean =>
    /note|^[fn]\W?\d/i.test(fragment) || NAMED.test(Object.values(nodes[link].attrs).join(' '))
  const unnamed = new Set(
    links.flatMap((one) => (isNamed(one) || (targets.get(one.fragment) ?? 0) < one.link ? [] : one.fragment)),
  )
  for (const { link, fragment, label } of unnamed.size > MOST_UNNAMED ? links.filter(isNamed) : links) {
    const target = targets.get(fragment) ?? -1
    // A link to an earlier place leads back from a note.
    if (target <= link) continue
    const mark = markAround(page, link)
    const parts = nodes.slice(mark, nodes[mark].end)
    const isMarked =
      parts.some(
        ({ tag, attrs }) => tag === 'sup' || NAMED.test(`${attrs.class} ${attrs.role} ${attrs.rel} ${attrs.href}`),
      ) ||
      nodes[nodes[mark].parent].tag === 'sup' ||
      /^[[(*†‡]/.test(textIn(page, mark)) ||
      /[\p{L}\p{P}]$/u.test(nodes[mark - 1].text) ||
      styledScript(page, link) === 'sup'
    const range = isMarked && noteAround(page, target, link)
    if (range) found.push({ mark, link, label, range })
  }

  const markIds = new Set<string>()
  for (const { mark, link } of found)
    for (const { attrs } of nodes.slice(mark, link + 2)) markIds.add(attrs.id).add(attrs.name)
  const notes = new Map<number, Note>()
  const uses = new Map<string, number>()
  const byPlace = [...new Map(found.map((one) => [one.range.start, one])).values()]
  byPlace.sort((a, b) => a.range.start - b.range.start)
  byPlace.forEach(({ mark, label, range: { start, end } }, index) => {
    const range = { start, end: Math.min(end, byPlace[index + 1]?.range.start ?? end) }
    const leaves = leavesOfNote(page, range, label, markIds)
    if (!leaves.length) return
    const name = /^[\da-z ]+$/i.test(label) ? label.toLowerCase().replace(' ', '-') : `${notes.size + 1}`
    const use = (uses.get(name) ?? 0) + 1
    uses.set(name, use)
    const inLine = isInlineTag(nodes[start].tag) || start <= nodes[mark].end + 1
    notes.set(start, { ...range, leaves, inLine, label: use > 1 ? `${name}-${use}` : name })
  })
  return found.flatMap(({ mark, range }) => {
    const note = notes.get(range.start)
    if (!note) return []
    const { label } = note
    return { ...standIn(page, mark, { ...element('sup', [`[${label}]`]), meaning: { kind: 'mark', label } }), note }
  })
}
