import { closest } from '../page/tree.ts'
import type { PageTemplate } from './create.ts'
import { isHeadingPlace, type Title, titlesOf } from './relocate/titles.ts'
import type { Place } from './template-tree.ts'

const LEAST_WEIGHT = { heading: 0.25, other: 0.4 }

/** A button says what it does, such as “Hide”, and a sentence that a link cuts off says nothing. */
function isName({ page, nodes }: PageTemplate, { text, weight, place }: Title): boolean {
  if (place && isHeadingPlace(place)) return weight > LEAST_WEIGHT.heading
  const [top] = (place && nodes.get(place.element)) ?? []
  const texts = top === undefined ? [] : page.nodes.slice(top, page.nodes[top].end).map((node) => node.text.trim())
  const isButton = texts.some(Boolean) && closest(page, top + texts.findIndex(Boolean), 'button') >= 0
  return weight > LEAST_WEIGHT.other && !isButton && !/^[\p{Ll}.,;:]/u.test(text)
}

/** What a person would call the children of `container` that start at `from` and hold `links` links. */
export function regionName(made: PageTemplate, container: Place, from: number, links: number): string | undefined {
  return titlesOf(container, from, links).find((title) => isName(made, title))?.text
}
