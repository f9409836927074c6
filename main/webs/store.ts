import { randomUUID } from 'node:crypto'
import { readdir, stat } from 'node:fs/promises'
import { join } from 'node:path'
import pLimit from 'p-limit'
import { z } from 'zod'
import { UserError } from '../../engine/errors.ts'
import { checkTemplates } from '../../engine/webs/hptl/check.ts'
import { INDEX_FILE, templateFile, writeWebFiles } from '../../engine/webs/hptl/web-files.ts'
import type { Recorded, Visit } from '../../engine/webs/record/visit.ts'
import { type PersonalWeb, templatesOf, tidyWeb } from '../../engine/webs/web.ts'
import { CopyFiles, sitesIn } from '../disk/copy-files.ts'
import { unlessMissing, writeDurably } from '../disk/durable.ts'
import { removeFile } from '../disk/retrying.ts'
import { readVersioned } from '../disk/versioned.ts'
import { userFolder } from '../paths.ts'
import { readWebFolder, TEMPLATE_FILE } from './files.ts'
import { type Reason, TemplateHistory } from './history.ts'

/** What a change may alter. Both are its own copies. */
interface Records extends Recorded {
  /** Templates whose history and draft must go, because they hold something that is to be forgotten. */
  purged: Set<number>
}

export interface WebChange {
  /** Something was forgotten, so whoever keeps copies of pages should drop them. */
  forgotten: boolean
}

const VISITS_FILE = 'visits.json'
const VISITS_VERSION = 1
const visitsSchema = z.object({
  visits: z.array(z.custom<Visit>((visit) => typeof (visit as Visit)?.url === 'string')),
})
/** These move at every visit, and make no new version. */
const RUNNING_VALUES = / (visits|timeSpent|frequency|recency|seen)="[^"]*"/g

/** The user's personal web on disk: an exported folder, with its history and the visits beside it. */
export class WebStore {
  readonly history: TemplateHistory
  private readonly inTurn = pLimit(1)
  private readonly listeners = new Set<(change: WebChange) => void>()
  private known?: { stamp: string; web: PersonalWeb; files?: Map<string, string> }

  constructor(
    readonly folder: string,
    private readonly copies?: CopyFiles<unknown>,
  ) {
    this.history = new TemplateHistory(join(folder, 'history'))
  }

  /** The web as it is on disk. It is the same object until the files change, so do not alter it. */
  read(): Promise<PersonalWeb> {
    return this.inTurn(() => this.load())
  }

  /** Oldest first. */
  async visits(): Promise<Visit[]> {
    return (await readVersioned(join(this.folder, VISITS_FILE), VISITS_VERSION, visitsSchema))?.visits ?? []
  }

  /** Changes the web and resolves once that is on disk. If `edit` throws, nothing changes. */
  change<T>(reason: Reason, edit: (records: Records) => T | Promise<T>): Promise<T> {
    return this.inTurn(async () => {
      const [old, oldVisits] = [await this.load(), await this.visits()]
      const records = { ...structuredClone({ web: old, visits: oldVisits }), purged: new Set<number>() }
      const result = await edit(records)
      const { web, visits, purged } = records
      tidyWeb(web)
      // What could not be read back must not be written.
      const [fault] = checkTemplates(templatesOf(web))
      if (fault) throw new UserError(`Template ${fault.hpt.id} was left as it is: ${fault.message}`)
      const [before, after] = [this.known?.files ?? writeWebFiles(old), writeWebFiles(web)]
      const removed = templatesOf(old).filter((hpt) => !after.has(templateFile(hpt)))

      for (const id of [...purged, ...removed.map((hpt) => hpt.id)]) await this.history.purge(id)
      for (const hpt of templatesOf(web)) {
        const [was, text = ''] = [before, after].map((files) => files.get(templateFile(hpt)))
        const differs =
          reason === 'edited' ? was !== text : was?.replace(RUNNING_VALUES, '') !== text.replace(RUNNING_VALUES, '')
        if (differs || purged.has(hpt.id)) await this.history.add(hpt.id, reason, text)
      }
      // The index comes after the files that it names, and they go only after it, so a crash leaves a whole web.
      for (const [name, text] of after) {
        if (before.get(name) !== text || !this.known?.stamp) await writeDurably(join(this.folder, name), text)
      }
      for (const name of await readdir(this.folder)) {
        if (TEMPLATE_FILE.test(name) && !after.has(name)) await removeFile(join(this.folder, name))
      }
      if (JSON.stringify(visits) !== JSON.stringify(oldVisits)) {
        await writeDurably(join(this.folder, VISITS_FILE), JSON.stringify({ version: VISITS_VERSION, visits }))
      }
      this.known = { stamp: await this.stamp(), web, files: after }
      const forgotten = purged.size + removed.length > 0
      for (const listener of this.listeners) listener({ forgotten })
      // No proxy need be running to hear of it.
      if (forgotten) {
        const left = new Set(visits.map(({ id }) => id))
        const lost = sitesIn(
          removed,
          oldVisits.filter(({ id }) => !left.has(id)),
        )
        await this.copies?.erase([...sitesIn(templatesOf(web), visits)].filter((site) => !lost.has(site)))
      }
      return result
    })
  }

  /** Hears the changes made in this process. Returns the function that stops listening. */
  onChange(listener: (change: WebChange) => void): () => void {
    this.listeners.add(listener)
    return () => this.listeners.delete(listener)
  }

  /** Differs whenever a file does, and is empty while there is no web. */
  private async stamp(): Promise<string> {
    const names = (await readdir(this.folder).catch(unlessMissing)) ?? []
    if (!names.includes(INDEX_FILE)) return ''
    const facts = await Promise.all(
      names.filter((name) => name.endsWith('.xml')).map((name) => stat(join(this.folder, name)).catch(unlessMissing)),
    )
    return facts.map((file) => `${file?.ino} ${file?.mtimeMs} ${file?.size}`).join()
  }

  private async load(): Promise<PersonalWeb> {
    const stamp = await this.stamp()
    if (this.known?.stamp !== stamp) {
      const web = stamp ? readWebFolder(this.folder, tidyWeb) : { id: randomUUID(), name: 'My web', entryPoints: [] }
      this.known = { stamp, web }
    }
    return this.known.web
  }
}

const stores = new Map<string, WebStore>()

/** The one store of the user's own web. */
export function userWeb(): WebStore {
  const folder = join(userFolder(), 'web')
  const store = stores.get(folder) ?? new WebStore(folder, new CopyFiles())
  stores.set(folder, store)
  return store
}
