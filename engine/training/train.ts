import { EDGE_TERMS } from '../features/edges.ts'
import { withOwnTerms } from '../features/own.ts'
import { learnedGraphs, weigher } from '../methods/learned/graph-weights.ts'
import { propagator } from '../methods/learned/propagate.ts'
import { DEFAULT_SETTINGS } from '../methods/settings.ts'
import { marginsIn, modelMargins, probabilitiesOf } from '../model/margins.ts'
import {
  type GraphWeights,
  type Model,
  type ModelPart,
  type Stage,
  schemeOf,
  type TrainingRecord,
} from '../model/model.ts'
import { logCount } from '../model/usual-counts.ts'
import { sum } from '../numbers.ts'
import { hasNames, type OwnNames } from '../page/own-data.ts'
import { seededRandom } from '../random.ts'
import { type ByCategory, byCategory, type Category } from '../scheme/categories.ts'
import { type CategoryTable, emptyTable, topsOf } from '../scheme/category-table.ts'
import { roleProbabilities } from '../scheme/roles.ts'
import { answersOf, isSameScheme, namesOf, type Scheme } from '../scheme/scheme.ts'
import { classWeigher } from './class-weights.ts'
import { countOn, type Example, hasGold } from './example.ts'
import { type ExamplePage, labelledBlocks } from './example-page.ts'
import { fitGraphs } from './fit-graphs.ts'
import { PAGE_WEIGHT } from './labelled-page.ts'
import { sharedOwn } from './own-names.ts'
import { type Report, within } from './progress.ts'
import { rulesFor } from './rules.ts'
import { trainMainText } from './train-main-text.ts'
import { type Taught, trainPart } from './train-part.ts'
import { trainTree } from './train-tree.ts'
import { searchedFor, unaskedMasker } from './unasked.ts'

type Views = Pick<ExamplePage, 'examples'>

export interface Training {
  scheme: Scheme
  /** The model to add to. Without one, training starts from nothing but the rules. */
  base?: Model
  seed: number
  /** Grows the tree of method `tree` from these labels, even where the base model's would do. */
  ownTree?: boolean
  /** The own columns and terms to read. By default, those that every page has. */
  own?: OwnNames
}

/** Someone who labels only the advertisements does not mean that all is advertising, so the rest holds its ground. */
const UNLABELLED_WEIGHT = 0.15
/** With this many sites, what was added to a model counts half on others. */
const HALF_TRUSTED_SITES = 40
/** Fewer sites cannot tell which edges to trust. */
const FEWEST_SITES_FOR_GRAPHS = 8
/** Steps of fitting the graphs, times the categories. */
const GRAPH_WORK = 600
/** However few the pages, an own term gets steps enough to become strong or to vanish. */
const OWN_TERM_STEPS = 40
/** Added to the squared deviations of counts, so that a few like pages do not seem certain. */
const PRIOR_SQUARES = 3

const distinct = (hashes: number[]): number[] => [...new Set(hashes)].sort((a, b) => a - b)

function recordOf(pages: Views[], { scheme, seed }: Training): TrainingRecord {
  const examples = pages.map(({ examples }) => examples[0])
  return {
    seed,
    pages: pages.length,
    sites: distinct(examples.map(({ siteHash }) => siteHash)),
    marks: distinct(examples.flatMap(({ textHash, standIns = [] }) => [textHash, ...standIns])),
    blocks: labelledBlocks(pages, scheme),
  }
}

/** Only a sparse scheme has them, and only a page that was finished tells them. */
function usualCounts(examples: Example[], scheme: Scheme): Stage['counts'] {
  const found = namesOf(scheme).filter((category) =>
    searchedFor(examples, category).some((example) => countOn(example, category)),
  )
  return byCategory(scheme.sparse ? found : [], (category) => {
    const counts = searchedFor(examples, category).map((example) => logCount(countOn(example, category)))
    const mean = sum(counts) / counts.length
    const variance = (sum(counts.map((count) => (count - mean) ** 2)) + PRIOR_SQUARES) / (counts.length + 1)
    return {
      mean: Number(mean.toFixed(3)),
      deviation: Number(Math.sqrt(variance).toFixed(3)),
    }
  })
}

function taughtOf(examples: Example[], { scheme, base }: Training): Taught[] {
  const weigh = classWeigher(examples)
  const mask = unaskedMasker(examples, answersOf(scheme))
  return examples.map((example) => {
    const { accepted } = example
    const weights = weigh(example)
    if (!base)
      return { example, accepted, weights, start: mask(example, emptyTable(answersOf(scheme), accepted.length)) }
    const start = mask(example, marginsIn(modelMargins(base, example), schemeOf(base), scheme))
    const guesses = topsOf(start)
    const light = UNLABELLED_WEIGHT * Math.min(1, PAGE_WEIGHT / accepted.length)
    return {
      example,
      start,
      accepted: accepted.map((own, block) => (own.length ? own : [guesses[block]])),
      weights: weights.map((weight, block) => (accepted[block].length ? weight : light)),
    }
  })
}

interface FittedPart {
  part: ModelPart
  counts: Stage['counts']
  /** An example's scores, by a model that never saw its site. */
  heldOutScores?(example: Example): CategoryTable
}

function fitPart(
  examples: Example[],
  hasLayout: boolean,
  training: Training & { own: OwnNames },
  random: () => number,
  report: Report,
): FittedPart {
  const { scheme, base, own } = training
  const categories = answersOf(scheme)
  const pages = taughtOf(examples, training)
  const counts = usualCounts(examples, scheme)
  const rules = base ? {} : rulesFor(scheme)
  const { part, heldOutMargins } = trainPart(
    pages,
    categories,
    { rules, columns: own.columns },
    random,
    within(report, 0, 0.5),
  )
  if (!base || training.ownTree || !isSameScheme(schemeOf(base), scheme)) {
    report(0.5, 'Growing the decision tree')
    part.tree = trainTree(examples, categories, random)
  }
  const fitsAll = !base && !scheme.sparse && new Set(examples.map(({ site }) => site)).size >= FEWEST_SITES_FOR_GRAPHS
  // The base model's edges may join just the blocks that an own column parts, and the walk would undo its work.
  const mayFall = !!base && own.columns.length > 0
  if (!fitsAll && !mayFall && !own.terms.length) return { part, counts }
  const margins = heldOutMargins(within(report, 0.6, 0.9))
  const walks = pages.map(({ example, accepted, weights }, page) => ({
    ...example,
    ...withOwnTerms(example, own.terms),
    accepted,
    weights,
    probabilities: probabilitiesOf(margins[page]),
  }))
  report(0.9, 'Learning the weights of edges')
  const steps = Math.ceil(Math.min(GRAPH_WORK, 2 * examples.length) / categories.length)
  const before = weigher(learnedGraphs(base ?? { stages: [] }, scheme, hasLayout))
  const held = (category: Category): GraphWeights => {
    const weights = before(category)
    return { ...weights, terms: weights.terms.slice(0, EDGE_TERMS.length) }
  }
  const enough = Math.max(steps, own.terms.length || mayFall ? OWN_TERM_STEPS : 0)
  const graphs = fitGraphs(walks.filter(hasGold), enough, random, fitsAll ? {} : { held, mayFall })
  if (!fitsAll) return { part: { ...part, graphs }, counts }
  const heldOut = new Map(examples.map((example, page) => [example, walks[page].probabilities]))
  return {
    part: { ...part, graphs },
    counts,
    heldOutScores: (example) =>
      propagator(
        example,
        { graphs, ownTerms: own.terms },
        DEFAULT_SETTINGS,
      )({ probabilities: heldOut.get(example) as CategoryTable }).run().scores,
  }
}

/** The base model's graphs for pages with layout, changed as pages without have changed theirs to `graphs`. */
function overBase(graphs: ByCategory<GraphWeights>, base: Model, scheme: Scheme): ByCategory<GraphWeights> {
  const [layout, plain] = [true, false].map((hasLayout) => weigher(learnedGraphs(base, scheme, hasLayout)))
  return byCategory(answersOf(scheme), (category) => ({
    ...layout(category),
    terms: graphs[category].terms.map((weight, term) =>
      term < EDGE_TERMS.length ? layout(category).terms[term] * (weight / plain(category).terms[term] || 0) : weight,
    ),
  }))
}

/**
 * A model for these pages' labels; the same pages and seed give the same one. A few sites say little about the web at
 * large, so what is added to a base model counts in full only on those sites, and elsewhere by how many there are.
 */
export function trainModel(pages: Views[], training: Training, report: Report): Model {
  const { scheme, base, seed } = training
  const random = seededRandom(seed)
  const own = training.own ?? sharedOwn(pages)
  const stripped = pages.map(({ examples }) => examples[examples.length - 1])
  // A main text alone helps to find main texts, and blurs the other categories.
  const drawn = pages.map(({ examples }) => examples[0]).filter((example) => example.hasLayout || hasGold(example))
  const plain = fitPart(stripped, false, { ...training, own }, random, within(report, 0, 0.45))
  const layout = drawn.some(({ hasLayout }) => hasLayout)
    ? fitPart(drawn, true, { ...training, own }, random, within(report, 0.45, 0.9))
    : base && hasNames(own)
      ? { ...plain, part: { ...plain.part, graphs: overBase(plain.part.graphs ?? {}, base, scheme) } }
      : plain
  const { heldOutScores } = plain
  const mainText =
    heldOutScores &&
    trainMainText(
      stripped,
      (example) => roleProbabilities(heldOutScores(example), scheme),
      random,
      within(report, 0.9, 1),
    )
  const record = recordOf(pages, training)
  const { length: sites } = record.sites
  const stage: Stage = {
    scheme,
    training: record,
    elsewhere: base ? Number((sites / (sites + HALF_TRUSTED_SITES)).toFixed(3)) : 1,
    counts: layout.counts,
    ...(hasNames(own) && { own }),
    layout: layout.part,
    plain: plain.part,
    mainText,
  }
  return { stages: [...(base?.stages ?? []), stage] }
}
