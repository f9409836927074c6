import { type CleanElement, type CleanNode, element, isElement, mapElements } from '../clean-html/tree.ts'
import { groupBy } from '../group-by.ts'

/** Early browsers find a place only by `name`, and a book only by `id`. */
type Anchor = 'name' | 'id'

const BACK = 'm'
const NOTE = 'n'

function elementsIn(nodes: CleanNode[]): CleanElement[] {
  return nodes.flatMap((node) => (isElement(node) ? [node, ...elementsIn(node.children)] : []))
}

/**
 * Links each mark to its note, and each note back to its first mark. The pages of a joined story may each have a note 1,
 * so a mark means the next note with its label.
 */
export function linkNotes(nodes: CleanNode[], anchor: Anchor): CleanNode[] {
  const labelOf = ({ meaning }: CleanElement, kind: 'mark' | 'note'): string | undefined =>
    meaning?.kind === kind ? meaning.label : undefined
  const labels = elementsIn(nodes).flatMap((node) => labelOf(node, 'note') ?? [])
  if (labels.length === 0) return nodes
  const ahead = groupBy([...labels.keys()], (number) => labels[number])
  const marked = new Set<number>()
  let passed = 0
  return mapElements(nodes, (node) => {
    const [mark, note] = [labelOf(node, 'mark'), labelOf(node, 'note')]
    const numbers = ahead.get(mark ?? note ?? '') ?? []
    if (mark && numbers.length > 0) {
      const [number] = numbers
      const attrs = { href: `#${NOTE}${number}`, [anchor]: marked.has(number) ? undefined : `${BACK}${number}` }
      marked.add(number)
      return { ...node, children: [element('a', node.children, attrs)] }
    }
    if (!note) return node
    const number = passed++
    if (numbers.length > 1) numbers.shift()
    const [opening, ...rest] = node.children as CleanElement[]
    const href = marked.has(number) ? `#${BACK}${number}` : undefined
    const label = element('a', [`[${note}]`], { href, [anchor]: `${NOTE}${number}` })
    return { ...node, children: [{ ...opening, children: [label, ' ', ...opening.children.slice(1)] }, ...rest] }
  })
}

/**
 * Cuts nodes whose notes are linked, so that a mark still leads to its note in another part. The way back from there is
 * the browser's, since a link for it would cost a small screen too many bytes.
 */
export function splitWithNotes(
  nodes: CleanNode[],
  split: (nodes: CleanNode[]) => CleanNode[][],
  hrefOf: (part: number) => string,
): CleanNode[][] {
  const longest = hrefOf(99_999)
  const withHref = (node: CleanElement, href?: string): CleanElement =>
    element(node.tag, node.children, { ...node.attrs, href })
  const isMark = ({ attrs }: CleanElement): boolean => attrs.href?.startsWith(`#${NOTE}`)
  if (!elementsIn(nodes).some(isMark)) return split(nodes)
  const parts = split(mapElements(nodes, (node) => (isMark(node) ? withHref(node, longest + node.attrs.href) : node)))
  const anchorsOf = (part: CleanNode[]): CleanElement[] => elementsIn(part).filter(({ tag }) => tag === 'a')
  const partOf = new Map(parts.flatMap((part, at) => anchorsOf(part).map(({ attrs }) => [`#${attrs.name}`, at])))
  return parts.map((part, here) =>
    mapElements(part, (node) => {
      const { href = '' } = node.attrs
      if (href.startsWith('#')) return partOf.get(href) === here ? node : withHref(node)
      if (!href.startsWith(`${longest}#`)) return node
      const place = href.slice(longest.length)
      const there = partOf.get(place)
      return withHref(node, there === undefined ? undefined : there === here ? place : hrefOf(there + 1) + place)
    }),
  )
}
