import { readdir, readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { gunzipSync, gzipSync } from 'node:zlib'
import pLimit from 'p-limit'
import { UserError } from '../../engine/errors.ts'
import { unlessMissing, writeDurably } from '../disk/durable.ts'
import { removeFile, removeFolder } from '../disk/retrying.ts'

const REASONS = ['recorded', 'followed', 'edited', 'mended', 'restored', 'imported'] as const
export type Reason = (typeof REASONS)[number]

export interface Version {
  name: string
  /** Milliseconds since 1970. */
  time: number
  reason: Reason
}

export interface DraftText {
  text: string
  /** The template as it stood when the draft began. */
  base: string
}

const DRAFT_FILES = ['draft.xml', 'draft-base.xml']
const VERSION_FILE = new RegExp(`^(\\d+)-(${REASONS.join('|')})\\.xml\\.gz$`)
/** Of each kind, so that daily browsing does not push out what the person wrote. */
const VERSIONS_KEPT = 20

/** For each template, its earlier versions and its unsaved draft. */
export class TemplateHistory {
  private readonly inTurn = pLimit(1)

  constructor(private readonly folder: string) {}

  private path(template: number, name = ''): string {
    return join(this.folder, String(Number(template)), name)
  }

  /** Newest first. */
  async versions(template: number): Promise<Version[]> {
    const names = (await readdir(this.path(template)).catch(unlessMissing)) ?? []
    return names
      .flatMap((name) => {
        const [, time, reason] = VERSION_FILE.exec(name) ?? []
        return time ? { name, time: Number(time), reason: reason as Reason } : []
      })
      .sort((a, b) => b.time - a.time)
  }

  async add(template: number, reason: Reason, text: string): Promise<void> {
    const versions = await this.versions(template)
    const time = Math.max(Date.now(), (versions[0]?.time ?? 0) + 1)
    await writeDurably(this.path(template, `${time}-${reason}.xml.gz`), gzipSync(text))
    const surplus = versions.filter((version) => version.reason === reason).slice(VERSIONS_KEPT - 1)
    for (const { name } of surplus) await removeFile(this.path(template, name))
  }

  async read(template: number, name: string): Promise<string> {
    const bytes = VERSION_FILE.test(name) ? await readFile(this.path(template, name)).catch(unlessMissing) : undefined
    if (!bytes) throw new UserError('That version is no longer kept.')
    return gunzipSync(bytes).toString()
  }

  draft(template: number): Promise<DraftText | undefined> {
    return this.inTurn(() => this.readDraft(template))
  }

  setDraft(template: number, text: string, base: string): Promise<void> {
    return this.inTurn(async () => {
      const [textFile, baseFile] = DRAFT_FILES.map((name) => this.path(template, name))
      if ((await this.readDraft(template))?.base !== base) {
        // Beside another base, the old text would mean other edits.
        await removeFile(textFile)
        await writeDurably(baseFile, base)
      }
      await writeDurably(textFile, text)
    })
  }

  /** Only if it has this text, since it may be another window's by now. */
  dropDraft(template: number, text: string): Promise<void> {
    return this.inTurn(async () => {
      if ((await this.readDraft(template))?.text !== text) return
      for (const name of DRAFT_FILES) await removeFile(this.path(template, name))
    })
  }

  private async readDraft(template: number): Promise<DraftText | undefined> {
    const [text, base] = await Promise.all(
      DRAFT_FILES.map((name) => readFile(this.path(template, name), 'utf8').catch(unlessMissing)),
    )
    return text === undefined || base === undefined ? undefined : { text, base }
  }

  purge(template: number): Promise<void> {
    return removeFolder(this.path(template))
  }
}
