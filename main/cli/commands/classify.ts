import type { Command } from 'commander'
import type { ClassifiedBlock, ClassifiedPage } from '../../../engine/methods/classify.ts'
import { schemeFor } from '../../../engine/methods/method.ts'
import { methodNamed, type Ranker } from '../../../engine/methods/rank.ts'
import { sum } from '../../../engine/numbers.ts'
import { namesOf } from '../../../engine/scheme/scheme.ts'
import { shortened } from '../../../engine/wording.ts'
import { deviceNamed } from '../../handheld/custom-devices.ts'
import { type CrawlOptions, crawl, PAGES_ARGUMENT, withCrawlOptions } from '../crawl.ts'
import { deviceOption, type RankerOptions, rankerOf, withPageOptions, withRankerOptions } from '../options.ts'

const TEXT_COLUMNS = 56

function row(block: ClassifiedBlock, areProbabilities: boolean): string[] {
  const {
    id,
    category,
    scores,
    rect: [x, y, width, height],
    text,
  } = block
  if (category === null) return []
  const share = scores[category] / (areProbabilities ? 1 : sum(Object.values(scores)))
  const shown = shortened(text, TEXT_COLUMNS)
  return [columns(`${id}`, category, `${Math.round(100 * share)}%`, `${x},${y} ${width}×${height}`, shown)]
}

function columns(id: string, category: string, share: string, box: string, text: string): string {
  return [id.padStart(5), category.padEnd(13), share.padStart(5), box.padEnd(19), text].join('  ').trimEnd()
}

function table({ url, blocks }: ClassifiedPage, source: string, ranker: Ranker): string {
  const counts = namesOf(schemeFor(ranker)).map(
    (name) => `${blocks.filter(({ category }) => category === name).length} ${name}`,
  )
  return [
    url && url !== source ? `${source} (${url})` : source,
    columns('block', 'category', 'share', 'box', 'text'),
    ...blocks.flatMap((block) => row(block, methodNamed(ranker.method).offers.probabilities)),
    `${blocks.length} blocks: ${counts.join(', ')}\n`,
  ].join('\n')
}

export function register(program: Command): void {
  withCrawlOptions(withRankerOptions(withPageOptions(program.command('classify'))))
    .description('split pages into blocks and give each block its category')
    .argument('<page...>', PAGES_ARGUMENT)
    .addOption(deviceOption())
    .option('--json', 'print a line of JSON for each page instead of a table')
    .action(async (pages: string[], options: CrawlOptions & RankerOptions & { device?: string }) => {
      const device = options.device === undefined ? undefined : await deviceNamed(options.device)
      const ranker = await rankerOf(options)
      await crawl(pages, options, { command: 'classify', layout: 'always', ranker, device }, (page, source) =>
        table(page, source, ranker),
      )
    })
}
