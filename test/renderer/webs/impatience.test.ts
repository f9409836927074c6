import { expect, test } from 'vitest'
import { oneAtATime } from '../../../renderer/screens/one-at-a-time.ts'
import { inSteadyOrder } from '../../../renderer/screens/webs/steady-order.ts'

test('a second press joins the first, and a later one acts again, also after a failure', async () => {
  let calls = 0
  const press = oneAtATime(async () => (++calls === 1 ? Promise.reject(new Error('Down.')) : calls))
  expect(await Promise.allSettled([press(), press()])).toMatchObject([{ status: 'rejected' }, { status: 'rejected' }])
  expect(await Promise.all([press(), press()])).toEqual([2, 2])
})

test('headlines keep their places when interest changes, under those that are new', () => {
  const headlines = ['c', 'x', 'a', 'y'].map((url) => ({ url }))
  expect(inSteadyOrder(headlines, ['a', 'b', 'c']).map(({ url }) => url)).toEqual(['x', 'y', 'a', 'c'])
})
