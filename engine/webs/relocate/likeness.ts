import { HEADING_TAGS } from '../../page/tags.ts'
import { wordsOfName } from '../../page/words.ts'
import { addTo, type Bag, bagOf } from '../bag.ts'
import { tagOfStep } from '../template-tree.ts'

/** Numbers in class names and ids count items, and say nothing of their kind. */
export function withoutNumbers(name: string): string {
  return name.replace(/\d+/g, '0')
}

/** Any heading is as good as another, since redesigns move them up and down a level. */
export function kindOfStep(step: string): string {
  const tag = tagOfStep(step)
  return HEADING_TAGS.has(tag) ? 'h' : tag
}

/** The markup on the way down to a link. Each step's classes weigh the same together, however many they are. */
export function pathBag(steps: string[]): Bag {
  const bag: Bag = new Map()
  steps.forEach((step, at) => {
    const kind = kindOfStep(step)
    const weight = at === steps.length - 1 ? 2 : 1
    if (kind !== 'a') addTo(bag, kind, kind === 'div' ? 0.3 : 1)
    addTo(bag, `${at ? kindOfStep(steps[at - 1]) : ''}>${kind}`, weight / 2)
    const classes = withoutNumbers(step).split('.').slice(1)
    if (!classes.length) addTo(bag, `${kind}.`, weight / 2)
    for (const name of classes) {
      addTo(bag, `.${name}`, weight / classes.length / 2)
      const words = wordsOfName(name)
      for (const word of words) addTo(bag, `~${word}`, weight / classes.length / words.length / 2)
    }
  })
  return bag
}

export function segmentShape(segment: string): string {
  if (/^\d+$/.test(segment)) return '0'
  const words = segment.replace(/\.\w{2,5}$/, '').split(/[-_+]|%20/).length
  return (words > 2 || segment.length > 30 ? 'slug' : 'word') + (/\d{4}/.test(segment) ? '0' : '')
}

export function addressParts(address: string): { host: string; segments: string[]; query: string[]; fragment: string } {
  const [, host = '', path = '', query = '', fragment = ''] =
    /^(?:[a-z]+:\/\/(?:www\.)?([^/?#]*))?([^?#]*)(?:\?([^#]*))?(?:#(.*))?/.exec(address) ?? []
  const keys = query ? query.split('&').map((pair) => pair.split('=')[0]) : []
  return { host, segments: path.split('/').filter(Boolean), query: keys, fragment }
}

/** The form of an address, whatever it names: its host, its depth, and whether it ends in a word, slug or number. */
export function shapeBag(address: string): Bag {
  const { host, segments, query, fragment } = addressParts(address)
  const last = segments.at(-1) ?? ''
  return bagOf([
    `//${host}`,
    `depth ${segments.length}`,
    `end ${last && segmentShape(last)}`,
    `type ${/\.(\w{2,5})$/.exec(last)?.[1] ?? ''}`,
    `?${query[0] ?? ''}`,
    fragment ? '#' : 'no #',
  ])
}

/** The folders that an address lies in, which often name a site's section. */
export function foldersOf(address: string): string[] {
  const { host, segments } = addressParts(address)
  return [host, ...segments.slice(0, -1).slice(0, 3).map(withoutNumbers)]
}
