import type { Page } from '../page/page.ts'
import { collapseSpace } from '../page/tags.ts'
import { type Category, NONE } from '../scheme/categories.ts'
import { type BodyNode, indexBody, shownLeaves } from './body-index.ts'
import {
  describeProvenance,
  type ExportedPage,
  labelledRuns,
  predictorOf,
  provenanceOf,
  rounded,
  type Stamp,
} from './exported-page.ts'

/** The texts that stand for each leaf. Label Studio moves a range that starts or ends anywhere else. */
function textsByLeaf(html: string, page: Page): Map<number, BodyNode[]> {
  const texts = new Map<number, BodyNode[]>()
  for (const node of shownLeaves(indexBody(html), page)) {
    if (!node.text) continue
    if (!texts.has(node.leaf)) texts.set(node.leaf, [])
    texts.get(node.leaf)?.push(node)
  }
  return texts
}

/** With a blank wherever something, such as a line break, lies between two of its texts. */
function textOf(range: BodyNode[]): string {
  return collapseSpace(
    range.map(({ text = '', start }, at) => (start > range[at - 1]?.end ? ` ${text}` : text)).join(''),
  )
}

function resultOf(id: string, range: BodyNode[], category: Category): object {
  const [first, last] = [range[0], range[range.length - 1]]
  return {
    id,
    from_name: 'category',
    to_name: 'page',
    type: 'hypertextlabels',
    value: {
      start: first.shownPath,
      end: last.shownPath,
      startOffset: first.start - first.shownStart,
      endOffset: last.end - last.shownStart,
      globalOffsets: { start: first.start, end: last.end },
      text: textOf(range),
      hypertextlabels: [category],
    },
  }
}

/** A task for `html`, made by `markForLabelStudio`, and how many labels it cannot hold: those within shadow trees. */
export function labelStudioTask(
  id: number,
  { facts, segmented, layers, finished, ranking }: ExportedPage,
  { html, capture }: { html: string; capture: string },
  stamp: Stamp,
): { task: object; leftOut: number } {
  const shown = textsByLeaf(html, segmented.page)
  let leftOut = 0
  let count = 0
  const resultsFor = (leaves: number[], category: Category): object[] => {
    const range = leaves.flatMap((leaf) => shown.get(leaf) ?? [])
    return range.length ? [resultOf(`r${++count}`, range, category)] : []
  }

  const annotations = layers.map(({ labeller, labels }) => {
    const runs = labelledRuns(segmented, labels)
    const times = runs.map(({ label }) => label.time).sort()
    leftOut += runs.filter(({ leaves }) => !leaves.every((leaf) => shown.has(leaf))).length
    return {
      // Label Studio refuses a user that it does not know, so the labeller is named in each result instead.
      completed_by: null,
      was_cancelled: false,
      ground_truth: labeller === undefined,
      created_at: times[0],
      updated_at: times.at(-1),
      result: runs.flatMap(({ label, leaves }) => {
        const meta = {
          text: [describeProvenance(label)],
          pagewalk: { category: label.category, ...provenanceOf(label) },
        }
        return resultsFor(leaves, label.category).map((result) => ({ ...result, meta }))
      }),
    }
  })

  const { categories, scores } = ranking()
  const certainty = (block: number): number => scores[block][categories[block]] ?? 0
  const prediction = {
    model_version: predictorOf(stamp),
    score: rounded(categories.reduce((sum, _, block) => sum + certainty(block), 0) / (categories.length || 1)),
    result: segmented.blocks
      .filter(({ id: block }) => categories[block] !== NONE)
      .flatMap(({ id: block, leaves }) =>
        resultsFor(leaves, categories[block]).map((result) => ({ ...result, score: rounded(certainty(block)) })),
      ),
  }
  const data = { pagewalk_page: facts.id, url: facts.url, title: facts.title, html }
  // A label that is missing from a finished page would come back as a negative.
  const meta = { page: facts, stamp, finished: leftOut ? [] : finished, capture }
  return { task: { id, meta, data, annotations, predictions: [prediction] }, leftOut }
}
