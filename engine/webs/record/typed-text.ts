import type { Page, PageNode } from '../../page/page.ts'
import { wordsOf } from '../../page/words.ts'
import { linkTarget } from '../create.ts'
import { contentOf } from '../hpt.ts'
import { type PersonalWeb, templatesOf } from '../web.ts'

/** Shorter text is in every page. Two characters of a script without spaces count as three, with the gap. */
const MIN_PHRASE = 3
const MAX_PHRASES = 500

const spaced = (text: string): string => ` ${wordsOf(text).join(' ')} `

function decoded(address: string): string {
  const once = (text: string): string => new URLSearchParams(`v=${text.replaceAll('&', ' ')}`).get('v') ?? ''
  return once(once(address))
}

/** The texts and addresses that a web holds already. Finding one again gives nothing away. */
export function knownTo(web: PersonalWeb): Set<string> {
  return new Set(
    templatesOf(web).flatMap((hpt) => [
      hpt.url ?? '',
      hpt.title ?? '',
      ...contentOf(hpt.root).flatMap((content) =>
        content.kind === 'static'
          ? [content.text ?? '', ...(content.links ?? [])]
          : content.samples.flatMap(({ href, text = '' }) => [href, text]),
      ),
    ]),
  )
}

/** What the person has typed, kept in memory only, so that pages which repeat it can be cleaned of it. */
export class TypedText {
  private readonly fields = new Map<string, { value: string; growing: boolean }>()
  private readonly finished = new Set<string>()

  /** A field has a new value. What it held at its fullest, or just before it was cleared, stays known. */
  note(field: string, value: string): void {
    const last = this.fields.get(field)
    const growing = value.startsWith(last?.value ?? '')
    if (last && !growing && (last.growing || !value)) this.add(last.value)
    this.fields.set(field, { value, growing })
  }

  add(text: string): void {
    this.finished.add(text)
    const [oldest] = this.finished
    if (this.finished.size > MAX_PHRASES) this.finished.delete(oldest)
  }

  /** An address that was typed or that a form made: its query may be repeated by later pages. */
  addQueryOf(address: string): void {
    const { search, hash } = new URL(address)
    for (const [, value] of new URLSearchParams(`${search}&${hash.split('?')[1] ?? ''}`)) this.add(value)
  }

  /** A test of whether a text or an address holds any of it, whatever its case, punctuation or encoding. */
  finder(keptAddress = ''): (text: string) => boolean {
    const kept = spaced(decoded(keptAddress))
    const phrases = [...this.finished, ...[...this.fields.values()].map(({ value }) => value)]
      .flatMap((text) => text.split('\n'))
      .map(spaced)
      .filter((phrase) => phrase.trim().length >= MIN_PHRASE && !kept.includes(phrase))
    return (text) => {
      const words = phrases.length ? spaced(text) + (text.includes('%') ? spaced(decoded(text)) : '') : ''
      return phrases.some((phrase) => words.includes(phrase))
    }
  }

  /** The page without the texts, links and attributes that hold typed text, unless they are `known` or in its own address. */
  scrub(page: Page, known: Set<string>): Page {
    const holdsTyped = this.finder(page.url)
    const leaks = (text: string): boolean => holdsTyped(text) && !known.has(text.trim())
    // A page may split what it repeats over several nodes, as when it sets a word in bold.
    const lines = new Map<number, string>()
    const lineOf = ({ parent }: PageNode): number[] => [parent, page.nodes[parent]?.parent ?? -1]
    for (const node of page.nodes)
      if (node.text) for (const at of lineOf(node)) lines.set(at, (lines.get(at) ?? '') + node.text)
    const split = new Set([...lines].flatMap(([at, text]) => (holdsTyped(text) ? at : [])))
    for (const node of page.nodes)
      if (node.text && holdsTyped(node.text)) for (const at of lineOf(node)) split.delete(at)

    const nodes = page.nodes.map((node, id): PageNode => {
      if (node.text) return leaks(node.text) || lineOf(node).some((at) => split.has(at)) ? { ...node, text: '' } : node
      const kept = Object.entries(node.attrs).filter(
        ([name, value]) => !leaks((name === 'href' && linkTarget(page, id)) || value),
      )
      return { ...node, attrs: Object.fromEntries(kept) }
    })
    return { ...page, title: leaks(page.title) ? '' : page.title, linkedData: undefined, nodes }
  }
}
