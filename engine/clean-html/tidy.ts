import { type CleanElement, element, isElement } from './tree.ts'

/** Mends, in place, what HTML forbids once some of an element's children are gone, and drops needless paragraphs. */
export function tidy(parent: CleanElement): void {
  const { tag, children } = parent
  for (const child of children) if (isElement(child)) tidy(child)
  const [first] = children
  if (isElement(parent, 'li', 'td', 'dd', 'figcaption') && isElement(first, 'p') && !Object.keys(first.attrs).length) {
    const rest = children.slice(1)
    if (rest.every((child) => isElement(child, 'ul', 'ol'))) parent.children = [...first.children, ...rest]
  } else if (tag === 'dl') {
    if (isElement(first, 'dd')) children.unshift(element('dt'))
    if (isElement(children.at(-1), 'dt')) children.push(element('dd'))
  } else if (tag === 'figure' || tag === 'table') {
    const captions = children.filter((child) => isElement(child, 'figcaption', 'caption'))
    if (captions.length === 0) return
    const caption = {
      ...captions[0],
      children: captions.flatMap((one, at) => (at ? [' ', ...one.children] : one.children)),
    }
    const rest = children.filter((child) => !isElement(child, 'figcaption', 'caption'))
    parent.children = tag === 'table' ? [caption, ...rest] : [...rest, caption]
  }
}
