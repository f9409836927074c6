import { join } from 'node:path'
import { z } from 'zod'
import { outsidePageSchema } from '../../engine/formats/predictions.ts'
import type { OutsidePage } from '../../engine/page/outside.ts'
import { allNames, hasNames, namesIn, type OwnData, type OwnNames, ownPartOf } from '../../engine/page/own-data.ts'
import { type Category, NONE } from '../../engine/scheme/categories.ts'
import { counterpart, type Scheme } from '../../engine/scheme/scheme.ts'
import { hashOf } from '../hash.ts'
import { FILE_NAME, type FileStore } from './file-store.ts'
import { LogFolder, parseLine } from './log-folder.ts'

const recordSchema = z.object({
  name: z.string().min(1),
  page: z.string(),
  time: z.string(),
  /** The `OutsidePage`, as JSON, with categories by id. Null if it was removed. */
  file: z.string().regex(FILE_NAME).nullable(),
  /** False if it brings only features or edges. */
  predicts: z.boolean(),
  /** The names of its features and of its edges' terms. */
  columns: z.array(z.string()).optional(),
  terms: z.array(z.string()).optional(),
})

type PredictionRecord = z.infer<typeof recordSchema>

export interface ListedPredictions {
  name: string
  pages: number
  /** Of the last import. */
  time: string
}

/** A colleague's clock may be ahead. */
function timeAfter(had: PredictionRecord | undefined): string {
  return new Date(Math.max(Date.now(), Date.parse(had?.time ?? '') + 1 || 0)).toISOString()
}

function renamed({ blocks, edges }: OutsidePage, rename: (category: Category) => Category): OutsidePage {
  const scoresOf = (scores: Record<Category, number>): Record<Category, number> => {
    const sums = new Map<Category, number>()
    for (const [own, score] of Object.entries(scores)) sums.set(rename(own), (sums.get(rename(own)) ?? 0) + score)
    return Object.fromEntries(sums)
  }
  return {
    blocks: blocks.map(({ category, scores, ...rest }) => ({
      ...rest,
      category: category && rename(category),
      scores: scores && scoresOf(scores),
    })),
    edges,
  }
}

async function readPredictions(files: FileStore, file: string, scheme: Scheme): Promise<OutsidePage> {
  const stored = outsidePageSchema.parse(JSON.parse(new TextDecoder().decode(await files.readChecked(file))))
  return renamed(stored, (id) => counterpart(scheme, { id, name: id }) ?? NONE)
}

/** What other programs say of a workspace's pages: a file for each name and page, and logs that list them. */
export class PredictionStore {
  readonly logs: LogFolder<PredictionRecord>
  readonly #byName = new Map<string, Map<string, PredictionRecord>>()
  readonly #keys = new Map<string, string>()
  #own?: [name: string, OwnNames][]

  constructor(
    folder: string,
    private readonly files: FileStore,
    private readonly installation: string,
  ) {
    this.logs = new LogFolder(join(folder, 'predictions'), {
      write: JSON.stringify,
      read: (line) => parseLine(line, recordSchema),
    })
  }

  /** Reads what is new in the logs, and returns the pages that it touches. */
  async refresh(): Promise<string[]> {
    const { entries, afresh } = await this.logs.read()
    if (afresh) this.#byName.clear()
    if (afresh || entries.length) this.#keys.clear()
    if (afresh || entries.length) this.#own = undefined
    for (const record of entries) {
      if (this.#isNewer(record))
        this.#byName.set(record.name, (this.#byName.get(record.name) ?? new Map()).set(record.page, record))
    }
    return entries.map(({ page }) => page)
  }

  /** Every copy of the workspace picks the same of two. */
  #isNewer({ name, page, time, file }: PredictionRecord): boolean {
    const had = this.#byName.get(name)?.get(page)
    return !had || time + file > had.time + had.file
  }

  get names(): string[] {
    return [...this.#byName.keys()].filter((name) => this.recordsOf(name).length).sort()
  }

  /** The names that bring categories, and not only features or edges. */
  get methods(): string[] {
    return this.names.filter((name) => this.recordsOf(name).some(({ predicts }) => predicts))
  }

  recordsOf(name: string): PredictionRecord[] {
    return [...(this.#byName.get(name)?.values() ?? [])].filter(({ file }) => file)
  }

  list(): ListedPredictions[] {
    return this.names.map((name) => {
      const times = this.recordsOf(name).map(({ time }) => time)
      return { name, pages: times.length, time: times.sort()[times.length - 1] }
    })
  }

  fileOf(name: string, page: string): string | undefined {
    return this.#byName.get(name)?.get(page)?.file ?? undefined
  }

  /** Changes whenever anything under this name does. */
  keyOf(name: string): string {
    const key = this.#keys.get(name) ?? hashOf(JSON.stringify(this.recordsOf(name)), 16)
    this.#keys.set(name, key)
    return key
  }

  async read(name: string, page: string, scheme: Scheme): Promise<OutsidePage | undefined> {
    const file = this.fileOf(name, page)
    return file === undefined ? undefined : readPredictions(this.files, file, scheme)
  }

  /** All that there is for a page, by name. */
  async readAll(page: string, scheme: Scheme): Promise<Map<string, OutsidePage>> {
    const all = new Map<string, OutsidePage>()
    for (const name of this.names) {
      const outside = await this.read(name, page, scheme)
      if (outside) all.set(name, outside)
    }
    return all
  }

  /** The names that bring columns or edge terms, with what they bring. */
  get own(): [name: string, OwnNames][] {
    this.#own ??= this.names.flatMap((name): [string, OwnNames][] => {
      const brought = allNames(this.recordsOf(name))
      return hasNames(brought) ? [[name, brought]] : []
    })
    return this.#own
  }

  /** Changes whenever a column or an edge does. Empty if there are none. */
  get ownKey(): string {
    return this.own.map(([name]) => this.keyOf(name)).join()
  }

  async readOwn(page: string, scheme: Scheme): Promise<OwnData | undefined> {
    const sets = this.own.filter(([name]) => this.fileOf(name, page))
    if (!sets.length) return undefined
    const parts = await Promise.all(sets.map(([name]) => this.read(name, page, scheme)))
    return {
      names: allNames(sets.map(([, names]) => names)),
      parts: parts.flatMap((part) => (part ? ownPartOf(part) : [])),
    }
  }

  /** Replaces what the page had under this name, from the next refresh on. */
  async write(name: string, page: string, outside: OutsidePage, { categories }: Scheme): Promise<void> {
    const stored = renamed(outside, (category) => categories.find((own) => own.name === category)?.id ?? NONE)
    const file = await this.files.add(Buffer.from(JSON.stringify(stored)), 'json')
    const had = this.#byName.get(name)?.get(page)
    if (had?.file === file) return
    const predicts = outside.blocks.some(({ category }) => category !== undefined)
    await this.logs.append(this.installation, [
      { name, page, time: timeAfter(had), file, predicts, ...namesIn(outside) },
    ])
  }

  /** From the next refresh on. It is logged, so that a merge with an older copy does not bring them back. */
  async remove(name: string): Promise<void> {
    const removals = this.recordsOf(name).map((had) => ({
      name,
      page: had.page,
      time: timeAfter(had),
      file: null,
      predicts: false,
    }))
    if (removals.length) await this.logs.append(this.installation, removals)
  }

  /** Takes over what another workspace has for the pages that `isHere` accepts, where that is newer, and counts them. */
  async copy(from: PredictionStore, isHere: (page: string) => boolean): Promise<number> {
    const records = [...from.#byName.values()].flatMap((byPage) => [...byPage.values()])
    const fresh = records.filter((record) => isHere(record.page) && this.#isNewer(record))
    for (const { file } of fresh) if (file) await this.files.put(file, await from.files.readChecked(file))
    if (fresh.length) await this.logs.append(this.installation, fresh)
    return new Set(fresh.map(({ page }) => page)).size
  }
}
