import { type ByCategory, NONE } from '../scheme/categories.ts'
import { answersOf } from '../scheme/scheme.ts'
import { predictorOf, type Stamp } from './exported-page.ts'
import type { Split } from './splits.ts'

export interface SplitCounts {
  split: Split
  sites: number
  pages: number
  blocks: number
  labels: ByCategory<number>
}

export interface LabellerCounts {
  labeller: string
  kind: string
  origin: string
  blocks: number
}

/** A name must not become markup or break its table. */
function plain(text: string): string {
  return text.replace(/\s+/g, ' ').replace(/[\\`*_[\]<>|&~$:@!]/g, '\\$&')
}

function table(head: string[], rows: (string | number)[][]): string {
  return [head, head.map(() => '---'), ...rows].map((row) => `| ${row.join(' | ')} |`).join('\n')
}

/** The README.md of a Hugging Face dataset. */
export function datasetCard(stamp: Stamp, splits: SplitCounts[], labellers: LabellerCounts[]): string {
  const answers = answersOf(stamp.scheme)
  const guides = stamp.scheme.categories.map(({ name, guide }) => [plain(name), plain(guide)])
  if (stamp.scheme.sparse) guides.push([NONE, 'A negative: it was seen, and has no category.'])
  return `---
pretty_name: Blocks of web pages, by function
license: unknown
task_categories:
- text-classification
- tabular-classification
configs:
- config_name: default
  data_files:
${splits.map(({ split }) => `  - split: ${split}\n    path: data/${split}.parquet`).join('\n')}
---

# Blocks of web pages, by function

Each row is one visible block of a web page: about a paragraph, list item, picture or control. Its \`label\` is
one of these, or null if it is unlabelled, in dispute or left out. \`scheme.json\` defines them.

${table(['Label', 'Meaning'], guides)}

## Splits

All pages of a site are in one split. \`splits.json\` lists the sites of each.

${table(
  ['Split', 'Sites', 'Pages', 'Blocks', ...answers.map(plain)],
  splits.map(({ split, sites, pages, blocks, labels }) => [
    split,
    sites,
    pages,
    blocks,
    ...answers.map((answer) => labels[answer]),
  ]),
)}

## Who gave the labels

The labels are ${plain(stamp.labels)}. Those of kind \`model\` are model-labelled.
\`accepted\` marks a prediction that the labeller accepted, \`imported\` a label from another tool, and \`settled\` one
that settles a disagreement.

${table(
  ['Labeller', 'Kind', 'Origin', 'Blocks'],
  labellers.map(({ labeller, kind, origin, blocks }) => [plain(labeller), kind, origin, blocks]),
)}

## Columns

${table(
  ['Column', 'Meaning'],
  [
    [
      '`page`, `url`, `site`, `device`, `page_hash`',
      'The page, the device that it was captured as, and the hash of its capture',
    ],
    ['`block`, `kind`, `paths`, `text`', 'The block, with the XPaths of its nodes'],
    ['`x`, `y`, `width`, `height`', 'Its box in page pixels, in the device’s window, or without one at 1280×800'],
    [
      '`prediction`, `score_*`, `rank_*`',
      `From ${predictorOf(stamp)}. No label was a seed, but a model may have been trained on these pages`,
    ],
    ['`feature_*`', 'The features of the block'],
    ['`label`, `labeller`, `labeller_kind`, `label_*`', 'The label, with who or what gave it, how and when'],
  ],
)}

## Reproducing

\`pagewalk.json\` holds the version, the settings and the hash of every page.

## Licence

The text belongs to the sites that it comes from. Check their terms, and set \`license\` above, before you publish this.
`
}
