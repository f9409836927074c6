/** The allow-list: no other element can stand in what we write. */
export type CleanTag =
  | 'p'
  | `h${1 | 2 | 3 | 4 | 5 | 6}`
  | 'pre'
  | 'blockquote'
  | 'ul'
  | 'ol'
  | 'li'
  | 'dl'
  | 'dt'
  | 'dd'
  | 'table'
  | 'caption'
  | 'tr'
  | 'th'
  | 'td'
  | 'figure'
  | 'figcaption'
  | 'div'
  | 'details'
  | 'summary'
  | 'hr'
  | 'a'
  | 'b'
  | 'i'
  | 's'
  | 'q'
  | 'code'
  | 'sub'
  | 'sup'
  | 'ruby'
  | 'rt'
  | 'rp'
  | 'small'
  | 'span'
  | 'br'
  | 'img'
  | 'form'
  | 'input'
  | 'textarea'
  | 'select'
  | 'option'
  | 'button'

export interface CleanElement {
  tag: CleanTag
  attrs: Record<string, string>
  children: CleanNode[]
  /** What Markdown has a notation of its own for. A note's first paragraph starts with its label. */
  meaning?: { kind: 'formula' } | { kind: 'mark' | 'note'; label: string }
}

/** A string is text, not markup. */
export type CleanNode = CleanElement | string

/** Attributes without a value are left out. */
export function element(
  tag: CleanTag,
  children: CleanNode[] = [],
  attrs: Record<string, string | undefined> = {},
): CleanElement {
  const given = Object.entries(attrs).filter((entry): entry is [string, string] => entry[1] !== undefined)
  return { tag, attrs: Object.fromEntries(given), children }
}

export function isElement(node: CleanNode | undefined, ...tags: CleanTag[]): node is CleanElement {
  return typeof node === 'object' && (tags.length === 0 || tags.includes(node.tag))
}

export function isHeading(node: CleanNode | undefined): boolean {
  return isElement(node) && /^h\d/.test(node.tag)
}

/** A copy in which each element is changed, before its children are. */
export function mapElements(nodes: CleanNode[], change: (node: CleanElement) => CleanElement): CleanNode[] {
  return nodes.map((node) => {
    if (!isElement(node)) return node
    const changed = change(node)
    return { ...changed, children: mapElements(changed.children, change) }
  })
}

export function textOf(node: CleanNode): string {
  if (typeof node === 'string') return node
  if (node.tag === 'rt' || node.tag === 'rp') return ''
  return node.tag === 'br' ? '\n' : node.children.map(textOf).join('')
}
