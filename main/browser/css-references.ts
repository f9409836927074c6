/// <reference path="./css-tree.d.ts" />
import { tokenTypes as Token, tokenize } from 'css-tree/tokenizer'
import { ident, string, url } from 'css-tree/utils'

/** An address in style rules. `start` and `end` take in its `url()` or quotes, and any `@import` before it. */
interface Reference {
  start: number
  end: number
  address: string
  isImport: boolean
}

/** An at-rule or a function, by its name in lower case. */
interface Opening {
  name: string
  start: number
  /** The string within a function. */
  address?: string
}

function addressIn(token: string, isBare: boolean): string {
  // Decoding goes letter by letter, which is slow for a `data:` address of megabytes.
  if (token.includes('\\') || !/["')]/.test(token.slice(-1))) return (isBare ? url : string).decode(token).trim()
  return token.slice(isBare ? 'url('.length : 1, -1).trim()
}

export function referencesIn(css: string): Reference[] {
  const references: Reference[] = []
  const functions: Opening[] = []
  let rule: Opening | undefined
  const nameIn = (start: number, end: number): string => ident.decode(css.slice(start, end)).toLowerCase()
  const add = (start: number, end: number, address: string): void => {
    if (rule?.name === 'import') references.push({ start: rule.start, end, address, isImport: true })
    else if (rule?.name !== 'namespace') references.push({ start, end, address, isImport: false })
    rule = undefined
  }
  tokenize(css, (type, start, end) => {
    const within = functions.at(-1)
    if (type === Token.AtKeyword) rule = { name: nameIn(start + 1, end), start }
    else if (type === Token.Semicolon || type === Token.LeftCurlyBracket) rule = undefined
    else if (type === Token.Function || type === Token.LeftParenthesis)
      functions.push({ name: nameIn(start, end - 1), start })
    else if (type === Token.Url) add(start, end, addressIn(css.slice(start, end), true))
    else if (type === Token.RightParenthesis) {
      functions.pop()
      if (within?.address !== undefined) add(within.start, end, within.address)
    } else if (type === Token.String) {
      const address = (): string => addressIn(css.slice(start, end), false)
      if (within?.name === 'url') within.address = address()
      else if (within ? within.name.endsWith('image-set') : rule?.name === 'import') add(start, end, address())
    }
  })
  return references
}
