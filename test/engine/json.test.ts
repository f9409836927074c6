import { expect, it } from 'vitest'
import { parseJson } from '../../engine/json.ts'

const around = (third) => `{\n"secret": "// it's \\" NaN, ]", "n": [1e-5, true, null],\n${third}\n}`

it.each([
  ['', 'it is empty'],
  ['{"secret": [1,', 'it is cut short'],
  ['{"secret": "half', 'it is cut short'],
  ['{"secret": [1,]}', 'it has a comma after the last item'],
  ['```json\n{}\n```', 'its line 1 has the ```'],
  [around('"a": 1,'), 'its line 3 has a comma after the last item'],
  [around('// Why\n"a": 1'), 'its line 3 has a comment'],
  [around('"a": NaN'), 'its line 3 has NaN or Infinity'],
  [around('"a": -Infinity'), 'its line 3 has NaN or Infinity'],
  [around('"a": True'), 'its line 3 has a word without quotes'],
  [around('a: 1'), 'its line 3 has a word without quotes'],
  [around("'a': 1"), 'its line 3 has single or curly quotes'],
  [around('“a”: 1'), 'its line 3 has single or curly quotes'],
  [around('"a":\u00a01'), 'its line 3 has a no-break'],
  [around('"a": 1 "b": 2,\n// Why'), 'its line 3 has a missing or stray comma'],
  [around('"a": "C:\\pages"'), 'its line 3 has a missing or stray comma, quote, bracket or backslash'],
])('names the fault of %j, and quotes none of it', (text, fault) => {
  expect(() => parseJson(text)).toThrow(`It is not valid JSON: ${fault}`)
  expect(() => parseJson(text)).not.toThrow(/secret/)
})
