import { sum } from '../numbers.ts'
import { NONE } from '../scheme/categories.ts'
import type { BlockGold } from '../training/example.ts'
import { type PageAnswers, type Scoreboard, type Scoring, scoreboardOf } from './scoreboard.ts'

/** The methods again, on gold that no method had a hand in. */
export interface ByHand {
  /** Whole pages on which nothing was accepted, as on blind ones; or else the labels given among accepted ones. */
  basis: 'pages' | 'labels'
  pages: number
  sites: number
  /** Without their mistakes, which the full boards list. */
  methods: Record<string, Scoreboard>
}

/** Less than this says too little to lead with. */
export const ENOUGH_BY_HAND = { blocks: 50, sites: 2 }

/** The share of gold's weight that is accepted predictions. */
export function acceptedShare(gold: BlockGold[]): number {
  return sum(gold.map(({ predicted = 0 }) => predicted)) / (sum(gold.map(({ weight }) => weight)) || 1)
}

const GOLD_BY_HAND: Record<ByHand['basis'], (gold: BlockGold[]) => BlockGold[]> = {
  pages: (gold) => (gold.some(({ predicted }) => predicted) ? [] : gold),
  labels: (gold) =>
    gold
      .map(({ predicted = 0, ...own }) => ({ ...own, weight: own.weight - predicted }))
      .filter(({ weight }) => weight > 0),
}

/** Undefined if no prediction was accepted, or too little else is left. Every method answers for the same gold. */
export function scoreByHand(answers: Record<string, PageAnswers[]>, scoring: Scoring): ByHand | undefined {
  const [first] = Object.values(answers)
  if (!acceptedShare(first.flatMap(({ gold }) => gold))) return undefined
  for (const basis of ['pages', 'labels'] as const) {
    const narrowed = (own: PageAnswers[]): PageAnswers[] =>
      own.map((each) => ({ ...each, gold: GOLD_BY_HAND[basis](each.gold) })).filter(({ gold }) => gold.length)
    const kept = narrowed(first)
    const sites = new Set(kept.map(({ page }) => page.site)).size
    const blocks = sum(
      kept.flatMap(({ gold }) => gold.map(({ accepted, weight }) => (accepted[0] === NONE ? 0 : weight))),
    )
    if (Math.round(blocks) < ENOUGH_BY_HAND.blocks || sites < ENOUGH_BY_HAND.sites) continue
    const boards = Object.entries(answers).map(([name, own]) => [
      name,
      { ...scoreboardOf(narrowed(own), scoring), mistakes: [] },
    ])
    return { basis, pages: kept.length, sites, methods: Object.fromEntries(boards) }
  }
}
