import { type Command, Option } from 'commander'
import { UserError } from '../../../engine/errors.ts'
import { CONTENT_FORMATS, type ExtractChoices, type Extraction } from '../../crawl/extract-job.ts'
import { LAYOUT_CHOICES, type LayoutChoice } from '../../crawl/layout.ts'
import { deviceNamed } from '../../handheld/custom-devices.ts'
import { type CrawlOptions, crawl, PAGES_ARGUMENT, withCrawlOptions } from '../crawl.ts'
import { deviceOption, type RankerOptions, rankerOf, withPageOptions, withRankerOptions } from '../options.ts'

const describe = ({ title, text, markdown, html }: Extraction): string =>
  `${html ?? markdown ?? [title, text].filter(Boolean).join('\n\n')}\n`

export function register(program: Command): void {
  withCrawlOptions(withRankerOptions(withPageOptions(program.command('extract'))))
    .description('give the main text of pages, with their title, authors and date')
    .argument('<page...>', PAGES_ARGUMENT)
    .addOption(new Option('--format <format>', 'how to write the content').choices(CONTENT_FORMATS).default('text'))
    .option('--front-matter', 'start Markdown with the title, authors, date and so on, as YAML')
    .addOption(
      new Option(
        '--layout <when>',
        'lay saved pages out in a browser; auto does so if their styles were saved, but not for an archive',
      )
        .choices(LAYOUT_CHOICES)
        .default('auto'),
    )
    .addOption(deviceOption())
    .option('--json', 'print a line of JSON for each page, with its metadata and comments')
    .action(
      async (
        pages: string[],
        options: CrawlOptions & RankerOptions & { device?: string } & ExtractChoices & { layout: LayoutChoice },
      ) => {
        const device = options.device === undefined ? undefined : await deviceNamed(options.device)
        const { format, frontMatter } = options
        // A device makes no difference to a page that is only parsed.
        const layout = device && options.layout === 'auto' ? 'always' : options.layout
        if (frontMatter && format !== 'markdown') throw new UserError('--front-matter needs --format markdown.')
        await crawl(
          pages,
          options,
          { command: 'extract', format, frontMatter, layout, ranker: await rankerOf(options), device },
          describe,
        )
      },
    )
}
