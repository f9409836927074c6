import { stat } from 'node:fs/promises'
import type { Device } from '../../engine/handheld/devices.ts'
import { type EntryPoint, type PersonalWeb, templatesOf } from '../../engine/webs/web.ts'
import { CopyFiles, sitesIn } from '../disk/copy-files.ts'
import { unlessMissing } from '../disk/durable.ts'
import { loginPlaces, userLogins } from '../fetch/logins.ts'
import { placesOfEntry, type Reach } from '../fetch/reach.ts'
import { allDevices } from '../handheld/custom-devices.ts'
import { isSameSecret } from '../secrets.ts'
import { readWeb } from '../webs/files.ts'
import { HeadlineLog, headlineLogOf } from '../webs/headline-log.ts'
import { userWeb } from '../webs/store.ts'
import type { Library } from './library.ts'
import { headlinesFile, type Person, type ProxySettings, publishedFile, readSettings } from './people.ts'
import { ReadingHistory } from './reading-history.ts'
import { Site } from './site.ts'
import { WayOut } from './way-out.ts'

/** Other processes change the files, so they are looked at again this often. */
const LOOK_MILLISECONDS = 1000

/** The owner's own web reaches its private entry points, and whatever the owner has allowed. */
export function ownersReach(allowed: Reach): (entry: EntryPoint) => Reach {
  return ({ templates }) => [...allowed, ...placesOfEntry(templates[0].url)]
}

function lostTemplates(old: PersonalWeb, web: PersonalWeb): boolean {
  const kept = new Set(templatesOf(web).map(({ id }) => id))
  return templatesOf(old).some(({ id }) => !kept.has(id))
}

/** The owner's web and the published ones, kept in step with their files. */
export class Sites {
  private readonly looks = new Map<string, { value: Promise<unknown>; time: number }>()
  private readonly sites = new Map<string, { site: Site; stamp: unknown[] }>()
  private readonly ownHistory = new ReadingHistory(headlineLogOf(userWeb()), userWeb())

  /** `allowed` holds for everybody's web. */
  constructor(
    readonly library: Library,
    private readonly allowed: Reach = [],
  ) {}

  /** After a change that this process made. */
  lookAgain(): void {
    this.looks.clear()
  }

  settings(): Promise<ProxySettings> {
    return this.look('settings', readSettings)
  }

  devices(): Promise<Device[]> {
    return this.look('devices', allDevices)
  }

  own(): Promise<Site> {
    return this.look('own', async () => {
      const [{ key, allowed }, web] = await Promise.all([this.settings(), userWeb().read()])
      const own = [...allowed, ...loginPlaces(await userLogins.web.all())]
      const reachOf = ownersReach([...this.allowed, ...own])
      return this.renew(
        '',
        [web, own.join()],
        async () =>
          new Site({ web, library: this.library, history: this.ownHistory, key, wayOut: new WayOut(key), reachOf }),
      )
    })
  }

  async withSecret(secret: string): Promise<Site | undefined> {
    const settings = await this.settings()
    if (isSameSecret(secret, settings.secret)) return this.own()
    const person = settings.people.find((known) => isSameSecret(secret, known.secret))
    return person && this.look(`person ${person.secret}`, () => this.published(person, settings.key))
  }

  private async published(person: Person, key: string): Promise<Site> {
    const path = publishedFile(person.name)
    const file = await stat(path).catch(unlessMissing)
    return this.renew(person.secret, [file?.ino, file?.mtimeMs], async () => {
      const web = file ? await readWeb(path) : { id: person.name, name: person.name, entryPoints: [] }
      const log = new HeadlineLog(headlinesFile(person.name), async () => web)
      // What its author has forgotten goes here too.
      await log.change()
      return new Site({
        web,
        library: this.library,
        history: new ReadingHistory(log),
        key: `${key} ${person.name}`,
        wayOut: new WayOut(key),
        reachOf: () => this.allowed,
      })
    })
  }

  private async renew(name: string, stamp: unknown[], make: () => Promise<Site>): Promise<Site> {
    const old = this.sites.get(name)
    if (old?.stamp.every((part, at) => part === stamp[at])) return old.site
    const site = await make()
    if (old && !lostTemplates(old.site.options.web, site.options.web)) site.takePicturesOf(old.site)
    else if (old && !name) await this.forget(site.options.web)
    this.sites.set(name, { site, stamp })
    return site
  }

  /** What the owner has forgotten must leave the caches too. If another process did it, we may have stored more since. */
  private async forget(web: PersonalWeb): Promise<void> {
    this.library.forget()
    await new CopyFiles().erase(sitesIn(templatesOf(web), await userWeb().visits()))
  }

  private look<T>(name: string, read: () => Promise<T>): Promise<T> {
    const known = this.looks.get(name)
    if (known && Date.now() - known.time < LOOK_MILLISECONDS) return known.value as Promise<T>
    const value = read()
    this.looks.set(name, { value, time: Date.now() })
    return value
  }
}
