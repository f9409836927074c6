import { count } from '../wording.ts'

/** A token holds every digit as 0. */
const word = (own: string): string =>
  /^0+$/.test(own) ? `a number of ${count(own.length, 'digit')}` : `the word “${own}”`

/** A tag stands for a leaf without text, and an ellipsis for a text too long to be one token. */
const text = (own: string): string => (own === '…' ? 'a long text' : /^<\S+>$/.test(own) ? own : `the text “${own}”`)

function shape(own: string): string {
  if (/^length \d+$/.test(own))
    return `a text of about ${count(Math.round(2 ** (Number(own.slice(7)) / 2)) - 1, 'character')}`
  const [, tag, type] = own.match(/^([a-z][a-z\d-]{2,}) (\S*)$/) ?? []
  if (tag) return type === 'undefined' ? `<${tag}>` : `<${tag} type=${type}>`
  return `a text shaped like “${own}”`
}

const markup = (own: string): string => (/^<|=/.test(own) ? own : `“${own}”`)

function neighbour(own: string): string {
  if (own.startsWith('“')) return text(own.slice(1, -1))
  return own.startsWith('like ') ? shape(own.slice(5)) : word(own)
}

function near(own: string): string {
  const [, side, sort] = own.match(/^(after|before) (.+)$/) ?? []
  return side ? `somewhere ${side} ${shape(sort)}` : `near ${word(own)}`
}

/** Models depend on the keys, which are hashed with the words. The descriptions are for people. */
const KINDS = {
  word: (own) => `Has ${word(own)}`,
  text: (own) => `Is ${text(own)}`,
  shape: (own) => `Is ${shape(own)}`,
  phrase: (own) =>
    `Is in a phrase ${own.startsWith('the shape ') ? `shaped like “${own.slice(10)}”` : `with “${own}”`}`,
  markup: (own) => `Its markup has ${markup(own)}`,
  piece: (own) => `Its name has “${own}”`,
  parent: (own) => `Its parent’s markup has ${markup(own)}`,
  ancestor: (own) => `Lies in ${own.startsWith('<') ? own : `something named “${own}”`}`,
  link: (own) => `Its address has “${own}”`,
  before: (own) => `Comes after ${neighbour(own)}`,
  after: (own) => `Comes before ${neighbour(own)}`,
  heading: (own) => `Its heading has ${neighbour(own)}`,
  near: (own) => `Stands ${near(own)}`,
  page: (own) => `The page’s title or address has “${own}”`,
  path: (own) => `Lies at ${own}`,
  place: (own) => `Its place among its like ${own.replace(/ (?=\d)/, ': ')}`,
  stated: (own) => `Its text is the page’s ${markup(own)}`,
  style: (own) => `Is drawn ${own.replace(/^at (\d+)$/, (_, step) => `at about ${Math.round(2 ** (step / 4))} px`)}`,
} satisfies Record<string, (own: string) => string>

export type Kind = keyof typeof KINDS

/** The words around a control end in its sort, which is said apart. */
export function describeToken(kind: Kind, token: string): string {
  const [, own = token, sort] = token.match(/^(.+) \(([a-z]+ \S*)\)$/) ?? []
  return KINDS[kind](own) + (sort ? `, being ${shape(sort)}` : '')
}
