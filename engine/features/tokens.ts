import { fnv1a } from '../hash.ts'
import type { PageNode } from '../page/page.ts'
import { wordsOf, wordsOfName } from '../page/words.ts'
import { remembered } from '../remembered.ts'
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
  return places.map((place, block) => {
    const count = counts.get(keys[block]) ?? 1
    const rough = (number: number): number => (number < 5 ? number : 2 ** Math.floor(Math.log2(number)) + 1)
    return [`${name} ${rough(place)}`, `${name} ${rough(place)} of ${rough(count)}`]
  })
}

/** A number is known by its digits, without cents of zero, so that “1.299,00 €” is “1299”. */
function essenceOf(text: string): string {
  const digits = text.replace(/[.,]0+(?!\d)/, '').replace(/\D/g, '')
  return 2 * digits.length + 4 >= text.length && digits ? digits : text.trim().toLowerCase()
}

/** The names under which the page's own metadata states each text. */
function statementsOf(nodes: PageNode[]): Map<string, string[]> {
  const names = new Map<string, string[]>()
  for (const { attrs } of nodes) {
    const name = attrs.itemprop ?? attrs.property ?? attrs.name
    const value = attrs.content ?? (attrs.type === 'hidden' ? attrs.value : undefined)
    if (!name || !value || value.length > LONGEST_TEXT) continue
    const known = names.get(essenceOf(value)) ?? []
    if (known.length < MOST_WORDS) names.set(essenceOf(value), [...known, ...nameWords(name).slice(-2)])
  }
  return names
}

/** Tells `add` the words of each kind for a block. Lists that come again are the same object. */
function wordReader(survey: Survey): (block: number, add: (kind: Kind, words: string[]) => void) => void {
  const { segmented, facts, looks, headings, forms } = survey
  const { page, blocks } = segmented
  const { nodes } = page
  const wordsIn = remembered(nameWords)
  const markup = remembered((node: number) => markupWords(nodes[node], wordsIn))
  const inherited: (node: number) => string[] = remembered((node) => {
    if (node < 0 || nodes[node].tag === 'body') return []
    const { tag, attrs, parent } = nodes[node]
    const own = [`<${tag}>`, ...wordsIn(attrs.class ?? ''), ...wordsIn(attrs.id ?? '')]
    if (tag === 'form') own.push(...wordsIn(attrs.action?.slice(-SHORT_TEXT) ?? ''))
    return [...new Set([...own, ...inherited(parent)])].slice(0, MOST_ANCESTOR_WORDS)
  })
  const words = blocks.map(({ text }) => wordsOf(plainDigits(text.slice(0, LONGEST_TEXT))).slice(0, MOST_WORDS))
  const wholes = blocks.map(({ text, leaves }) =>
    !text ? `<${nodes[leaves[0]].tag}>` : text.length > SHORT_TEXT ? '…' : plainDigits(text).toLowerCase(),
  )
  const shapes = blocks.map(({ text }) => shapeOfText(text))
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
  const context = remembered((block: number) =>
    blocks[block] ? [`“${wholes[block]}”`, `like ${sorts[block]}`, ...words[block].slice(0, 6)] : [],
  )
  /** A sign, a number and its unit may each be a block. Together they read as they would in one. */
  const phraseWords = remembered((text: string) => {
    const shape = shapeOfText(text).replaceAll(' ', '')
    const pairs = Array.from({ length: shape.length - 1 }, (_, at) => shape.slice(at, at + 2))
    return [...new Set([`the shape ${shape}`, ...pairs, ...wordsOf(plainDigits(text)).slice(0, 4)])]
  })
  const phraseOf = (block: number): string => {
    const { firstBlock, endBlock } = segmented.regions[blocks[block].region]
    const parts = endBlock - firstBlock > PHRASE_BLOCKS ? [] : blocks.slice(firstBlock, endBlock)
    const joined = parts.map(({ text }) => text).join('')
    return joined && joined.length <= PHRASE_CHARACTERS ? joined : blocks[block].text
  }
  const statements = statementsOf(nodes)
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
  const paths = remembered((node: number): string[] => {
    const steps: PageNode[] = []
    for (let at = node; at > 0 && steps.length < 4; at = nodes[at].parent) steps.unshift(nodes[at])
    const near = steps.slice(-2)
    return [
      steps.map(shapeOf).join('/'),
      near.map(shapeOf).join('/'),
      steps.map(({ tag, step }) => `${tag}[${step}]`).join('/'),
      near.map((own) => `${shapeOf(own)}[${own.step}]`).join('/'),
    ]
  })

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
      const stated = statements.get(essenceOf(text)) ?? []
      add('stated', text.length > 3 && title.includes(text.toLowerCase()) ? [...stated, '<title>'] : stated)
    }
    if (style) add('style', [`at ${Math.round(4 * Math.log2(style.fontSize || 1))}`, `at weight ${style.fontWeight}`])
  }
}

const hashOf = (kind: Kind, word: string): number => fnv1a(word, fnv1a(kind)) & HASH_MASK

const valueAmong = (count: number): number => Math.min(1, Math.sqrt(3 / count))

export function tokensOf(survey: Survey): Tokens {
  const read = wordReader(survey)
  const starts = new Int32Array(survey.facts.length + 1)
  const hashes: number[] = []
  const values: number[] = []
  const add = (kind: Kind, words: string[]): void => {
    const value = valueAmong(words.length)
    for (const word of words) {
      hashes.push(hashOf(kind, word))
      values.push(value)
    }
  }
  for (let block = 0; block + 1 < starts.length; block++) {
    read(block, add)
    starts[block + 1] = hashes.length
  }
  return { starts, hashes: Int32Array.from(hashes), values: Float32Array.from(values) }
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
