import { attached } from '../remembered.ts'
import { type Category, LEFT_OUT, NONE } from './categories.ts'
import type { Scheme } from './scheme.ts'

const lettersOf = (text: string): string[] => text.match(/[\p{L}\p{N}]/gu) ?? [...text]

function* candidatesFor(title: string): Generator<string> {
  const [first, ...rest] = lettersOf(title)
  const initial = first.toUpperCase()
  yield initial
  const laterWords = title.split(/[\s_-]+/).slice(1)
  for (const letter of [...laterWords.flatMap((word) => lettersOf(word).slice(0, 1)), ...rest])
    yield initial + letter.toLowerCase()
  for (let number = 2; ; number++) yield initial + number
}

/** A letter or two for each category, and no two alike. Adding a category changes none of the earlier ones. */
export const shortMarks = attached(({ categories }: Scheme): Map<Category, string> => {
  const marks = new Map([
    [NONE, '–'],
    [LEFT_OUT, '×'],
  ])
  for (const { name, title } of categories) {
    const taken = new Set(marks.values())
    for (const mark of candidatesFor(title?.trim() || name)) {
      if (taken.has(mark)) continue
      marks.set(name, mark)
      break
    }
  }
  return marks
})
