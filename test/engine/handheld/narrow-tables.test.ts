import { expect, test } from 'vitest'
import { element } from '../../../engine/clean-html/tree.ts'
import { narrowTables } from '../../../engine/handheld/narrow-tables.ts'

function isStacked(...cells) {
  const table = element('table', [
    element(
      'tr',
      cells.map((cell) => element('td', [cell].flat())),
    ),
  ])
  return narrowTables([table], 14)[0] !== table
}

test('a table is stacked if the longest words of its columns do not fit side by side', () => {
  expect(isStacked('Northumberland', 'Departures', '12')).toBe(true)
  expect(isStacked('1,234,567,890', '1,234,567,890', '1,234,567,890')).toBe(true)
  expect(isStacked('Northumberland', '12')).toBe(false)
})

test('lines, hyphens and scripts without spaces part words', () => {
  expect(isStacked([element('p', ['Harbour']), element('p', ['Harbour']), element('p', ['Harbour'])], 'Quay')).toBe(
    false,
  )
  expect(isStacked('north-north-west-by-north', 'Quay')).toBe(false)
  expect(isStacked('渡船每天早上六点从北码头出发开往南岸', 'Quay')).toBe(false)
})
