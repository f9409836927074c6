import { describe, expect, it } from 'vitest'
import { TABLE_FORMATS } from '../../../engine/formats/report-table.ts'

const table = {
  caption: '75% accepted',
  columns: ['Category', 'Support', 'F1'],
  rows: [
    ['=1+1', 12, 0.5],
    ['[a]|b_c\n<i>\\input{x}&', 3, 1],
  ],
}

describe('a table of results', () => {
  it('starts no formula in CSV', () => {
    expect(TABLE_FORMATS.csv.write(table)).toContain("Category,Support,F1\r\n'=1+1,12,0.5\r\n")
  })

  it('keeps text as text in Markdown', () => {
    expect(TABLE_FORMATS.md.write(table).split('\n').slice(1, 4)).toEqual([
      '| --- | ---: | ---: |',
      '| =1+1 | 12 | 0.500 |',
      String.raw`| \[a\]\|b\_c \<i\>\\input{x}\& | 3 | 1.000 |`,
    ])
  })

  it('keeps text as text in LaTeX', () => {
    const latex = TABLE_FORMATS.tex.write(table)
    expect(latex).toContain(String.raw`\caption{75\% accepted}`)
    expect(latex).toContain(
      String.raw`{[}a{]}\textbar{}b\_c \textless{}i\textgreater{}\textbackslash{}input\{x\}\& & 3 & 1.000 \\`,
    )
  })
})
