import { wordsOfName } from '../../page/words.ts'
import { attached, remembered } from '../../remembered.ts'
import { addTo, type Bag, bagOf } from '../bag.ts'
import type { Link, Place, TemplateTree } from '../template-tree.ts'
import { foldersOf, withoutNumbers } from './likeness.ts'
import { placeTitle, titleKey } from './titles.ts'

const MAX_ANCHOR_CHARS = 50

function namesOf({ element }: Place): string[] {
  if (element.kind !== 'region') return []
  const { class: classes = '', htmlId, data = '', role } = element.html
  const names = withoutNumbers(`${element.tag} ${classes} ${data} ${htmlId ? `#${htmlId}` : ''} ${role ?? ''}`)
  return names.split(' ').filter(Boolean)
}

/** How common each name, text and address is in one template. What is rare tells regions apart. */
export class Frequencies {
  readonly namesOf = remembered(namesOf)
  readonly wordsOf = remembered(wordsOfName)
  readonly foldersOf = remembered(({ url }: Link) => foldersOf(url))
  readonly textKey = remembered(titleKey)
  /** The steps from the top of the page down to the place. */
  readonly selectorOf: (place: Place | undefined) => string = remembered((place) =>
    place ? `${this.selectorOf(place.parent)} ${withoutNumbers(place.step)}` : '',
  )

  readonly names: Bag
  readonly words: Bag = new Map()
  readonly texts: Bag
  readonly folders: Bag
  readonly addresses: Bag
  readonly selectors: Bag
  readonly titles: Set<string>
  /** Its short texts in document order, each with the number of links before it. */
  readonly anchors: { key: string; link: number }[]
  /** Each place's position among its siblings of the same step. */
  readonly ordinals = new Map<Place, number>()

  constructor(readonly tree: TemplateTree) {
    const { places, links } = tree
    this.names = bagOf(places.flatMap(this.namesOf))
    for (const [name, count] of this.names) for (const word of this.wordsOf(name)) addTo(this.words, word, count)
    this.anchors = places.flatMap(({ element, firstLink, chars }) =>
      element.kind === 'static' && chars > 1 && chars <= MAX_ANCHOR_CHARS
        ? { key: this.textKey(element.text ?? ''), link: firstLink }
        : [],
    )
    this.texts = bagOf(this.anchors.map(({ key }) => key))
    this.folders = bagOf(links.flatMap(this.foldersOf))
    this.addresses = bagOf(links.map(({ key }) => key))
    this.selectors = bagOf(places.filter(({ children }) => children.length).map(this.selectorOf))
    this.titles = new Set(places.flatMap((place) => placeTitle(place)?.key ?? []))
    for (const { children } of places) {
      const counts: Bag = new Map()
      for (const child of children) {
        this.ordinals.set(child, counts.get(child.step) ?? 0)
        addTo(counts, child.step)
      }
    }
  }
}

export const frequenciesOf = attached((tree: TemplateTree) => new Frequencies(tree))
