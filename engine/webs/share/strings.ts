import type { HptElement } from '../hpt.ts'

/** What becomes of each kind of string that a page gave to a template. */
export interface Rewriting {
  text(text: string): string
  address(address: string): string
  word(word: string): string
  className?(name: string): string
}

/** These may name a person or a story. Tags and the other attributes are structure. */
const TELLING_ATTRIBUTES = ['htmlId', 'aria-label', 'data']

/** Rewrites in place the strings of one element, but not of its children. */
export function rewriteStrings(element: HptElement, to: Rewriting): void {
  const named: { class?: string } = element.kind === 'region' ? element.html : element.kind === 'static' ? element : {}
  if (to.className && named.class) named.class = named.class.split(' ').map(to.className).join(' ')
  if (element.kind === 'region') {
    for (const name of TELLING_ATTRIBUTES) if (element.html[name]) element.html[name] = to.text(element.html[name])
  } else if (element.kind === 'static') {
    if (element.text) element.text = to.text(element.text)
    if (element.links) element.links = element.links.map((link) => to.address(link))
    if (element.images) element.images = element.images.map((image) => to.address(image))
  } else {
    if (element.signature) element.signature = element.signature.map((word) => to.word(word))
    for (const sample of element.samples) {
      sample.href = to.address(sample.href)
      if (sample.text) sample.text = to.text(sample.text)
    }
  }
}
