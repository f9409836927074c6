import { bagOf, overlap } from '../bag.ts'
import { type Candidate, SIGNALS, type Signals } from './signals.ts'

/** A conditional logit: a candidate's odds against the region's being gone are `exp(Σ weight · signal − missing)`. */
export interface Weights extends Signals {
  missing: number
}

const FINALISTS = 12
/** Where several lists are equally likely, any one of them is probably the wrong one. */
const LEAST_CONFIDENCE = 0.4

export function scoreOf(signals: Signals, weights: Weights): number {
  return SIGNALS.reduce((sum, name) => sum + weights[name] * signals[name], -weights.missing)
}

/**
 * The candidate whose links are expected to agree best with the true ones, or none if the region is more likely gone.
 * Near twins, such as a list with and without its last link, thus support each other instead of splitting the vote.
 */
export function chooseCandidate(
  candidates: Candidate[],
  weights: Weights,
): { best?: Candidate; nearest?: Candidate; confidence: number } {
  const scored = candidates
    .map((candidate) => ({ candidate, odds: Math.exp(scoreOf(candidate.signals, weights)) }))
    .sort((a, b) => b.odds - a.odds)
  const total = scored.reduce((sum, { odds }) => sum + odds, 1)
  const finalists = scored
    .slice(0, FINALISTS)
    .map((finalist) => ({ ...finalist, urls: bagOf(new Set(finalist.candidate.group.links.map(({ url }) => url))) }))
  const [top] = finalists
    .map(({ candidate, urls }) => ({
      candidate,
      confidence: finalists.reduce((sum, other) => sum + (other.odds / total) * overlap(urls, other.urls), 0),
    }))
    .sort((a, b) => b.confidence - a.confidence)
  const confidence = top?.confidence ?? 0
  return {
    best: confidence > Math.max(1 / total, LEAST_CONFIDENCE) ? top.candidate : undefined,
    nearest: top?.candidate,
    confidence,
  }
}
