import { expect, it } from 'vitest'
import { PAPER_SCHEME } from '../../engine/scheme/paper-scheme.ts'
import { describeVerdicts } from '../../renderer/screens/label/wording.ts'
import { describeMistakes, wrongWeight } from '../../renderer/screens/model/wording.ts'
import { inSentence, proportion, readableAddress } from '../../renderer/ui/format.ts'

it.each([
  ['https://shop.example/K%C3%A4se?q=%E6%B8%AF', 'shop.example/Käse?q=港'],
  ['http://shop.example/a%2Fb%20c', 'shop.example/a%2Fb%20c'],
  ['https://shop.example/K%E4se%', 'shop.example/K%E4se%'],
  ['https://shop.example/%E2%80%AEfdp.exe', 'shop.example/%E2%80%AEfdp.exe'],
])('shows %s as %s', (url, shown) => {
  expect(readableAddress(url)).toBe(shown)
})

it('ties the number of wrong blocks to their weight in the matrix', () => {
  const board = {
    order: ['a', 'b'],
    confusion: [
      [90, 11.2],
      [3, 50],
    ],
  }
  expect(describeMistakes(43, wrongWeight(board))).toBe('43 wrong blocks, which count as 14 above.')
  expect(describeMistakes(40, wrongWeight(board, { gold: 'a', said: 'b' }))).toContain('count as 11 ')
  expect(describeMistakes(3, wrongWeight(board, { gold: 'b', said: 'a' }))).toBe('3 wrong blocks.')
})

it('names the category of a selection that has only one', () => {
  const predicted = (category) => ({ kind: 'prediction', category })
  const given = { kind: 'label', category: 'form', label: { origin: 'given' } }
  const about = (...verdicts) => describeVerdicts(PAPER_SCHEME, verdicts)
  expect(about(predicted('related'))).toBe('Prediction: Related links')
  expect(about(predicted('related'), predicted('form'))).toBe('Prediction')
  expect(about(given, predicted('content'))).toBe('1 of 2 labelled')
})

it('says 0% and 100% only of none and all', () => {
  expect([0, 1 / 908, 0.5, 906 / 908, 0.99999, 1].map(proportion)).toEqual([
    '0%',
    'under 1%',
    '50%',
    '99.7%',
    '99.9%',
    '100%',
  ])
})

it('keeps the name of a category apart from the sentence around it', () => {
  expect(['Form', 'ISBN', 'Related links'].map(inSentence)).toEqual(['form', 'ISBN', '“related links”'])
})
