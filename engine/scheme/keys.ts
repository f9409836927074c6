/** Keys that label in every scheme. */
export const NONE_KEY = '0'
export const LEFT_OUT_KEY = 'z'

const shifted = (letters: string): string[] => [...letters].map((letter) => `shift+${letter}`)

/** All that a category may have, the handiest first. No screen that labels may use one for a command of its own. */
export const CATEGORY_KEYS: readonly string[] = [...'123456789', ...shifted('abcdefgijklmopqrstuvxyz')]

/** A key as people write it. Plain letters run commands, so `a`, `A` and `Shift + A` are all `shift+a`. */
export const spelledKey = (key: string): string =>
  key
    .toLowerCase()
    .replaceAll(' ', '')
    .replace(/^[a-z]$/, 'shift+$&')
