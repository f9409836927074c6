// Usage: npx tsx test/bench/blocks.ts FOLD_MODELS [DATA]
// Measures the pages of modern, each by the model that was trained without its fold.
import { join } from 'node:path'
import { median, quantile, range, sum } from 'd3'
import { doubtsOf } from '../../engine/assist/doubt.ts'
import { doubtfulParts } from '../../engine/assist/doubtful-parts.ts'
import { macroF1, sumTallies, tallyOf } from '../../engine/evaluation/tally.ts'
import { prepareRanking } from '../../engine/methods/rank.ts'
import { DEFAULT_SETTINGS } from '../../engine/methods/settings.ts'
import { NO_TOKENS } from '../../engine/model/token-weights.ts'
import { CATEGORIES } from '../../engine/scheme/paper-scheme.ts'
import { segmentPage } from '../../engine/segment/segment.ts'
import { blockGold } from '../../engine/training/example.ts'
import { NO_TREES } from '../../engine/trees/forest.ts'
import { runLearning } from '../../main/cli/learning.ts'
import { readModel } from '../../main/ranking/model-files.ts'
import { openLabelledPages } from '../../main/training/labelled-pages.ts'
import { simulateCorrections } from './corrections.ts'

const STOPS = 15
const WALK_OFF = { ...DEFAULT_SETTINGS, learned: { damping: 0, terms: {} } }

process.env.PAGEWALK_LOOPBACK_ONLY = '1'
const [foldModels, data = '../shared/data'] = process.argv.slice(2)
const models = await Promise.all(range(5).map((fold) => readModel(join(foldModels, `${fold}.json`))))
const pages = await runLearning(async (capture, report) => {
  const { read } = await openLabelledPages({ folders: [join(data, 'modern')] }, capture)
  return read(({ page, gold, fold }) => {
    const segmented = segmentPage(page)
    return { segmented, gold: blockGold(segmented, gold), model: models[fold] }
  }, report)
})

const prepare = ({ segmented, model }, settings = DEFAULT_SETTINGS) =>
  prepareRanking(segmented, { method: 'learned', model, settings })
const percent = (part, whole) => `${((100 * part) / whole).toFixed(1)}%`

function measureParts() {
  const parts = {
    'rules alone': [{ tokens: NO_TOKENS, forest: NO_TREES, graphs: undefined }, WALK_OFF],
    'rules and tokens': [{ forest: NO_TREES, graphs: undefined }, WALK_OFF],
    'with the trees': [{}, WALK_OFF],
    'with the walk': [{}, DEFAULT_SETTINGS],
  }
  for (const [name, [without, settings]] of Object.entries(parts)) {
    const tallies = pages.map(({ segmented, gold, model: { stages } }) => {
      const model = { stages: [{ ...stages[0], layout: { ...stages[0].layout, ...without } }] }
      return tallyOf(CATEGORIES, gold, prepare({ segmented, model }, settings).rank().categories)
    })
    console.log(`Macro F1, ${name}: ${macroF1(sumTallies(CATEGORIES, tallies)).toFixed(3)}`)
  }
}

function measureCorrections() {
  const times = []
  for (const unit of ['block', 'region'])
    for (const settings of [DEFAULT_SETTINGS, WALK_OFF]) {
      const counts = pages.map((page) => {
        const prepared = prepare(page, settings)
        const choices = unit === 'block' ? { ...page.segmented, regions: [] } : page.segmented
        return simulateCorrections(choices, page.gold, (seeds) => {
          const start = performance.now()
          const { categories } = prepared.rank(seeds)
          if (seeds.size && settings !== WALK_OFF) times.push(performance.now() - start)
          return categories
        })
      })
      const [corrections, changed, spoiled] = ['corrections', 'changed', 'spoiled'].map((key) =>
        sum(counts, (own) => own[key]),
      )
      const spread = changed ? `; ${spoiled} of ${changed} changed blocks spoiled (${percent(spoiled, changed)})` : ''
      console.log(
        `A ${unit} at a time, walk ${settings === WALK_OFF ? 'off' : 'on'}: ${corrections} corrections${spread}`,
      )
    }
  console.log(
    `Ranking again: median ${median(times).toFixed(1)} ms, 95th percentile ${quantile(times, 0.95).toFixed(1)} ms`,
  )
}

function measureDoubt() {
  const bins = range(10).map(() => ({ weight: 0, excess: 0 }))
  const counts = { blocks: 0, errors: 0, reached: 0, shown: 0, marked: 0, markedErrors: 0 }
  for (const page of pages) {
    const ranking = prepare(page).rank()
    const { categories, scores } = ranking
    const right = new Set(
      page.gold.flatMap(({ block, accepted }) => (accepted.includes(categories[block]) ? block : [])),
    )
    const wrong = new Set(page.gold.flatMap(({ block }) => (block < 0 || right.has(block) ? [] : block)))
    const parts = doubtfulParts(doubtsOf(ranking).map((doubt, block) => ({ doubt, scores: scores[block] })))
    const [shown, marked] = [parts.slice(0, STOPS), parts].map((own) => own.flatMap(({ blocks }) => blocks))
    counts.blocks += categories.length
    counts.errors += wrong.size
    counts.shown += shown.length
    counts.marked += marked.length
    counts.reached += shown.filter((block) => wrong.has(block)).length
    counts.markedErrors += marked.filter((block) => wrong.has(block)).length
    for (const { block, accepted, weight } of page.gold) {
      if (block < 0 || accepted.length > 1) continue
      const score = scores[block][categories[block]]
      const bin = bins[Math.min(9, Math.floor(10 * score))]
      bin.weight += weight
      bin.excess += weight * (score - +right.has(block))
    }
  }
  const error = sum(bins, ({ excess }) => Math.abs(excess)) / sum(bins, ({ weight }) => weight)
  console.log(`Expected calibration error: ${error.toFixed(3)}`)
  const { blocks, errors, reached, shown, marked, markedErrors } = counts
  console.log(
    `The first ${STOPS} stops hold ${percent(reached, errors)} of ${errors} wrong blocks, and ${percent(shown, blocks)} of all`,
  )
  console.log(
    `Marked as doubtful: ${percent(markedErrors, errors)} of the wrong blocks, and ${percent(marked, blocks)} of all`,
  )
}

measureParts()
measureCorrections()
measureDoubt()
