import { type Command, InvalidArgumentError } from 'commander'
import { UserError } from '../../../engine/errors.ts'
import { labellerNameSchema } from '../../../engine/labels/events.ts'
import { counterpart } from '../../../engine/scheme/scheme.ts'
import { userLogins } from '../../fetch/logins.ts'
import { DEFAULT_MANNERS } from '../../fetch/polite.ts'
import { deviceNamed } from '../../handheld/custom-devices.ts'
import { importInto } from '../../import/import.ts'
import { describeUnknownCategories, type ImportProblem, ImportRun, summariseImport } from '../../import/import-run.ts'
import { printable } from '../../terminal.ts'
import { readSchemeFile } from '../../workspace/scheme-file.ts'
import { Workspace } from '../../workspace/workspace.ts'
import { withCapturer } from '../each-page.ts'
import { delayOption, deviceOption, type PageOptions, positiveInteger, withPageOptions } from '../options.ts'
import { terminalTask } from '../progress.ts'

interface Options extends PageOptions {
  into: string
  scheme?: string
  device?: string
  predictions?: string
  addCategories?: boolean
  follow?: number
  jobs?: number
  delay: number
  retries: number
  keepDuplicates?: boolean
  labeller?: string
  modelLabelled?: boolean
  afresh?: boolean
  json?: boolean
}

function labellerName(text: string): string {
  const { data, error } = labellerNameSchema.safeParse(text)
  if (error) throw new InvalidArgumentError(error.issues[0].message)
  return data
}

/** An import never replaces a scheme, since the labels that are there depend on it. */
async function openInto({ into, scheme: file, predictions }: Options): Promise<Workspace> {
  const scheme = file === undefined ? undefined : await readSchemeFile(file)
  const workspace = await Workspace.open(into, { create: predictions === undefined, scheme })
  if (!scheme) return workspace
  const lacking = scheme.categories.find((category) => counterpart(workspace.scheme, category) === undefined)
  if (!lacking && scheme.sparse === workspace.scheme.sparse) return workspace
  const difference = lacking ? `has no category “${lacking.name}”` : `is ${scheme.sparse ? 'not ' : ''}sparse`
  throw new UserError(
    `The workspace ${into} is there already, and its scheme ${difference}. Nothing was imported. Choose a new folder, or leave out --scheme to keep the workspace’s own.`,
  )
}

async function run(sources: string[], options: Options): Promise<void> {
  if (options.modelLabelled && !options.labeller) throw new UserError('Name the model with --labeller.')
  // A mistyped device must not leave a new workspace behind.
  if (options.device !== undefined) await deviceNamed(options.device)
  const workspace = await openInto(options)
  const labeller = options.labeller
    ? ({ name: options.labeller, kind: options.modelLabelled ? 'model' : 'person' } as const)
    : undefined
  const task = terminalTask()
  const tell = ({ kind, source, message }: ImportProblem): void => {
    task.clear()
    console.error(printable(`${kind}: ${source}: ${message}`))
  }
  const result = await withCapturer(
    options,
    (capturer) => importInto(new ImportRun(workspace, capturer, task, tell), { ...options, sources, labeller }),
    userLogins.browse,
  ).finally(task.clear)
  if (result.unknownCategories.length)
    console.error(
      printable(
        `${describeUnknownCategories(result.unknownCategories)} To add them, run this again with --add-categories.`,
      ),
    )
  console.log(options.json ? JSON.stringify(result) : summariseImport(result))
  if (result.counts.failed || result.counts.unresolved) process.exitCode = 1
}

export function register(program: Command): void {
  withPageOptions(program.command('import'))
    .description('bring pages, labels or another workspace into a workspace; run it again to resume')
    .argument(
      '<source...>',
      'addresses, lists of addresses, sitemaps, feeds, OPML, saved pages, archives, folders, files of labels, studies or workspaces',
    )
    .requiredOption('--into <folder>', 'the workspace; made if there is none')
    .option('--scheme <file>', 'a scheme.json with the categories of a new workspace')
    .option(
      '--predictions <name>',
      'the sources hold another program’s predictions, which become the method of this name',
    )
    .addOption(deviceOption())
    .option('--add-categories', 'add the categories that labels use and the scheme lacks')
    .option(
      '--follow <count>',
      'collect up to this many varied pages by following links within the sites',
      positiveInteger,
    )
    .option('--jobs <count>', 'pages to work on at once (default: 2)', positiveInteger)
    .addOption(delayOption().default(DEFAULT_MANNERS.delay))
    .option(
      '--retries <count>',
      'further tries after a temporary failure',
      (text) => (text === '0' ? 0 : positiveInteger(text)),
      DEFAULT_MANNERS.retries,
    )
    .option('--keep-duplicates', 'add a page even if one of its site shows the same text and pictures')
    .option(
      '--labeller <name>',
      'who gave the labels for which a file names nobody (default: the file’s name)',
      labellerName,
    )
    .option('--model-labelled', 'the --labeller is a model, not a person')
    .option('--afresh', 'do not resume: skip nothing that an earlier run brought in')
    .option('--json', 'print the result as JSON')
    .action(run)
}
