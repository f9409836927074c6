import { wordsOf } from '../../page/words.ts'
import type { PageTemplate } from '../create.ts'
import { elementsOf, type Hpt } from '../hpt.ts'
import { addressParts, foldersOf } from '../relocate/likeness.ts'
import { HASHED_ADDRESS, HASHED_TEXT, HASHED_WORD, Hashes } from './hashes.ts'
import { type Rewriting, rewriteStrings } from './strings.ts'

/** A stand-in is no longer than this, whatever length a file claims. */
const MAX_STAND_IN = 5000

/** Turns a hash back into the string of today's page that has it, or else into a stand-in of the same size and form. */
function revealing(hashes: Hashes, today: Hpt, names: string[]): Rewriting {
  const [texts, titles, addresses, words, parts, classes] = Array.from({ length: 6 }, () => new Map<string, string>())
  const learn: Rewriting = {
    text(text) {
      texts.set(hashes.ofText(text), text)
      titles.set(hashes.ofTitle(text), text)
      for (const word of wordsOf(text)) words.set(hashes.word(word), word)
      return text
    },
    address(address) {
      addresses.set(hashes.ofAddress(address), address)
      for (const part of [...foldersOf(address), ...addressParts(address).query]) parts.set(hashes.word(part), part)
      return address
    },
    word: (word) => word,
    className(name) {
      classes.set(hashes.word(name), name)
      return name
    },
  }
  names.forEach(learn.text)
  for (const element of elementsOf(today.root)) rewriteStrings(element, learn)

  return {
    text(text) {
      const [, whole, key, length] = HASHED_TEXT.exec(text) ?? []
      if (!whole) return text
      // The space keeps "12 comments" from passing for the very text that "3 comments" was.
      const variant = titles.has(key) && `${titles.get(key)} `
      return texts.get(whole) ?? (variant || ''.padEnd(Math.min(Number(length), MAX_STAND_IN), key ?? whole))
    },
    address(address) {
      const [, whole] = HASHED_ADDRESS.exec(address) ?? []
      if (!whole) return address
      return addresses.get(whole) ?? `x${address.slice(1).replace(/~[a-z]{3}/g, (part) => parts.get(part) ?? part)}`
    },
    word: (word) => (HASHED_WORD.test(word) && words.get(word)) || word,
    className: (name) => classes.get(name) ?? name,
  }
}

/**
 * A hashed template made fit to be matched with today's page. Matching only ever asks what the two have in common,
 * and that the page itself can tell. The result is for matching alone: it must not be stored.
 */
export function revealed(hpt: Hpt, today: PageTemplate): Hpt {
  if (hpt.salt === undefined) return hpt
  const copy = structuredClone(hpt)
  const elements = elementsOf(copy.root)
  const names = elements.flatMap(({ name }) => name ?? [])
  const to = revealing(new Hashes(hpt.salt), today.hpt, names)
  for (const element of elements) rewriteStrings(element, to)
  return copy
}

/** After an update from `revealed(old)`: what today's page lacks is hashed as before, and only that needs the salt. */
export function restoreHashes(made: PageTemplate, old: Hpt): void {
  if (old.salt === undefined) return
  const originals = new Map(elementsOf(old.root).map((element) => [element.id, element]))
  const unseen = elementsOf(made.hpt.root).filter((element) => !made.nodes.has(element))
  for (const element of unseen) {
    const original = originals.get(element.id)
    Object.assign(element, structuredClone(original?.kind === 'region' ? { html: original.html } : original))
  }
  if (!unseen.length) delete made.hpt.salt
}

/** A text, address or word of a template as people should see it. */
export function shown(text: string): string {
  return [HASHED_TEXT, HASHED_ADDRESS, HASHED_WORD].some((form) => form.test(text)) ? '(hashed)' : text
}
