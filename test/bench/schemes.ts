// Usage: npx tsx test/bench/schemes.ts [DATA]
// For each study with categories of its own: the learning curve with the walk on and off, and the time to train.
import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { mean } from 'd3'
import { learnedAnswers, scoredPageOf } from '../../engine/evaluation/evaluate.ts'
import { talliesOf } from '../../engine/evaluation/scoreboard.ts'
import { macroF1 } from '../../engine/evaluation/tally.ts'
import { DEFAULT_SETTINGS as settings } from '../../engine/methods/settings.ts'
import { seededRandom, shuffled } from '../../engine/random.ts'
import { examplePageOf } from '../../engine/training/example-page.ts'
import { trainModel } from '../../engine/training/train.ts'
import { runLearning } from '../../main/cli/learning.ts'
import { openLabelledPages } from '../../main/training/labelled-pages.ts'

const CURVE = [1, 3, 10, 30]
const DRAWS = 5
const TIMED_PAGES = 50

process.env.PAGEWALK_LOOPBACK_ONLY = '1'
const root = join(process.argv[2] ?? '../shared/data', 'schemes')
const quiet = () => {}

for (const study of readdirSync(root)) {
  const { scheme, train, test } = await runLearning(async (capture, report) => {
    const [train, test] = await Promise.all(
      ['train', 'test'].map((part) => openLabelledPages({ folders: [join(root, study, part)] }, capture)),
    )
    const { scheme } = train
    return {
      scheme,
      train: await train.read((page) => page, report),
      test: await test.read((page) => scoredPageOf(page, { scheme, settings }), report),
    }
  })
  const start = performance.now()
  const timed = train.slice(0, TIMED_PAGES).map((page) => examplePageOf(page, scheme, settings))
  trainModel(timed, { scheme, seed: 1 }, quiet)
  console.log(`\n${study}: ${((performance.now() - start) / 1000).toFixed(1)} s to train on ${timed.length} pages`)

  const pages = train.map((page) => examplePageOf(page, scheme, settings))
  for (const size of CURVE.filter((each) => each <= pages.length)) {
    const scores = Array.from({ length: DRAWS }, (_, draw) => {
      const conditions = { scheme, settings, seed: draw + 1 }
      const model = trainModel(shuffled(pages, seededRandom(draw + 1)).slice(0, size), conditions, quiet)
      const trials = test.map((page) => ({ page, model }))
      return [true, false].map((walk) =>
        macroF1(talliesOf(learnedAnswers(trials, conditions, { walk }), conditions)[0]),
      )
    })
    const [on, off] = [0, 1].map((column) => mean(scores, (own) => own[column])?.toFixed(3))
    console.log(`  ${size} pages: macro F1 by leaves ${on} with the walk, ${off} without`)
  }
}
