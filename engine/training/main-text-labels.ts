import { wordsOf } from '../page/words.ts'
import type { Block } from '../segment/blocks.ts'

const RUN = 4

function countsOf(keys: string[]): Map<string, number> {
  const counts = new Map<string, number>()
  for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1)
  return counts
}

const runsOf = (words: string[]): string[] => words.slice(RUN - 1).map((_, at) => words.slice(at, at + RUN).join(' '))

/** For each key, the probability that this one of its places on the page is among those in the main text. */
function probabilitiesIn(keys: string[], wanted: string[]): number[] {
  const onPage = countsOf(keys)
  const inText = countsOf(wanted)
  return keys.map((key) => Math.min(1, (inText.get(key) ?? 0) / (onPage.get(key) ?? 1)))
}

/** The share of each block's words that belong to a main text which is known only as text. */
export function mainTextShares(blocks: Block[], mainText: string): Float32Array {
  const words = blocks.map(({ text }) => wordsOf(text))
  const runs = probabilitiesIn(runsOf(words.flat()), runsOf(wordsOf(mainText)))
  const lines = probabilitiesIn(
    words.map((own) => own.join(' ')),
    mainText.split('\n').map((line) => wordsOf(line).join(' ')),
  )
  let first = 0
  return Float32Array.from(words, ({ length }, block) => {
    let found = 0
    for (let word = first; word < first + length; word++)
      found += Math.max(0, ...runs.slice(Math.max(0, word - RUN + 1), word + 1))
    first += length
    // A heading may stand next to other words on the page than in the text, but it is a line of both.
    return length && (found > 0.9 * length ? found / length : Math.max(found / length, lines[block]))
  })
}
