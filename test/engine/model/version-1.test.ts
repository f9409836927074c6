import { readFileSync } from 'node:fs'
import { gunzipSync } from 'node:zlib'
import { expect, it } from 'vitest'
import { extractPage } from '../../../engine/extract/extract.ts'
import { classifyPage } from '../../../engine/methods/classify.ts'
import { DEFAULT_SETTINGS as settings } from '../../../engine/methods/settings.ts'
import { formatModel, parseModel } from '../../../engine/model/model-file.ts'
import { parsePage } from '../../../engine/page/parse.ts'

// Pagewalk 0.1.0 trained the model, from scratch and then once more, and gave the answers.
// The counts of words are those of the present way to choose the main text from its scores.
// The answers also guard the features: one that changes its meaning changes every saved model, and needs a new name.
const stored = parseModel(gunzipSync(readFileSync('test/fixtures/model-1/model.json.gz')).toString(), 'model.json')
const answers = JSON.parse(readFileSync('test/fixtures/model-1/answers.json', 'utf8'))

it.each(Object.keys(answers))('a model of version 1 gives its old answers on %s, also once saved again', (name) => {
  const page = parsePage(readFileSync(`datasets/samples/${name}.html`, 'utf8'))
  for (const model of [stored, parseModel(formatModel(stored), 'model.json')]) {
    const [learned, tree] = ['learned', 'tree'].map((method) =>
      classifyPage(page, { method, model, settings }).blocks.map(
        ({ category, scores }) => `${category} ${scores[category].toFixed(4)}`,
      ),
    )
    const words = extractPage(page, { method: 'learned', model, settings }).text.split(/\s+/).length
    expect({ learned, tree, words }).toEqual(answers[name])
  }
})
