import { appendFile, mkdir } from 'node:fs/promises'
import { join } from 'node:path'
import { arffHeader, arffLines } from '../../engine/formats/arff.ts'
import { BYTE_ORDER_MARK, csvLines } from '../../engine/formats/csv.ts'
import { datasetCard, type LabellerCounts, type SplitCounts } from '../../engine/formats/dataset-card.ts'
import { countedLabels, type ExportedPage, type Stamp } from '../../engine/formats/exported-page.ts'
import { SPLITS, type Split } from '../../engine/formats/splits.ts'
import { blockColumns, blockRows } from '../../engine/formats/table.ts'
import { byCategory } from '../../engine/scheme/categories.ts'
import { answersOf } from '../../engine/scheme/scheme.ts'
import { type ExportJob, siteKey, writeInto, writeSplits } from './export-job.ts'
import { ParquetFile } from './parquet-file.ts'

export async function writeCsv({ path, stamp, eachPage }: ExportJob): Promise<void> {
  await appendFile(path, BYTE_ORDER_MARK + csvLines([blockColumns(stamp.scheme).map(({ name }) => name)]))
  await eachPage((page) => appendFile(path, csvLines(blockRows(page, stamp))))
}

export async function writeArff({ path, stamp, eachPage }: ExportJob): Promise<void> {
  const columns = blockColumns(stamp.scheme)
  await appendFile(path, arffHeader(columns, stamp))
  await eachPage((page) => appendFile(path, arffLines(columns, blockRows(page, stamp))))
}

function blockTable(path: string, stamp: Stamp): { add(page: ExportedPage): void; close(): void } {
  const columns = blockColumns(stamp.scheme).map(
    ({ name, type }) => [name, type === 'category' ? 'text' : type] as const,
  )
  const file = new ParquetFile(path, Object.fromEntries(columns), stamp)
  return {
    add(page) {
      for (const row of blockRows(page, stamp)) file.add(row, 8 * row.length)
    },
    close: () => file.close(),
  }
}

export async function writeParquet({ path, stamp, eachPage }: ExportJob): Promise<void> {
  const table = blockTable(path, stamp)
  await eachPage(table.add)
  table.close()
}

export async function writeHuggingFace(job: ExportJob): Promise<void> {
  const { path, stamp } = job
  const splitOf = await writeSplits(job)
  await mkdir(join(path, 'data'))
  const parts = new Map<Split, { table: ReturnType<typeof blockTable>; sites: Set<string>; counts: SplitCounts }>()
  const labellers = new Map<string, LabellerCounts>()
  await job.eachPage((page) => {
    const split = splitOf(page.facts)
    const part = parts.get(split) ?? {
      table: blockTable(join(path, 'data', `${split}.parquet`), stamp),
      sites: new Set(),
      counts: { split, sites: 0, pages: 0, blocks: 0, labels: byCategory(answersOf(stamp.scheme), () => 0) },
    }
    parts.set(split, part)
    part.table.add(page)
    part.counts.sites = part.sites.add(siteKey(page.facts)).size
    part.counts.pages++
    part.counts.blocks += page.segmented.blocks.length
    for (const label of countedLabels(page)) {
      if (!label) continue
      part.counts.labels[label.category]++
      const { labeller, origin } = label
      const key = `${labeller.name}\n${origin}`
      const blocks = (labellers.get(key)?.blocks ?? 0) + 1
      labellers.set(key, { labeller: labeller.name, kind: labeller.kind, origin, blocks })
    }
  })
  for (const { table } of parts.values()) table.close()
  const counts = SPLITS.flatMap((split) => parts.get(split)?.counts ?? [])
  await writeInto(path, ['README.md'], datasetCard(stamp, counts, [...labellers.values()]))
}
