import { expect, test } from 'vitest'
import { typedNumber } from '../../renderer/ui/typed-number.ts'

test.each([
  ['0.05', 0.05],
  ['12,05', 12.05],
  ['0,125', 0.125],
  [' ,5 ', 0.5],
  ['−15', -15],
  ['１２．５', 12.5],
  ['1e-9', 1e-9],
])('“%s” is %d', (text, value) => expect(typedNumber(text)).toBe(value))

test.each([
  ['', {}, 'Type a number'],
  ['0x10', {}, 'Type a number'],
  ['1e999', {}, 'Type a number'],
  ['1.000,5', {}, 'Type a number'],
  ['5,000', {}, 'Type 5000 or 5.'],
  ['5.000', { whole: true }, 'whole number'],
  ['5000', { max: 1000 }, 'The most is 1000'],
  ['-1', { min: 0 }, 'The least is 0'],
])('“%s” is refused, not changed', (text, range, why) => expect(() => typedNumber(text, range)).toThrow(why))
