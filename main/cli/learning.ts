import { SingleBar } from 'cli-progress'
import { type Command, InvalidArgumentError, Option } from 'commander'
import type { Report } from '../../engine/training/progress.ts'
import type { Capture } from '../training/gold-folder.ts'
import { PAGES_AT_ONCE } from '../training/labelled-pages.ts'
import { withCapturer } from './each-page.ts'
import { columnsOption, encodingOption } from './options.ts'

export interface LearningOptions {
  base?: string
  fromScratch?: boolean
  seed: number
  labeller?: string
  models?: boolean
  settings?: string
  encoding?: string
  columns?: string
}

function seedOf(text: string): number {
  if (!/^\d{1,9}$/.test(text)) throw new InvalidArgumentError('It must be a whole number of at most nine digits.')
  return Number(text)
}

/** What `train` and `evaluate` have in common. */
export function withLearningOptions(command: Command): Command {
  return command
    .argument('<folder...>', 'workspaces, or folders of saved pages with NAME.gold.json files')
    .option('--base <file>', 'the model to start from, instead of the shipped one')
    .addOption(new Option('--from-scratch', 'start from no model').conflicts('base'))
    .option('--seed <number>', 'the same labels and seed give the same result', seedOf, 1)
    .addOption(encodingOption())
    .addOption(columnsOption())
    .option('--labeller <name>', 'use this labeller’s labels alone')
    .option('--models', 'use model-labelled labels where no person has given one')
    .option('--settings <name|file>', 'rank settings: a name saved on the Graphs screen, or a JSON file')
}

/** Runs a job with a progress bar, and with a browser if it asks for one. */
export async function runLearning<T>(job: (capture: Capture, report: Report) => Promise<T>): Promise<T> {
  const bar = new SingleBar({
    stream: process.stderr,
    clearOnComplete: true,
    barsize: 20,
    format: '{bar} {percentage}% {doing}',
  })
  const report: Report = (done, doing) => bar.update(done, { doing })
  bar.start(1, 0, { doing: '' })
  try {
    return await withCapturer({ sandbox: true, jobs: PAGES_AT_ONCE }, (capturer) =>
      job((saved) => capturer.page({ saved }), report),
    )
  } finally {
    bar.stop()
  }
}
