import { appendFile, mkdir, writeFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import type { ExportedPage, PageFacts, Stamp } from '../../engine/formats/exported-page.ts'
import { type Codec, portableCopy } from '../../engine/formats/portable-copy.ts'
import type { ScreenBoxes } from '../../engine/formats/screen-boxes.ts'
import { SPLITS, type Split, splitSites } from '../../engine/formats/splits.ts'
import type { Snapshot } from '../../engine/page/page.ts'
import { hashOf } from '../hash.ts'

/** What the writer of a format works with. */
export interface ExportJob {
  /** The file to write, or a folder that exists and is empty. */
  path: string
  stamp: Stamp
  /** The pages to come, in order. */
  listed: (PageFacts & { labelled: boolean })[]
  /** Calls back with each page in turn. One that fails is reported, so the callback should write last. */
  eachPage(write: (page: ExportedPage, number: number) => Promise<unknown> | unknown): Promise<void>
  snapshot(page: ExportedPage): Promise<Snapshot>
  screenshot(page: ExportedPage): Promise<{ png: Uint8Array; boxes: ScreenBoxes }>
  /** Tells the user of something that the format cannot hold. */
  note(page: ExportedPage, message: string): void
}

export interface ExportReport {
  pages: number
  /** What was left out although nothing failed. */
  notes: string[]
  failures: string[]
}

export type Writer = (job: ExportJob) => Promise<void>

const codec: Codec = {
  text: (bytes) => Buffer.from(bytes).toString(),
  base64: (content) => Buffer.from(content).toString('base64'),
}

export async function portableHtml(
  job: ExportJob,
  page: ExportedPage,
  mark?: (html: string) => string,
): Promise<string> {
  return portableCopy(await job.snapshot(page), codec, mark)
}

export async function writeInto(folder: string, steps: string[], content: string | Uint8Array): Promise<void> {
  const path = join(folder, ...steps)
  await mkdir(dirname(path), { recursive: true })
  await writeFile(path, content)
}

export function prettyJson(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`
}

/** Appends a JSON array to a file, as `fill` adds its items. */
export async function appendArray(
  path: string,
  fill: (add: (items: object[]) => Promise<void>) => Promise<void>,
): Promise<void> {
  let count = 0
  await appendFile(path, '[')
  await fill((items) =>
    appendFile(path, items.map((item) => `${count++ ? ',' : ''}\n${JSON.stringify(item)}`).join('')),
  )
  await appendFile(path, '\n]')
}

/** An object's JSON up to the value of one more field. */
export function openedFor(field: string, head: object): string {
  return `${JSON.stringify(head).slice(0, -1)},"${field}":`
}

/** A page without an address is a site of its own. */
export function siteKey({ site, id }: PageFacts): string {
  return site || `page ${id}`
}

/** Splits the labelled pages by site, and writes down how. */
export async function writeSplits({ path, listed }: ExportJob): Promise<(page: PageFacts) => Split> {
  const sizes = new Map<string, number>()
  for (const page of listed) if (page.labelled) sizes.set(siteKey(page), (sizes.get(siteKey(page)) ?? 0) + 1)
  const shuffled = [...sizes]
    .map((site) => ({ site, hash: hashOf(site[0]) }))
    .sort((a, b) => (a.hash < b.hash ? -1 : 1))
  const splits = splitSites(new Map(shuffled.map(({ site }) => site)))
  const sitesOf = (split: Split): string[] => [...splits.keys()].filter((site) => splits.get(site) === split).sort()
  await writeInto(path, ['splits.json'], prettyJson(Object.fromEntries(SPLITS.map((split) => [split, sitesOf(split)]))))
  return (page) => splits.get(siteKey(page)) ?? 'train'
}
