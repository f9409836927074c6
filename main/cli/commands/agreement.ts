import type { Command } from 'commander'
import { UserError } from '../../../engine/errors.ts'
import type { PairAgreement } from '../../../engine/labels/agreement.ts'
import { explainNegatives, FEW_CATEGORIES, shownConfusion } from '../../../engine/labels/agreement-tables.ts'
import { formatCoefficient } from '../../../engine/labels/coefficients.ts'
import { sum } from '../../../engine/numbers.ts'
import { count } from '../../../engine/wording.ts'
import { printable, printLine } from '../../terminal.ts'
import { type Comparison, type ComparisonOptions, compareLabellers } from '../../workspace/comparison.ts'
import { describeDamage } from '../../workspace/log-folder.ts'
import { Workspace } from '../../workspace/workspace.ts'

type Figures = Omit<Comparison, 'withheld'>

/** The first column is aligned left, and the others right. */
function table(rows: (string | number)[][]): string[] {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => `${row[column]}`.length)))
  return rows.map((row) =>
    row.map((cell, at) => (at ? `${cell}`.padStart(widths[at]) : `${cell}`.padEnd(widths[at]))).join('  '),
  )
}

function describePair(figures: Figures, pair: PairAgreement): string[] {
  const { labellers, leaves, observed, positive, kappa, kappaByCategory } = pair
  const { names, counts } = shownConfusion(figures, pair)
  const isNumbered = names.length > FEW_CATEGORIES
  const alike = (100 * (observed ?? 0)).toFixed(1)
  return [
    `\n${labellers[0]} (rows) and ${labellers[1]} (columns): ${count(leaves, 'leaf', 'leaves')}, ${alike}% alike`,
    ...table([
      ['', ...names.map((name, at) => (isNumbered ? at + 1 : name)), 'all', 'kappa'],
      ...names.map((name, at) => [
        isNumbered ? `${`${at + 1}`.padStart(2)} ${name}` : name,
        ...counts[at],
        sum(counts[at]),
        formatCoefficient(kappaByCategory[name] ?? null),
      ]),
    ]),
    `Cohen’s kappa: ${formatCoefficient(kappa)}`,
    ...(figures.categories.includes(null) ? [`Positive agreement (F1): ${formatCoefficient(positive)}`] : []),
  ]
}

function describe(figures: Figures): string {
  const { categories, pages, leaves, accepted, negatives, alpha, alphaByCategory, pairs, disputed } = figures
  const [open, settled] = [sum(disputed.map((page) => page.open)), sum(disputed.map((page) => page.settled))]
  return [
    `${count(leaves, 'leaf', 'leaves')} on ${count(pages, 'page')} have labels from two or more.`,
    ...(accepted ? [`On ${accepted} of them two or more accepted a prediction; --given-only leaves those out.`] : []),
    ...(negatives ? [explainNegatives(figures)] : []),
    '',
    ...table([
      ['Krippendorff’s alpha', formatCoefficient(alpha)],
      ...categories
        .filter((name) => name !== null)
        .map((name) => [`  ${name}`, formatCoefficient(alphaByCategory[name])]),
    ]),
    ...pairs.flatMap((pair) => describePair(figures, pair)),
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
    .option('--json', 'print the result as JSON')
    .action(async (folder: string, options: ComparisonOptions & { json?: boolean }) => {
      const workspace = await Workspace.open(folder)
      for (const log of workspace.damage) console.error(`pagewalk: ${describeDamage(log)}`)
      const { withheld, ...comparison } = compareLabellers(workspace, options)
      if (!comparison.leaves) {
        const advice =
          options.blindOnly || options.givenOnly ? ', within these options' : '. Merge a colleague’s copy first'
        throw new UserError(`No two labellers have labelled the same part of a page${advice}.`)
      }
      await printLine(options.json ? JSON.stringify(comparison) : printable(describe(comparison)))
    })
}
