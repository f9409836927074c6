import type { Command } from 'commander'
import { count } from '../../../engine/wording.ts'
import { loadSettings } from '../../settings/load.ts'
import { printable, printLine } from '../../terminal.ts'
import { train } from '../../training/jobs.ts'
import { type LearningOptions, runLearning, withLearningOptions } from '../learning.ts'

export function register(program: Command): void {
  withLearningOptions(program.command('train'))
    .description('make a model from labelled pages, in their own categories')
    .requiredOption('--out <file>', 'the model file to write')
    .action(async (folders: string[], options: LearningOptions & { out: string }) => {
      const settings = options.settings === undefined ? undefined : await loadSettings(options.settings, 'any')
      const { training, notes } = await runLearning((capture, report) =>
        train({ ...options, folders, settings }, capture, report),
      )
      for (const note of notes) console.error(printable(`pagewalk: ${note}`))
      const blocks = Object.entries(training.blocks)
        .map(([category, own]) => `${own.toLocaleString('en')} ${category}`)
        .join(', ')
      await printLine(
        printable(
          `Wrote ${options.out}, trained on ${count(training.pages, 'page')} of ${count(training.sites, 'site')}.\nLabelled blocks: ${blocks}.`,
        ),
      )
    })
}
