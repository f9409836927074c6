import type { Command } from 'commander'
import { UserError } from '../../../engine/errors.ts'
import type { PairAgreement } from '../../../engine/labels/agreement.ts'
import { formatCoefficient } from '../../../engine/labels/coefficients.ts'
import { sum } from '../../../engine/numbers.ts'
import type { ByCategory } from '../../../engine/scheme/categories.ts'
import { CATEGORIES } from '../../../engine/scheme/paper-scheme.ts'
import { count } from '../../../engine/wording.ts'
import { printable, printLine } from '../../terminal.ts'
import { type Comparison, type ComparisonOptions, compareLabellers } from '../../workspace/comparison.ts'
import { describeDamage } from '../../workspace/log-folder.ts'
import { Workspace } from '../../workspace/workspace.ts'

function row(heading: string, cells: readonly (string | number)[]): string {
  return heading.padEnd(22) + cells.map((cell) => String(cell).padStart(15)).join('')
}

function coefficients(name: string, overall: number | null, byCategory: ByCategory<number | null>): string {
  const cells = CATEGORIES.map((category) => formatCoefficient(byCategory[category]))
  return row(name, [...cells, formatCoefficient(overall)])
}

function describePair(pair: PairAgreement): string[] {
  const { labellers, leaves, observed, kappa, kappaByCategory, confusion } = pair
  const alike = (100 * (observed ?? 0)).toFixed(1)
  return [
    `\n${labellers[0]} (rows) and ${labellers[1]} (columns): ${count(leaves, 'leaf', 'leaves')}, ${alike}% alike`,
    row('', [...CATEGORIES, 'overall']),
    ...confusion.map((counts, index) => row(CATEGORIES[index], [...counts, sum(counts)])),
    coefficients('Cohen’s kappa', kappa, kappaByCategory),
  ]
}

function describe({
  pages,
  leaves,
  accepted,
  alpha,
  alphaByCategory,
  pairs,
  disputed,
}: Omit<Comparison, 'withheld'>): string {
  const [open, settled] = [sum(disputed.map((page) => page.open)), sum(disputed.map((page) => page.settled))]
  return [
    `${count(leaves, 'leaf', 'leaves')} on ${count(pages, 'page')} have labels from two or more.`,
    ...(accepted ? [`On ${accepted} of them two or more accepted a prediction; --given-only leaves those out.`] : []),
    row('', [...CATEGORIES, 'overall']),
    coefficients('Krippendorff’s alpha', alpha, alphaByCategory),
    ...pairs.flatMap(describePair),
    `\nDisagreements: ${open} open, ${settled} settled.`,
  ].join('\n')
}

export function register(program: Command): void {
  program
    .command('agreement')
    .description('measure how well the labellers of a workspace agree: kappa, alpha and confusion matrices')
    .argument('<workspace>', 'a workspace folder')
    .option('--blind-only', 'only the shared pages that were labelled blind')
    .option('--given-only', 'leave out accepted predictions')
    .option('--models', 'compare model-labelled labels too')
    .option('--json', 'one line of JSON')
    .action(async (folder: string, options: ComparisonOptions & { json?: boolean }) => {
      const workspace = await Workspace.open(folder)
      for (const log of workspace.damage) console.error(`pagewalk: ${describeDamage(log)}`)
      const { withheld, ...comparison } = compareLabellers(workspace, options)
      if (!comparison.leaves) {
        const advice =
          options.blindOnly || options.givenOnly ? ', within these options' : '. Merge a colleague’s copy first'
        throw new UserError(`No two labellers have labelled the same part of a page${advice}.`)
      }
      await printLine(
        options.json ? JSON.stringify({ categories: CATEGORIES, ...comparison }) : printable(describe(comparison)),
      )
    })
}
