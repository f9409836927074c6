import type { Command } from 'commander'
import type { ClassifiedBlock, ClassifiedPage } from '../../../engine/methods/classify.ts'
import { CATEGORIES } from '../../../engine/scheme/categories.ts'
import { shortened } from '../../../engine/wording.ts'
import { type CrawlOptions, crawl, withCrawlOptions } from '../crawl.ts'
import { type RankerOptions, rankerOf, withPageOptions, withRankerOptions } from '../options.ts'

const TEXT_COLUMNS = 56

function row({ id, category, scores, rect: [x, y, width, height], text }: ClassifiedBlock): string {
  const share = scores[category] / CATEGORIES.reduce((sum, other) => sum + scores[other], 0)
  const shown = shortened(text, TEXT_COLUMNS)
  return columns(`${id}`, category, `${Math.round(100 * share)}%`, `${x},${y} ${width}×${height}`, shown)
}

function columns(id: string, category: string, share: string, box: string, text: string): string {
  return [id.padStart(5), category.padEnd(13), share.padStart(5), box.padEnd(19), text].join('  ').trimEnd()
}

function table({ url, blocks }: ClassifiedPage, source: string): string {
  const counts = CATEGORIES.map((name) => `${blocks.filter(({ category }) => category === name).length} ${name}`)
  return [
    url && url !== source ? `${source} (${url})` : source,
    columns('block', 'category', 'share', 'box', 'text'),
    ...blocks.map(row),
    `${blocks.length} blocks: ${counts.join(', ')}\n`,
  ].join('\n')
}

export function register(program: Command): void {
  withCrawlOptions(withRankerOptions(withPageOptions(program.command('classify'))))
    .description('split pages into blocks and give each block its category')
    .argument('<page...>', 'addresses, saved pages, archives, folders or lists of addresses')
    .option('--json', 'print a line of JSON for each page instead of a table')
    .action(async (pages: string[], options: CrawlOptions & RankerOptions) => {
      await crawl(pages, options, { command: 'classify', layout: 'always', ranker: await rankerOf(options) }, table)
    })
}
