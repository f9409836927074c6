import { expect, it } from 'vitest'
import { describeToken } from '../../../engine/features/token-kinds.ts'

it.each([
  ['word', '0000000000000', 'Has a number of 13 digits'],
  ['before', '“isbn-00:”', 'Comes after the text “isbn-00:”'],
  ['after', 'like Aa Aa', 'Comes before a text shaped like “Aa Aa”'],
  ['shape', 'img undefined', 'Is <img>'],
  ['near', 'confirm (input password)', 'Stands near the word “confirm”, being <input type=password>'],
  ['place', 'by look 2 of 3', 'Its place among its like by look: 2 of 3'],
] as const)('says the %s %s in plain words', (kind, token, description) => {
  expect(describeToken(kind, token)).toBe(description)
})
