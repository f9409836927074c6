import { parse } from 'csv-parse/sync'
import fc from 'fast-check'
import { expect, it } from 'vitest'
import { arffLines } from '../../../engine/formats/arff.ts'
import { csvLines } from '../../../engine/formats/csv.ts'
import { SPLITS, splitSites } from '../../../engine/formats/splits.ts'

const RUNS = { seed: 1, numRuns: 300 }
const awkward = fc.string({ unit: fc.constantFrom(...'=+-@＝,;"\t\r\n a1') })

it('lets no text become a formula, whichever separator a spreadsheet expects', () => {
  fc.assert(
    fc.property(awkward, (text) => {
      const line = csvLines([['x', text, -1.5]])
      const [[, cell, number]] = parse(line, { record_delimiter: '\r\n' })
      expect([cell.replaceAll("'", ''), number]).toEqual([text, '-1.5'])
      for (const piece of cell.split(/[;\t\r\n]/)) expect(piece).not.toMatch(/^\s*[=+\-@＝]/)
    }),
    RUNS,
  )
})

it('quotes ARFF strings and marks missing values', () => {
  const columns = ['text', 'text', 'number', 'category'].map((type) => ({ name: type, type }))
  expect(arffLines(columns, [["It's 5%\n\\", '?', null, 'form']])).toBe("'It\\'s 5\\%\\n\\\\','?',?,form\n")
})

it('puts every site in one split, and leaves none empty once there are three sites', () => {
  fc.assert(
    fc.property(fc.array(fc.integer({ min: 1, max: 500 }), { minLength: 1 }), (sizes) => {
      const splits = splitSites(new Map(sizes.map((pages, site) => [`${site}`, pages])))
      expect(splits.size).toBe(sizes.length)
      expect(new Set(splits.values()).size).toBe(Math.min(sizes.length, SPLITS.length))
      expect([...splits.values()]).toContain('train')
    }),
    RUNS,
  )
  const even = [...splitSites(new Map(Array.from({ length: 50 }, (_, site) => [`${site}`, 3]))).values()]
  expect(SPLITS.map((split) => even.filter((given) => given === split).length)).toEqual([40, 5, 5])
})
