import { z } from 'zod'
import type { PageTrial } from '../../../engine/evaluation/prequential.ts'
import { writeDurably } from '../../disk/durable.ts'
import { readVersioned } from '../../disk/versioned.ts'
import { runningFiles } from '../../workspace/running-model.ts'

const VERSION = 1
const MOST_TRIALS = 1000

const countsSchema = z.array(z.tuple([z.string(), z.number(), z.number(), z.number()]))

const trialsSchema = z.object({
  /** How many came before those that are kept. */
  earlier: z.number(),
  trials: z.array(
    z.object({
      page: z.string(),
      stamp: z.string(),
      trainedOn: z.number(),
      labels: z.number(),
      accepted: z.number(),
      running: countsSchema,
      shipped: countsSchema.optional(),
    }),
  ),
})

export interface Trials {
  earlier: number
  /** In the order in which the pages were finished. */
  trials: (PageTrial & { stamp: string })[]
}

/** A damaged file is begun afresh, since it is only a record. */
export async function readTrials(folder: string): Promise<Trials> {
  const kept = await readVersioned(runningFiles(folder).trials, VERSION, trialsSchema).catch(() => undefined)
  return kept ?? { earlier: 0, trials: [] }
}

export function writeTrials(folder: string, { earlier, trials }: Trials): Promise<void> {
  const kept = trials.slice(-MOST_TRIALS)
  const file = { version: VERSION, earlier: earlier + trials.length - kept.length, trials: kept }
  return writeDurably(runningFiles(folder).trials, JSON.stringify(file))
}
