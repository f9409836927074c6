import { sum } from '../numbers.ts'
import { type ByCategory, byCategory, type Category, LEFT_OUT, NONE } from '../scheme/categories.ts'
import { answersOf, namesOf, type Scheme } from '../scheme/scheme.ts'
import {
  addCoincidences,
  cohensKappa,
  emptyMatrix,
  krippendorffsAlpha,
  type Matrix,
  observedAgreement,
  oneAgainstRest,
  positiveAgreement,
} from './coefficients.ts'
import type { Label, Layers } from './resolve.ts'
import { isSilentOn } from './truth.ts'

export interface AgreementOptions {
  /** Compare models' labels too. */
  models?: boolean
  /** Leave out accepted predictions. */
  givenOnly?: boolean
}

export interface PairAgreement {
  labellers: [string, string]
  leaves: number
  observed: number | null
  /** The F1 of either labeller against the other. Negatives that both gave play no part in it. */
  positive: number | null
  kappa: number | null
  kappaByCategory: ByCategory<number | null>
  /** Rows are the first labeller's categories, and columns the second's. */
  confusion: Matrix
}

export interface Agreement {
  /** In the order of the matrices. Under a sparse scheme the last is null, for no category. */
  categories: (Category | null)[]
  /** The pages and leaves that two or more labelled. */
  pages: number
  leaves: number
  /** Leaves where two or more accepted a prediction: they agree with the ranker, not independently with each other. */
  accepted: number
  /** Leaves to which all who labelled them gave no category. */
  negatives: number
  alpha: number | null
  alphaByCategory: ByCategory<number | null>
  pairs: PairAgreement[]
}

/** A run of leaves that labellers put in different categories, and all in the same way, or that was settled. */
export interface Disagreement {
  /** As in an anchor. */
  leaves: [from: number, to: number]
  votes: { labeller: string; category: Category }[]
  gold?: Category
}

/** For each leaf, the labels to compare, in the order of their labellers' names. One that is silent on another's category contradicts nothing. */
function votesOf({ byLabeller, gold }: Layers, { models, givenOnly }: AgreementOptions): Label[][] {
  const layers = [...byLabeller].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, layer]) => layer)
  const counts = (label: Label | undefined): label is Label =>
    label !== undefined &&
    label.category !== LEFT_OUT &&
    (models || label.labeller.kind === 'person') &&
    !(givenOnly && label.origin === 'accepted')
  return gold.map((_, leaf) => {
    const labels = layers.map((layer) => layer[leaf]).filter(counts)
    return labels.filter((label) => !labels.some(({ category }) => isSilentOn(label, category)))
  })
}

function pairAgreement(labellers: [string, string], confusion: Matrix, scheme: Scheme): PairAgreement {
  return {
    labellers,
    leaves: sum(confusion.flat()),
    observed: observedAgreement(confusion),
    positive: positiveAgreement(confusion, scheme.categories.length),
    kappa: cohensKappa(confusion),
    kappaByCategory: byCategory(namesOf(scheme), (_, index) => cohensKappa(oneAgainstRest(confusion, index))),
    confusion,
  }
}

/** The unit is the leaf, so labellers who cut a page into different blocks can still be compared. Gold plays no part. */
export function agreementOf(pages: Iterable<Layers>, scheme: Scheme, options: AgreementOptions = {}): Agreement {
  const totals = { pages: 0, leaves: 0, accepted: 0, negatives: 0 }
  const answers = answersOf(scheme)
  const places = new Map(answers.map((answer, place) => [answer, place]))
  const coincidences = emptyMatrix(answers.length)
  const confusions = new Map<string, Matrix>()
  for (const layers of pages) {
    const shared = votesOf(layers, options)
      .map((votes) => votes.filter(({ category }) => places.has(category)))
      .filter((votes) => votes.length > 1)
    if (shared.length) totals.pages++
    totals.leaves += shared.length
    for (const votes of shared) {
      if (votes.filter(({ origin }) => origin === 'accepted').length > 1) totals.accepted++
      if (votes.every(({ category }) => category === NONE)) totals.negatives++
      const values = votes.map(({ category }) => places.get(category) as number)
      addCoincidences(coincidences, values)
      for (let a = 0; a < votes.length; a++) {
        for (let b = a + 1; b < votes.length; b++) {
          // No name holds a line break.
          const pair = `${votes[a].labeller.name}\n${votes[b].labeller.name}`
          const confusion = confusions.get(pair) ?? emptyMatrix(answers.length)
          confusion[values[a]][values[b]]++
          confusions.set(pair, confusion)
        }
      }
    }
  }
  return {
    categories: answers.map((answer) => (answer === NONE ? null : answer)),
    ...totals,
    alpha: krippendorffsAlpha(coincidences),
    alphaByCategory: byCategory(namesOf(scheme), (_, index) => krippendorffsAlpha(oneAgainstRest(coincidences, index))),
    pairs: [...confusions]
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .map(([pair, confusion]) => pairAgreement(pair.split('\n') as [string, string], confusion, scheme)),
  }
}

/** Those that are settled too, even if the labellers have since come to agree: gold counts until it is opened again. */
export function disagreementsOf(layers: Layers, options: AgreementOptions = {}): Disagreement[] {
  const runs: Disagreement[] = []
  for (const [leaf, labels] of votesOf(layers, options).entries()) {
    const gold = layers.gold[leaf]?.category
    if (!gold && labels.every(({ category }) => category === labels[0].category)) continue
    const votes = labels.map(({ labeller, category }) => ({ labeller: labeller.name, category }))
    const last = runs.at(-1)
    const continues = last?.leaves[1] === leaf && last.gold === gold
    if (continues && JSON.stringify(last.votes) === JSON.stringify(votes)) last.leaves[1]++
    else runs.push({ leaves: [leaf, leaf + 1], votes, gold })
  }
  return runs
}
