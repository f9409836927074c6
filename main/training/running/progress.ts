import { POOLED_PAGES, type PooledScore, pooled, pooledScore } from '../../../engine/evaluation/prequential.ts'
import { type Score, scoresOfTally } from '../../../engine/evaluation/tally.ts'
import type { ByCategory } from '../../../engine/scheme/categories.ts'
import { isBlindPage } from '../../workspace/blind.ts'
import type { Workspace } from '../../workspace/workspace.ts'
import { readTrials } from './trials.ts'

export interface ProgressPoint extends PooledScore {
  /** The place of the last of its pages among those that were finished, from 1. */
  page: number
  /** How many pages it pools. */
  pages: number
}

export interface Progress {
  points: ProgressPoint[]
  /** The running model's scores on the pages of the last point. */
  categories: ByCategory<Score>
  /** Pages that are left out, because a score on one would tell a blind labeller what was predicted there. */
  blind: number
}

/** How the running model has done on each page before it learned from it. */
export async function progressOf(workspace: Workspace): Promise<Progress> {
  const { scheme, folder } = workspace
  const { earlier, trials } = await readTrials(folder)
  // Pooled with later pages, those from before there was a model would draw a rise where there was none.
  const scored = trials.flatMap((trial, at) => (trial.trainedOn ? { ...trial, place: earlier + at + 1 } : []))
  const shown = scored.filter(({ page }) => !isBlindPage(workspace, page))
  const points = shown.flatMap(({ place }, at) => {
    const pool = shown.slice(Math.max(0, at + 1 - POOLED_PAGES), at + 1)
    const score = pooledScore(pool, scheme)
    return score ? { ...score, page: place, pages: pool.length } : []
  })
  const latest = shown.slice(-POOLED_PAGES).map(({ running }) => running)
  return { points, categories: scoresOfTally(pooled(latest, scheme)), blind: scored.length - shown.length }
}
