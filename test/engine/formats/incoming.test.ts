import { expect, it } from 'vitest'
import { timeSchema } from '../../../engine/formats/incoming.ts'

it.each([
  '2024-05-01T10:00:00Z',
  '2024-05-01T10:00:00.000000+00:00',
  '2024-05-01T15:30:00+05:30',
  '2024-05-01 10:00',
  '2024-05-01T10:00:00',
])('reads %s as ten o’clock in UTC', (text) => expect(timeSchema.parse(text)).toBe('2024-05-01T10:00:00.000Z'))

it('says what a time looks like', () => {
  expect(timeSchema.safeParse('yesterday').error.issues[0].message).toMatch(/such as 2024/)
})
