import { decodeHTML } from 'entities'
import { MOST_AUTHORS } from '../page/linked-data.ts'
import type { Page } from '../page/page.ts'
import { collapseSpace } from '../page/tags.ts'

const LONGEST_VALUE = 2000

/** Templates often escape a value twice. */
export const statedText = (value = ''): string => collapseSpace(value.includes('&') ? decodeHTML(value) : value).trim()

/** The values of the meta elements with these names, a list for each name that the page has. */
export type Metas = (...names: string[]) => string[][]

export function metasOf({ nodes }: Page): Metas {
  const values = new Map<string, string[]>()
  for (let id = 0; id < nodes.length; id++) {
    const { tag, attrs, parent, end } = nodes[id]
    if (tag === '#frame') id = end - 1
    if (tag !== 'meta' || !attrs.content || attrs.content.length > LONGEST_VALUE) continue
    // In the body, microdata may be about anything.
    const item = nodes[parent].tag === 'head' ? attrs.itemprop : undefined
    for (const name of [attrs.name, attrs.property, attrs['http-equiv'], item]) {
      if (!name) continue
      const key = name.toLowerCase().replace(/^dc(terms)?[.:]/, 'dc.')
      if (!values.has(key)) values.set(key, [])
      values.get(key)?.push(attrs.content)
    }
  }
  return (...names) =>
    names
      .map((name) => values.get(name)?.slice(0, MOST_AUTHORS).map(statedText).filter(Boolean) ?? [])
      .filter(({ length }) => length > 0)
}
