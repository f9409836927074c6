// Usage: npx tsx test/bench/accuracy.ts [DATA] [--fold-models DIR] [--seed N]
// Trains a model from scratch for each fold of folds.json, and measures it on that fold alone.
import { basename, join } from 'node:path'
import { parseArgs } from 'node:util'
import { median, quantile, sum } from 'd3'
import { crossValidate } from '../../engine/evaluation/cross-validate.ts'
import { hasBlockGold, learnedAnswers, type Trial } from '../../engine/evaluation/evaluate.ts'
import { examplesOf } from '../../engine/evaluation/study.ts'
import { macroF1, sumTallies, tallyOf } from '../../engine/evaluation/tally.ts'
import type { Seeds } from '../../engine/graph/graph.ts'
import { learnedScores } from '../../engine/methods/learned/learned.ts'
import { topsOf } from '../../engine/methods/learned/propagate.ts'
import { prepareRanking } from '../../engine/methods/rank.ts'
import { DEFAULT_SETTINGS } from '../../engine/methods/settings.ts'
import type { Page } from '../../engine/page/page.ts'
import { seededRandom, shuffled } from '../../engine/random.ts'
import type { Category } from '../../engine/scheme/categories.ts'
import { CATEGORIES } from '../../engine/scheme/paper-scheme.ts'
import { segmentPage } from '../../engine/segment/segment.ts'
import { adaptModel } from '../../engine/training/adapt.ts'
import { isSingle } from '../../engine/training/labelled-page.ts'
import { runLearning } from '../../main/cli/learning.ts'
import { writeModel } from '../../main/ranking/model-files.ts'
import { describeEvaluation } from '../../main/training/describe-evaluation.ts'
import { readStudies } from '../../main/training/jobs.ts'
import { countCorrections } from './corrections.ts'

const OWN_PAGES = 5
const DRAWS = 3

process.env.PAGEWALK_LOOPBACK_ONLY = '1'
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { 'fold-models': { type: 'string' }, seed: { type: 'string', default: '1' } },
})
const folders = ['modern', 'kreuzer', 'main-text'].map((set) => join(positionals[0] ?? '../shared/data', set))
const seed = Number(values.seed)
const pages = new Map<string, Page>()

const { studies, evaluation, models } = await runLearning(async (capture, report) => {
  const keeping: typeof capture = async (saved, file) => {
    const page = await capture(saved, file)
    if (file.startsWith(folders[0])) pages.set(file, page)
    return page
  }
  const { studies } = await readStudies({ folders }, true, keeping, report)
  return { studies, ...crossValidate(studies, { folds: 5, seed, curve: false }, report) }
})
for (const [fold, model] of models.entries())
  if (values['fold-models']) await writeModel(join(values['fold-models'], `${fold}.json`), model)
console.log(
  describeEvaluation({ ...evaluation, sets: evaluation.sets.map((set) => ({ ...set, name: basename(set.name) })) }),
)

const trials: Trial[] = studies
  .filter((study) => hasBlockGold({ study }))
  .map((study) => ({ study, model: models[study.fold ?? 0] }))
const modern = trials.filter(({ study }) => study.set === folders[0])

function measureCorrections(): void {
  const times: number[] = []
  const counts = modern.map(({ study, model }) => {
    const segmented = segmentPage(pages.get(study.id) as Page)
    const prepare = (damping?: number) =>
      prepareRanking(segmented, {
        method: 'learned',
        model,
        settings: { ...DEFAULT_SETTINGS, learned: { damping, terms: {} } },
      })
    const prepared = prepare()
    const spreading = (seeds: Seeds): Category[] => {
      const start = performance.now()
      const { categories } = prepared.rank(seeds)
      if (seeds.size) times.push(performance.now() - start)
      return categories
    }
    const still = (categories: Category[]) => (seeds: Seeds) =>
      categories.map((category, block) => seeds.get(block) ?? category)
    const ranks = [spreading, still(prepared.rank().categories), still(prepare(0).rank().categories)]
    return [segmented, { ...segmented, regions: [] }].flatMap((choices) =>
      ranks.map((rank) => countCorrections(choices, study.examples[0].gold, rank)),
    )
  })
  const ways = ['spreading on', 'spreading off', 'spreading and walk off']
  console.log(
    `\nCorrections on modern until 98% is right; ${counts.filter(([own]) => own).length} of ${counts.length} pages need any`,
  )
  for (const [column, name] of ['a region', 'a block']
    .flatMap((unit) => ways.map((way) => `${unit} at a time, ${way}`))
    .entries())
    console.log(
      `  ${name}: ${sum(counts, (own) => own[column])} in all, median ${median(counts, (own) => own[column])}`,
    )
  console.log(
    `Ranking again after a correction: median ${median(times)?.toFixed(1)} ms, 95th percentile ${quantile(times, 0.95)?.toFixed(1)} ms`,
  )
}

function measureCalibration(): void {
  const bins = Array.from({ length: 10 }, () => ({ weight: 0, excess: 0 }))
  const lacking = CATEGORIES.map(() => ({ pages: 0, given: 0 }))
  for (const { study, model } of modern) {
    const { gold } = study.examples[0]
    const scores = learnedScores(model, study.examples[0], DEFAULT_SETTINGS)
    const tops = topsOf(scores)
    for (const { block, accepted, weight } of gold) {
      if (block < 0 || !isSingle(accepted)) continue
      const score = scores[block * CATEGORIES.length + tops[block]]
      const bin = bins[Math.min(9, Math.floor(10 * score))]
      bin.weight += weight
      bin.excess += weight * (score - ((accepted >> tops[block]) & 1))
    }
    for (const [index, own] of lacking.entries()) {
      if (gold.some(({ accepted }) => accepted & (1 << index))) continue
      own.pages++
      own.given += +gold.some(({ block }) => tops[block] === index)
    }
  }
  console.log(
    `\nExpected calibration error on modern: ${(sum(bins, ({ excess }) => Math.abs(excess)) / sum(bins, ({ weight }) => weight)).toFixed(3)}`,
  )
  for (const [index, { pages, given }] of lacking.entries())
    if (pages) console.log(`  ${given} of ${pages} pages with no ${CATEGORIES[index]} in gold are given some`)
}

/** Each fold's model stands in for the shipped one, and a few pages of its fold for one's own. */
function measureAdaptation(): void {
  const random = seededRandom(seed)
  const draws = models.flatMap((base) =>
    Array.from({ length: DRAWS }, () => {
      const own = shuffled(
        modern.filter(({ model }) => model === base),
        random,
      )
        .slice(0, OWN_PAGES)
        .map(({ study }) => study)
      const adapted = adaptModel(base, examplesOf(own), seed, () => {})
      const others = trials.filter(({ study, model }) => model === base && own.every(({ site }) => site !== study.site))
      return others.map((before) => ({ before, after: { study: before.study, model: adapted } }))
    }),
  )
  console.log(
    `\nMacro F1 on other sites, before and after training on ${OWN_PAGES} pages of modern (${draws.length} draws)`,
  )
  for (const set of folders.slice(0, 2)) {
    const pairs = draws.flat().filter(({ before }) => before.study.set === set)
    const score = (own: Trial[]): string =>
      macroF1(sumTallies(learnedAnswers(own).map(({ gold, said }) => tallyOf(gold, said)))).toFixed(3)
    console.log(
      `  ${basename(set)}: ${score(pairs.map(({ before }) => before))}, ${score(pairs.map(({ after }) => after))}`,
    )
  }
}

measureCorrections()
measureCalibration()
measureAdaptation()
