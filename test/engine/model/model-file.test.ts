import { readFileSync } from 'node:fs'
import { isDeepStrictEqual } from 'node:util'
import fc from 'fast-check'
import { expect, it } from 'vitest'
import { UserError } from '../../../engine/errors.ts'
import { prepareRanking } from '../../../engine/methods/rank.ts'
import { DEFAULT_SETTINGS } from '../../../engine/methods/settings.ts'
import { formatModel, parseModel } from '../../../engine/model/model-file.ts'
import { parsePage } from '../../../engine/page/parse.ts'
import { segmentPage } from '../../../engine/segment/segment.ts'
import { shippedModelFile } from '../../../main/ranking/model-files.ts'
import { articleHtml } from '../../support/labelled-sites.ts'

const shipped = readFileSync(shippedModelFile, 'utf8')
const segmented = segmentPage(parsePage(articleHtml(0)))

function smallFile() {
  const forest = {
    depth: 1,
    features: [0, 0, 0, 0, 0],
    thresholds: [50, 50, 50, 50, 50],
    values: Array(15).fill(0).with(11, 20_000),
  }
  const graph = { terms: [0.1], slope: 1, bias: 0 }
  const leaf = { weights: [1, 0, 0, 0, 0] }
  const graphs = { content: graph, related: graph, navigation: graph, advertisement: graph, form: graph }
  const part = { forest, graphs, tree: { feature: 0, threshold: 1, low: leaf, high: leaf } }
  const training = {
    seed: 1,
    pages: 1,
    sites: [1],
    blocks: { content: 1, related: 0, navigation: 0, advertisement: 0, form: 0 },
  }
  const file = {
    format: 'pagewalk-model',
    version: 1,
    features: ['letters'],
    terms: ['Same look'],
    training,
    layout: part,
    plain: part,
    adaptations: [],
  }
  return JSON.parse(JSON.stringify(file))
}

const rank = (text, method = 'learned') =>
  prepareRanking(segmented, { method, model: parseModel(text, 'own.json'), settings: DEFAULT_SETTINGS }).rank()

it('ships a model under 5 MB that is written back whole', () => {
  expect(shipped.length).toBeLessThan(5e6)
  const written = formatModel(parseModel(shipped, 'model.json'))
  expect(isDeepStrictEqual(JSON.parse(written), JSON.parse(shipped))).toBe(true)
})

it('opens a file that knows fewer features and terms, by their names', () => {
  const file = { ...smallFile(), features: ['linked', 'letters'] }
  file.plain.forest.features.fill(1)
  const { categories } = rank(JSON.stringify(file))
  expect(segmented.blocks.filter(({ id, text }) => text.length > 50 !== (categories[id] === 'advertisement'))).toEqual(
    [],
  )
})

it.each([
  ['a newer version', (file) => ({ ...file, version: 3 }), /newer Pagewalk/],
  ['another kind of file', () => ({ name: 'pagewalk' }), /own.json is not a Pagewalk model/],
  ['an unknown feature', (file) => ({ ...file, features: ['smell'] }), /damaged: it uses a feature .*smell/],
  ['a missing part', (file) => ({ ...file, plain: undefined }), /damaged: at plain/],
])('refuses %s', (_, change, message) => {
  expect(() => parseModel(JSON.stringify(change(smallFile())), 'own.json')).toThrow(message)
})

it('either refuses a file with one value changed, or ranks by it with finite scores', () => {
  const text = JSON.stringify(smallFile())
  const places = [...text.matchAll(/(?<=[:,[])[\d.]+/g)]
  const values = fc.constantFrom('null', '-1', '0', '1e308', '-1e308', '0.5', '"a"', '[]', '{}', '1,1', '99999')
  fc.assert(
    fc.property(
      fc.constantFrom(...places),
      values,
      fc.constantFrom('learned', 'tree'),
      ({ index, 0: old }, value, method) => {
        try {
          const { scores } = rank(text.slice(0, index) + value + text.slice(index + old.length), method)
          return scores.flatMap(Object.values).every(Number.isFinite)
        } catch (error) {
          return error instanceof UserError
        }
      },
    ),
    { seed: 1, numRuns: 300 },
  )
})
