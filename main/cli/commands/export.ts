import { type Command, Option } from 'commander'
import { UserError } from '../../../engine/errors.ts'
import { EXPORT_FORMAT_NAMES, EXPORT_FORMATS, type ExportFormat } from '../../../engine/formats/formats.ts'
import { count } from '../../../engine/wording.ts'
import { exportWorkspace } from '../../export/export.ts'
import { printable } from '../../terminal.ts'
import { Workspace } from '../../workspace/workspace.ts'
import { withCapturer } from '../each-page.ts'
import { type RankerOptions, rankerOf, withRankerOptions } from '../options.ts'
import { terminalTask } from '../progress.ts'

interface Options extends RankerOptions {
  out: string
  format?: ExportFormat
  labeller?: string
  modelLabels?: boolean
  allPages?: boolean
}

/** `.json` and `.xml` could be any of several formats. */
function formatNamedBy(out: string): ExportFormat {
  const format = EXPORT_FORMAT_NAMES.find(
    (name) =>
      !/^(json|xml)$/.test(EXPORT_FORMATS[name].extension ?? '') &&
      out.toLowerCase().endsWith(`.${EXPORT_FORMATS[name].extension}`),
  )
  if (!format) throw new UserError(`Choose a --format: ${EXPORT_FORMAT_NAMES.join(', ')}.`)
  return format
}

async function run(folder: string, options: Options): Promise<void> {
  const { out, labeller, allPages, modelLabels: models, format = formatNamedBy(out) } = options
  const [workspace, ranker] = await Promise.all([Workspace.open(folder), rankerOf(options)])
  const task = terminalTask()
  const { pages, notes, failures } = await withCapturer({ sandbox: true }, (capturer) =>
    exportWorkspace(workspace, { format, out, labeller, models, allPages }, { ...task, ranker, capturer }),
  ).finally(task.clear)
  for (const message of [...notes, ...failures]) console.error(printable(message))
  console.log(pages ? `Wrote ${count(pages, 'page')} to ${out}.` : `Wrote ${out}.`)
  if (failures.length) process.exitCode = 1
}

export function register(program: Command): void {
  const formats = EXPORT_FORMAT_NAMES.map((name) => `  ${name.padEnd(21)}${EXPORT_FORMATS[name].about}`)
  withRankerOptions(program.command('export'))
    .description('write the pages and labels of a workspace as a study, or in a format of other tools')
    .argument('<workspace>', 'a workspace folder')
    .requiredOption('--out <path>', 'the file to write, or a new or empty folder')
    .addOption(
      new Option('--format <format>', 'by default, what the extension of --out says').choices(EXPORT_FORMAT_NAMES),
    )
    .option('--labeller <name>', 'take this labeller’s labels alone, instead of gold and what all agree on')
    .option('--model-labels', 'let model-labelled labels stand where no person has given one')
    .option('--all-pages', 'take pages without labels too')
    .addHelpText('after', `\nFormats:\n${formats.join('\n')}`)
    .action(run)
}
