import { groupBy } from '../group-by.ts'

const UNSPACED = '\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Thai}'
const WORD = new RegExp(`[${UNSPACED}]|(?:(?![${UNSPACED}])[\\p{L}\\p{N}\\p{M}])+`, 'gu')
const PLAIN_WORD = /[a-z0-9]+/g
const BEYOND_PLAIN = /[^\0-\xa9\u2000-\u206f]/

/** Lower-case words. In scripts that are written without spaces, each character counts as one. */
export function wordsOf(text: string): string[] {
  // Unicode classes are several times slower, and most text has no need of them.
  return text.toLowerCase().match(BEYOND_PLAIN.test(text) ? WORD : PLAIN_WORD) ?? []
}

/** The words of a class name or id, which may be in camel case or end in a number. */
export function wordsOfName(name: string): string[] {
  return wordsOf(name.replace(/([a-z])(?=[A-Z0-9])/g, '$1 '))
}

/** A test of whether a run of words holds any of the listed words or phrases, whole. */
export function phraseFinder(list: string[]): (words: string[]) => boolean {
  const byFirstWord = groupBy(list.map(wordsOf), ([first]) => first)
  return (words) =>
    words.some((first, at) =>
      byFirstWord.get(first)?.some((phrase) => phrase.every((word, k) => words[at + k] === word)),
    )
}
