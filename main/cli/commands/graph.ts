import { pipeline } from 'node:stream/promises'
import { type Command, InvalidArgumentError, Option } from 'commander'
import { GRAPH_FORMATS, type GraphFormat } from '../../../engine/formats/graphs/formats.ts'
import { graphFile } from '../../../engine/formats/graphs/graph-file.ts'
import { graphNamed } from '../../../engine/formats/graphs/graph-names.ts'
import type { EdgeFilter } from '../../../engine/inspect/edges.ts'
import { inspect } from '../../../engine/inspect/inspection.ts'
import { schemeFor } from '../../../engine/methods/method.ts'
import { segmentFor } from '../../../engine/methods/rank.ts'
import { pageWithoutCredentials } from '../../../engine/page/credentials.ts'
import { answersOf } from '../../../engine/scheme/scheme.ts'
import { count } from '../../../engine/wording.ts'
import { identityOf } from '../../ranking/model-files.ts'
import { readOwnFile } from '../../sources/own-file.ts'
import { onePage } from '../each-page.ts'
import {
  columnsOption,
  type PageOptions,
  positiveInteger,
  type RankerOptions,
  rankerOf,
  withPageOptions,
  withRankerOptions,
} from '../options.ts'

interface GraphOptions extends PageOptions, RankerOptions, EdgeFilter {
  category: string
  format: GraphFormat
  columns?: string
}

function share(text: string): number {
  if (!(Number(text) > 0 && Number(text) <= 1)) throw new InvalidArgumentError('It must be above 0 and at most 1.')
  return Number(text)
}

export function register(program: Command): void {
  withRankerOptions(withPageOptions(program.command('graph')))
    .description("print one of a page's graphs, with its blocks' positions, ranks and categories")
    .argument('<page>', 'an address or a saved page')
    .requiredOption('--category <category>', "whose graph: one of the model's categories, or base")
    .addOption(new Option('--format <format>', 'what to print').choices(Object.keys(GRAPH_FORMATS)).default('json'))
    .option('--strongest <count>', 'keep only so many edges from each block to others', positiveInteger)
    .option('--least-weight <weight>', 'keep only edges between blocks of at least this weight', share)
    .addOption(columnsOption())
    .action(async (page: string, options: GraphOptions) => {
      const ranker = await rankerOf(options)
      // A mistyped name is refused before the page is fetched.
      graphNamed(options.category, answersOf(schemeFor(ranker)))
      const supply = options.columns === undefined ? undefined : await readOwnFile(options.columns, schemeFor(ranker))
      const captured = await onePage(page, options, (source, capturer) => capturer.page(source))
      const segmented = segmentFor(pageWithoutCredentials(supply?.(captured, { source: page }) ?? captured), ranker)
      const identity = await identityOf(options.model)
      const inspection = inspect(segmented, ranker)
      const file = graphFile(inspection, graphNamed(options.category, inspection.categories), {
        filter: options,
        identity,
      })
      if (!file.about.converged)
        console.error(`pagewalk: The walk did not converge in ${count(file.about.rounds, 'round')}.`)
      await pipeline(GRAPH_FORMATS[options.format](file), process.stdout, { end: false })
    })
}
