// Usage: npx tsx datasets/model/fit-seed-weights.ts LABELLED_MAIN_TEXT FOLD_MODELS DATA
// Learns the weights of edges to labels from simulated corrections. Those within a page are measured on `modern`,
// so it lends only its pairs of pages of one site.
import { readdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { carry } from '../../engine/assist/same-region.ts'
import { inputOf } from '../../engine/features/input.ts'
import { likenessKeysOf } from '../../engine/features/likeness.ts'
import { surveyPage } from '../../engine/features/survey.ts'
import { SITE_LIKENESSES } from '../../engine/graph/graph.ts'
import { groupBy } from '../../engine/group-by.ts'
import { SEED_MEASURES } from '../../engine/methods/learned/seed-edges.ts'
import { DEFAULT_SETTINGS } from '../../engine/methods/settings.ts'
import { modelMargins, probabilitiesOf } from '../../engine/model/margins.ts'
import { parsePage } from '../../engine/page/parse.ts'
import { seededRandom } from '../../engine/random.ts'
import { byCategory, type Category, NONE } from '../../engine/scheme/categories.ts'
import { fromColumns } from '../../engine/scheme/category-table.ts'
import { answersOf, namesOf, type Scheme } from '../../engine/scheme/scheme.ts'
import { segmentPage } from '../../engine/segment/segment.ts'
import { blockGold } from '../../engine/training/example.ts'
import { type CorrectedPage, fitSeedWeights, type SeedFitting } from '../../engine/training/fit-seed-weights.ts'
import type { LabelledPage } from '../../engine/training/labelled-page.ts'
import { readModel } from '../../main/ranking/model-files.ts'
import { openLabelledPages } from '../../main/training/labelled-pages.ts'

const OUT = new URL('../../engine/methods/learned/seed-weights.json', import.meta.url)
/** Taken one at a time against all the rest, these stand for sparse categories that fill regions. */
const ALONE = ['related', 'advertisement', 'form', 'navigation']

const [mainText, foldModels, data] = process.argv.slice(2)

async function pagesIn(folder: string): Promise<{ scheme: Scheme; pages: LabelledPage[] }> {
  const { scheme, read } = await openLabelledPages({ folders: [folder] }, async ({ html, url }) => parsePage(html, url))
  const pages = await read(
    (page) => (page.gold.length ? [page] : []),
    () => {},
  )
  return { scheme, pages: pages.flat() }
}

function surveyed({ page, gold }: LabelledPage, sparse: boolean) {
  const segmented = segmentPage(page, { sparse })
  const accepted: (readonly Category[])[] = segmented.blocks.map(() => [])
  for (const own of blockGold(segmented, gold)) if (own.block >= 0) accepted[own.block] = own.accepted
  const survey = surveyPage(segmented, DEFAULT_SETTINGS.words)
  return { segmented, survey, accepted, keys: likenessKeysOf(survey) }
}

/** As when no model knows the categories. */
function untaught({ keys, accepted }: Omit<CorrectedPage, 'probabilities'>, names: Category[]): CorrectedPage {
  return { keys, accepted, probabilities: fromColumns([...names, NONE], (own) => accepted.map(() => +(own === NONE))) }
}

function fitted(pages: CorrectedPage[], fitting: SeedFitting): Record<string, number> {
  const weights = fitSeedWeights(pages, fitting, seededRandom(1))
  return byCategory(SEED_MEASURES, (_, at) => weights[at])
}

const five = await pagesIn(mainText)
const models = await Promise.all([0, 1, 2, 3, 4].map((fold) => readModel(join(foldModels, `${fold}.json`))))
const predicted = five.pages.map((page): CorrectedPage => {
  const { survey, keys, accepted } = surveyed(page, false)
  return { keys, accepted, probabilities: probabilitiesOf(modelMargins(models[page.fold ?? 0], inputOf(survey))) }
})
const sparse = five.pages.slice(0, 120).map((page, at) => {
  const { keys, accepted } = surveyed(page, true)
  const alone = ALONE[at % ALONE.length]
  return untaught(
    { keys, accepted: accepted.map((own) => [...new Set(own.map((each) => (each === alone ? alone : NONE)))]) },
    [alone],
  )
})

/** How often a label that is carried to another page of its site is right and wrong there, from 1 each. */
const carried = byCategory(SITE_LIKENESSES, () => ({ right: 1, wrong: 1 }))
const studies = readdirSync(join(data, 'schemes')).map((study) => join(data, 'schemes', study, 'train'))
for (const folder of [...studies, join(data, 'modern')]) {
  const { scheme, pages } = await pagesIn(folder)
  const read = pages.map((page) => ({ site: page.site, ...surveyed(page, scheme.sparse) }))
  if (scheme.sparse) sparse.push(...read.map((page) => untaught(page, namesOf(scheme))))
  for (const ofSite of groupBy(read, ({ site }) => site).values())
    for (const [at, target] of ofSite.slice(1).entries()) {
      const { segmented, accepted } = ofSite[at]
      const labels = accepted.map(([category]) =>
        answersOf(scheme).includes(category) && category !== NONE ? { category, given: true } : undefined,
      )
      for (const [block, { category, likeness }] of carry(segmented, labels, target.segmented, scheme))
        if (target.accepted[block].length)
          carried[likeness][target.accepted[block].includes(category) ? 'right' : 'wrong']++
    }
}

const weights = {
  predicted: fitted(predicted, { margin: 6 }),
  untaught: fitted(
    predicted.map((page) => untaught(page, namesOf(five.scheme))),
    { margin: 0, abstention: 0.7 },
  ),
  sparse: fitted(sparse, { margin: 0 }),
  site: byCategory(SITE_LIKENESSES, (own) => Number((carried[own].right / carried[own].wrong).toFixed(1))),
}
writeFileSync(OUT, `${JSON.stringify(weights, null, 2)}\n`)
