import { fnv1a } from '../hash.ts'
import type { Page, PageNode } from '../page/page.ts'
import { wordsOf, wordsOfName } from '../page/words.ts'
import { byIndex, remembered } from '../remembered.ts'
import { LONGEST_NAME, shapeOf } from './scopes.ts'
import type { Survey } from './survey.ts'
import { describeToken, type Kind } from './token-kinds.ts'

/** The words and shapes of each block, hashed: those of block b are at `starts[b] … starts[b + 1] - 1`. */
export interface Tokens {
  starts: Int32Array
  hashes: Int32Array
  /** A word among many counts for less. */
  values: Float32Array
}

/** So few that many words share each hash, and a model file cannot be read back. */
const HASH_MASK = 2 ** 24 - 1

const LONGEST_TEXT = 120
const SHORT_TEXT = 40
const MOST_WORDS = 16
const NEAR = 12
const PHRASE_BLOCKS = 4
const PHRASE_CHARACTERS = 16
const MOST_ANCESTOR_WORDS = 32
/** Attributes whose values are addresses, styles or data, not names. */
const NAMELESS = /^(href|src|srcset|sizes|style|action|value|content|d|on\w+)$/

const plainDigits = (text: string): string => text.replace(/\d/g, '0')

/** “$12.99” and “£5.00” are both `¤0.0`, and “Jane Doe” is `Aa Aa`. */
function shapeOfText(text: string): string {
  return text
    .slice(0, SHORT_TEXT)
    .replace(/\p{Lu}+/gu, 'A')
    .replace(/[\p{Ll}\p{Lo}]+/gu, 'a')
    .replace(/\p{Sc}/gu, '¤')
    .replace(/\d+/g, '0')
    .slice(0, 12)
}

const nameWords = (name: string): string[] =>
  wordsOfName(name.slice(0, LONGEST_TEXT)).filter((word) => word.length < 20 && !/\d\d/.test(word))

function markupWords({ tag, attrs }: PageNode, wordsIn: (name: string) => string[]): string[] {
  const words = [`<${tag}>`]
  for (const name in attrs) {
    // A page that was labelled for Fathom carries the answer.
    if (name === 'data-fathom' || name === 'data-labelled-by') continue
    if (name === 'type' || name === 'role') words.push(`${name}=${attrs[name].slice(0, SHORT_TEXT).toLowerCase()}`)
    else if (name !== 'class' && name !== 'id') words.push(`${name}=`)
    if (!NAMELESS.test(name) && attrs[name].length <= LONGEST_NAME) words.push(...wordsIn(attrs[name]))
  }
  return words.slice(0, 2 * MOST_WORDS)
}

/** Runs of four letters, which find “confirm” in `txtconfirmpwd`. */
function piecesOf({ attrs }: PageNode): string[] {
  const name = `^${plainDigits(attrs.name ?? attrs.id ?? '').slice(-SHORT_TEXT)}$`.toLowerCase()
  return Array.from({ length: name.length - 3 }, (_, at) => name.slice(at, at + 4))
}

/** By block: its place among the blocks with the same key, as in “2 of 2”. */
function placesAmong(name: string, keys: (string | number)[]): string[][] {
  const counts = new Map<string | number, number>()
  const places = keys.map((key) => {
    const place = (counts.get(key) ?? 0) + 1
    counts.set(key, place)
    return place
  })
  const rough = (number: number): number => (number < 5 ? number : 2 ** (31 - Math.clz32(number)) + 1)
  const worded = remembered((count: number) =>
    remembered((place: number) => [`${name} ${place}`, `${name} ${place} of ${count}`]),
  )
  return places.map((place, block) => worded(rough(counts.get(keys[block]) ?? 1))(rough(place)))
}

/** A number is known by its digits, without cents of zero, so that “1.299,00 €” is “1299”. */
function essenceOf(text: string): string {
  const digits = text.replace(/[.,]0+(?!\d)/, '').replace(/\D/g, '')
  return 2 * digits.length + 4 >= text.length && digits ? digits : text.trim().toLowerCase()
}

/** The names under which the page's own metadata states each text. */
function statementsOf({ nodes, linkedData }: Page): Map<string, string[]> {
  const names = new Map<string, string[]>()
  const state = (name?: string, value?: string): void => {
    if (!name || !value || value.length > LONGEST_TEXT) return
    const known = names.get(essenceOf(value)) ?? []
    if (known.length < MOST_WORDS) names.set(essenceOf(value), [...known, ...nameWords(name).slice(-2)])
  }
  for (const { attrs } of nodes) state(attrs.itemprop ?? attrs.property ?? attrs.name, attrs.content)
  for (const [name, value] of linkedData?.numbers ?? []) state(name, value)
  return names
}

/** By element: the words of its names and its ancestors', nearest first. Elements that are named alike share one list. */
function inheritedWords(nodes: PageNode[], wordsIn: (name: string) => string[]): (node: number) => string[] {
  const none: string[] = []
  const under = remembered((_: string[]) => new Map<string, string[]>())
  const inherited: (node: number) => string[] = byIndex(nodes.length, (node) => {
    const { tag, attrs, parent } = nodes[node]
    if (tag === 'body') return none
    const above = parent < 0 ? none : inherited(parent)
    const action = tag === 'form' ? attrs.action?.slice(-SHORT_TEXT) : undefined
    const key = attrs.class || attrs.id || action ? `${tag}\0${attrs.class}\0${attrs.id}\0${action}` : tag
    const known = under(above).get(key)
    if (known) return known
    const own = [...new Set([`<${tag}>`].concat(...[attrs.class, attrs.id, action].map((name) => wordsIn(name ?? ''))))]
    const all = own.concat(above.filter((word) => !own.includes(word))).slice(0, MOST_ANCESTOR_WORDS)
    under(above).set(key, all)
    return all
  })
  return inherited
}

/** By element: its last four and last two steps, with classes and with places. */
function pathWords(nodes: PageNode[]): (node: number) => string[] {
  const shape = byIndex(nodes.length, (node) => shapeOf(nodes[node]))
  const placed = byIndex(nodes.length, (node) => `${nodes[node].tag}[${nodes[node].step}]`)
  const both = (node: number): string => `${shape(node)}[${nodes[node].step}]`
  const path = (node: number, steps: number, stepOf: (node: number) => string): string => {
    if (node <= 0) return ''
    const { parent } = nodes[node]
    return steps > 1 && parent > 0 ? `${path(parent, steps - 1, stepOf)}/${stepOf(node)}` : stepOf(node)
  }
  return (node) => [path(node, 4, shape), path(node, 2, shape), path(node, 4, placed), path(node, 2, both)]
}

/** Tells `add` the words of each kind for a block. Lists that come again are the same object. */
function wordReader(survey: Survey): (block: number, add: (kind: Kind, words: string[]) => void) => void {
  const { segmented, facts, looks, headings, forms } = survey
  const { page, blocks } = segmented
  const { nodes } = page
  const wordsIn = remembered(nameWords)
  const markup = byIndex(nodes.length, (node) => markupWords(nodes[node], wordsIn))
  const inherited = inheritedWords(nodes, wordsIn)
  const paths = pathWords(nodes)
  const words = blocks.map(({ text }) => wordsOf(plainDigits(text.slice(0, LONGEST_TEXT))).slice(0, MOST_WORDS))
  const wholes = blocks.map(({ text, leaves }) =>
    !text ? `<${nodes[leaves[0]].tag}>` : text.length > SHORT_TEXT ? '…' : plainDigits(text).toLowerCase(),
  )
  const shapeIn = remembered(shapeOfText)
  const shapes = blocks.map(({ text }) => shapeIn(text))
  const sorts = blocks.map(({ kind, leaves: [leaf] }, block) =>
    kind === 'text' ? shapes[block] : `${nodes[leaf].tag} ${nodes[leaf].attrs.type?.slice(0, SHORT_TEXT)}`,
  )
  const places = [
    placesAmong('by look', [...looks]),
    placesAmong('by sort', sorts),
    placesAmong(
      'in its form',
      sorts.map((sort, block) => `${forms[block]} ${sort}`),
    ),
  ]
  const contexts = words.map((own, block) => [`“${wholes[block]}”`, `like ${sorts[block]}`].concat(own.slice(0, 6)))
  const context = (block: number): string[] => contexts[block] ?? []
  /** A sign, a number and its unit may each be a block. Together they read as they would in one. */
  const phraseWords = remembered((text: string) => {
    const shape = shapeIn(text).replaceAll(' ', '')
    const pairs = Array.from({ length: shape.length - 1 }, (_, at) => shape.slice(at, at + 2))
    return [...new Set([`the shape ${shape}`, ...pairs, ...wordsOf(plainDigits(text)).slice(0, 4)])]
  })
  const phraseOf = (block: number): string => {
    const { firstBlock, endBlock } = segmented.regions[blocks[block].region]
    const parts = endBlock - firstBlock > PHRASE_BLOCKS ? [] : blocks.slice(firstBlock, endBlock)
    const joined = parts.map(({ text }) => text).join('')
    return joined && joined.length <= PHRASE_CHARACTERS ? joined : blocks[block].text
  }
  const statements = statementsOf(page)
  const title = page.title.slice(0, LONGEST_NAME).toLowerCase()
  const pageWords = [
    ...new Set([...wordsOf(plainDigits(title)).slice(0, 8), ...survey.own.steps.flatMap(wordsIn).slice(-8)]),
  ]
  /** Captions and buttons, and the sorts of the controls, in the block's form or else around it. */
  const near = (block: number): string[] => {
    const found = new Set<string>()
    for (let other = Math.max(0, block - NEAR); other <= block + NEAR && other < blocks.length; other++) {
      if (other === block || forms[other] !== forms[block] || blocks[other].text.length > SHORT_TEXT) continue
      if (blocks[other].kind === 'control') found.add(`${other < block ? 'after' : 'before'} ${sorts[other]}`)
      for (const word of words[other].slice(0, 3)) found.add(word)
    }
    return [...found]
  }
  const styleWords = remembered(({ fontSize, fontWeight }: NonNullable<PageNode['style']>) => [
    `at ${Math.round(4 * Math.log2(fontSize || 1))}`,
    `at weight ${fontWeight}`,
  ])

  return (block, add) => {
    const { text, element, kind, leaves } = blocks[block]
    const leaf = nodes[leaves[0]]
    const { parent, style } = nodes[element]
    add('word', words[block])
    add('text', [wholes[block]])
    add('shape', [
      sorts[block],
      `${shapes[block].slice(0, 4)}…`,
      `length ${Math.round(2 * Math.log2(1 + text.length))}`,
    ])
    if (text && text.length <= SHORT_TEXT) add('phrase', phraseWords(phraseOf(block)))
    add('markup', markup(element))
    if (kind === 'control') add('piece', piecesOf(leaf))
    if (parent >= 0) add('parent', markup(parent))
    add('ancestor', inherited(element))
    const address = facts[block].link?.target ?? (leaf.attrs.src?.startsWith('data:') ? '' : leaf.attrs.src)
    if (address) add('link', wordsIn(address).slice(0, MOST_WORDS))
    add('before', context(block - 1))
    add('after', context(block + 1))
    add('heading', context(headings[block]))
    if (kind === 'control') {
      // The words around a control bear on it according to what sort of control it is.
      const forSort = (around: string[]): string[] => around.map((word) => `${word} (${sorts[block]})`)
      add('near', forSort(near(block)))
      add('ancestor', forSort(inherited(element)))
      add('heading', forSort(context(headings[block])))
      add('page', forSort(pageWords))
      add('markup', forSort(markup(element)))
    }
    add('path', paths(element))
    for (const own of places) add('place', own[block])
    if (text && text.length <= LONGEST_TEXT) {
      const stated = (statements.size && statements.get(essenceOf(text))) || []
      add('stated', text.length > 3 && title.includes(text.toLowerCase()) ? [...stated, '<title>'] : stated)
    }
    if (style) add('style', styleWords(style))
  }
}

const valueAmong = (count: number): number => Math.min(1, Math.sqrt(3 / count))

/** Room for this many tokens a block is nearly always enough. */
const USUAL_TOKENS = 100

export function tokensOf(survey: Survey): Tokens {
  const read = wordReader(survey)
  const starts = new Int32Array(survey.facts.length + 1)
  let hashes = new Int32Array(USUAL_TOKENS * starts.length)
  let values = new Float32Array(hashes.length)
  let size = 0
  // Neighbouring blocks mostly have the same ancestors and heading, whose hashes are then copied.
  const latest = remembered((kind: Kind) => ({ start: fnv1a(kind), words: [] as string[], at: 0 }))
  const add = (kind: Kind, words: string[]): void => {
    if (size + words.length > hashes.length) {
      const [fewer, their] = [hashes, values]
      hashes = new Int32Array(2 * (size + words.length))
      values = new Float32Array(hashes.length)
      hashes.set(fewer)
      values.set(their)
    }
    const last = latest(kind)
    const value = valueAmong(words.length)
    for (let at = 0; at < words.length; at++) {
      hashes[size + at] = words === last.words ? hashes[last.at + at] : fnv1a(words[at], last.start) & HASH_MASK
      values[size + at] = value
    }
    last.words = words
    last.at = size
    size += words.length
  }
  for (let block = 0; block + 1 < starts.length; block++) {
    read(block, add)
    starts[block + 1] = size
  }
  return { starts, hashes: hashes.slice(0, size), values: values.slice(0, size) }
}

/** A describer of a block's tokens in plain words, in the order of `tokensOf`. */
export function tokenDescriber(survey: Survey): (block: number) => string[] {
  const read = wordReader(survey)
  return (block) => {
    const descriptions: string[] = []
    read(block, (kind, words) => descriptions.push(...words.map((word) => describeToken(kind, word))))
    return descriptions
  }
}
