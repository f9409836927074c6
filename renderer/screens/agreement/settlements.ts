import { type Category, LEFT_OUT, NONE } from '../../../engine/scheme/categories.ts'
import { LEFT_OUT_KEY, NONE_KEY } from '../../../engine/scheme/keys.ts'
import type { Scheme } from '../../../engine/scheme/scheme.ts'

/** All that a disagreement can be settled as. */
export function settlements({ categories, sparse }: Scheme): { category: Category; key: string }[] {
  return [
    ...categories.map(({ name, key }) => ({ category: name, key })),
    ...(sparse ? [{ category: NONE, key: NONE_KEY }] : []),
    { category: LEFT_OUT, key: LEFT_OUT_KEY },
  ]
}

/** The first is the one to show. */
export const reopenKeys = ({ sparse }: Scheme): string[] => (sparse ? ['Backspace'] : [NONE_KEY, 'Backspace'])
