import { type Command, InvalidArgumentError, Option } from 'commander'
import { messageOf } from '../../../engine/errors.ts'
import { checkOutsideName } from '../../../engine/methods/outside/name.ts'
import { writeDurably } from '../../disk/durable.ts'
import { loadSettings } from '../../settings/load.ts'
import { printable, printLine } from '../../terminal.ts'
import { describeEvaluation } from '../../training/describe-evaluation.ts'
import { evaluate } from '../../training/jobs.ts'
import { type LearningOptions, runLearning, withLearningOptions } from '../learning.ts'

interface Options extends LearningOptions {
  model?: string
  folds?: number
  predictions?: Map<string, string>
  curve?: boolean
  foldModels?: string
  out?: string
  json?: boolean
}

function foldCount(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) < 2) throw new InvalidArgumentError('It must be a whole number, 2 or more.')
  return Number(text)
}

function namedFile(text: string, earlier = new Map<string, string>()): Map<string, string> {
  const [, given, file] = /^([^=]+)=(.+)$/s.exec(text) ?? []
  try {
    if (!file) throw new Error('It must be a name and a file, such as mine=predictions.jsonl.')
    const name = checkOutsideName(given)
    if (earlier.has(name)) throw new Error(`The name ${name} is given twice.`)
    return new Map([...earlier, [name, file]])
  } catch (error) {
    throw new InvalidArgumentError(messageOf(error))
  }
}

export function register(program: Command): void {
  withLearningOptions(program.command('evaluate'))
    .description('score the methods on labelled pages, in folds that never split a site')
    .addOption(
      new Option('--model <file>', 'score this model as it is, without training').conflicts([
        'base',
        'fromScratch',
        'folds',
        'curve',
        'foldModels',
      ]),
    )
    .option('--folds <count>', 'how many folds, unless a folds.json fixes them (default: 5)', foldCount)
    .option(
      '--predictions <name=file>',
      'score another program’s predictions; repeatable. Nothing is then trained unless you add --folds',
      namedFile,
    )
    .option('--curve', 'also train on fewer pages, for a learning curve')
    .option('--fold-models <folder>', 'keep each fold’s model there, as 0.json, 1.json and so on')
    .option('--out <file>', 'also write the scores, folds and wrong blocks there as JSON')
    .option('--json', 'print that JSON instead of tables')
    .action(async (folders: string[], { model, out, json, ...options }: Options) => {
      const settings = options.settings === undefined ? undefined : await loadSettings(options.settings, 'any')
      const request = { ...options, folders, settings, base: model ?? options.base, asItIs: model !== undefined }
      const evaluation = await runLearning((capture, report) => evaluate(request, capture, report))
      for (const note of evaluation.notes) console.error(printable(`pagewalk: ${note}`))
      await printLine(json ? JSON.stringify(evaluation) : printable(describeEvaluation(evaluation)))
      if (out) await writeDurably(out, `${JSON.stringify(evaluation)}\n`, { keep: true })
    })
}
