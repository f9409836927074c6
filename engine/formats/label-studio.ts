import { collapseSpace } from '../page/tags.ts'
import { type Category, NONE } from '../scheme/categories.ts'
import { type BodyNode, indexBody } from './body-index.ts'
import {
  describeProvenance,
  type ExportedPage,
  labelledRuns,
  predictorOf,
  provenanceOf,
  rounded,
  type Stamp,
} from './exported-page.ts'

/** One range from the first text to the last, and one for each picture or control that lies outside it. */
function rangesOf(leaves: BodyNode[]): BodyNode[][] {
  const texts = leaves.filter(({ text }) => text !== undefined)
  const isInside = (leaf: BodyNode): boolean => leaf.start > texts[0]?.start && leaf.end < texts[texts.length - 1].end
  const apart = leaves.filter((leaf) => leaf.text === undefined && !isInside(leaf)).map((leaf) => [leaf])
  return texts.length ? [texts, ...apart] : apart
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
      start: first.path,
      end: last.path,
      startOffset: 0,
      endOffset: last.end - last.start,
      globalOffsets: { start: first.start, end: last.end },
      text: textOf(range),
      hypertextlabels: [category],
    },
  }
}

/** A task for `html`, the page's portable copy, and how many labels it cannot hold: those within shadow trees. */
export function labelStudioTask(
  id: number,
  { facts, segmented, layers, finished, ranking }: ExportedPage,
  html: string,
  stamp: Stamp,
): { task: object; leftOut: number } {
  const shown = new Map(indexBody(html).map((node) => [node.stamp, node]))
  let leftOut = 0
  let count = 0
  const resultsFor = (leaves: number[], category: Category): object[] =>
    rangesOf(leaves.flatMap((leaf) => shown.get(leaf) ?? [])).map((range) => resultOf(`r${++count}`, range, category))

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
  const meta = { page: facts, stamp, finished: leftOut ? [] : finished }
  return { task: { id, meta, data, annotations, predictions: [prediction] }, leftOut }
}
