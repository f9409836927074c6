// Usage: npx tsx test/bench/ranking-speed.ts [DATA]
// Times segmenting, the five graphs and their walks under method learned, without loading or capturing.
import { join } from 'node:path'
import { setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'
import { median, quantile } from 'd3'
import { prepareRanking } from '../../engine/methods/rank.ts'
import type { Page } from '../../engine/page/page.ts'
import { segmentPage } from '../../engine/segment/segment.ts'
import { runLearning } from '../../main/cli/learning.ts'
import { loadRanker } from '../../main/ranking/ranker.ts'
import { readSources } from '../../main/sources/read.ts'

const RUNS = 5

process.env.PAGEWALK_LOOPBACK_ONLY = '1'
setFlagsFromString('--expose-gc')
const collect: () => void = runInNewContext('gc')
const ranker = await loadRanker()

function rank(page: Page) {
  const prepared = prepareRanking(segmentPage(page), ranker)
  return { prepared, ranking: prepared.rank() }
}

function time(page: Page): number {
  const runs = Array.from({ length: RUNS }, () => {
    const start = performance.now()
    rank(page)
    return performance.now() - start
  })
  // The quickest run is the one that other work disturbed least.
  return Math.min(...runs)
}

function heldMegabytes(): number {
  collect()
  collect()
  const { heapUsed, arrayBuffers } = process.memoryUsage()
  return (heapUsed + arrayBuffers) / 2 ** 20
}

/** The page with its body's children repeated, each copy below the last. */
function repeated(page: Page, copies: number): Page {
  const start = page.nodes.findIndex(({ tag }) => tag === 'body') + 1
  const length = page.nodes[start - 1].end - start
  const nodes = page.nodes
    .slice(0, start)
    .map((node) => ({ ...node, end: node.end > start ? start + copies * length : node.end }))
  for (let copy = 0; copy < copies; copy++)
    for (const node of page.nodes.slice(start, start + length)) {
      const parent = node.parent < start ? node.parent : node.parent + copy * length
      nodes.push({
        ...node,
        parent,
        end: node.end + copy * length,
        rect: node.rect?.with(1, node.rect[1] + copy * page.height) as typeof node.rect,
      })
    }
  return { ...page, height: copies * page.height, nodes }
}

const pages = await runLearning(async (capture) => {
  const captured: Page[] = []
  for await (const source of readSources([join(process.argv[2] ?? '../shared/data', 'modern')]))
    if ('saved' in source) captured.push(await capture(source.saved, source.source))
  return captured
})
const sizes = pages.map((page) => rank(page).ranking.categories.length)
const times = pages.map(time)
console.log(
  `modern, ${pages.length} pages, median ${median(sizes)} blocks: median ${median(times)?.toFixed(1)} ms, 95th percentile ${quantile(times, 0.95)?.toFixed(1)} ms`,
)

const typical = sizes.indexOf(sizes.toSorted((a, b) => a - b)[sizes.length >> 1])
const [small, large] = [1, 10].map((scale) => {
  const page = repeated(pages[typical], scale * Math.round(2000 / sizes[typical]))
  const milliseconds = time(page)
  const before = heldMegabytes()
  const result = rank(page)
  const megabytes = heldMegabytes() - before
  console.log(
    `${result.ranking.categories.length} blocks: ${milliseconds.toFixed(0)} ms, ${megabytes.toFixed(1)} MB held`,
  )
  return { milliseconds, megabytes }
})
console.log(
  `ten times the blocks: ${(large.milliseconds / small.milliseconds).toFixed(1)}× the time, ${(large.megabytes / small.megabytes).toFixed(1)}× the memory`,
)
