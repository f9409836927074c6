import { randomBytes } from 'node:crypto'
import { mkdir } from 'node:fs/promises'
import { join } from 'node:path'
import pLimit from 'p-limit'
import { z } from 'zod'
import { UserError } from '../../engine/errors.ts'
import { writeDurably } from '../disk/durable.ts'
import { removeFile } from '../disk/retrying.ts'
import { readVersioned } from '../disk/versioned.ts'
import { userFolder } from '../paths.ts'

const VERSION = 1
const NAME = /^[a-z\d][a-z\d_-]{0,39}$/
const secretSchema = z.string().min(16)

const personSchema = z.object({
  name: z.string().regex(NAME),
  /** In the address that they read at. */
  secret: secretSchema,
  /** In the address that they publish to. */
  token: secretSchema,
})

export type Person = z.infer<typeof personSchema>

const settingsSchema = z.object({
  version: z.literal(VERSION),
  /** Signs the links that the proxy hands out. */
  key: secretSchema,
  /** In the address of the owner's own web. */
  secret: secretSchema,
  people: z.array(personSchema),
  /** Private places that the owner has allowed for their own web. */
  allowed: z.array(z.string()).default([]),
  /** Where this user last published to. */
  publishesTo: z.string().optional(),
})

export type ProxySettings = z.infer<typeof settingsSchema>

const folder = (): string => join(userFolder(), 'proxy')
const settingsFile = (): string => join(folder(), 'settings.json')
export const publishedFile = (name: string): string => join(folder(), 'webs', `${name}.zip`)
export const headlinesFile = (name: string): string => join(folder(), 'headlines', `${name}.json`)
const inTurn = pLimit(1)

/** Five bits a character, in letters and digits that are hard to mistake on a small keyboard. */
function newSecret(length: number): string {
  return Array.from(randomBytes(length), (byte) => 'abcdefghijkmnpqrstuvwxyz23456789'[byte % 32]).join('')
}

export function changeSettings(edit: (settings: ProxySettings) => void): Promise<ProxySettings> {
  return inTurn(async () => {
    const fresh: ProxySettings = {
      version: VERSION,
      key: newSecret(52),
      secret: newSecret(16),
      people: [],
      allowed: [],
    }
    const settings = (await readVersioned(settingsFile(), VERSION, settingsSchema)) ?? fresh
    edit(settings)
    await mkdir(folder(), { recursive: true, mode: 0o700 })
    await writeDurably(settingsFile(), `${JSON.stringify(settings, null, 2)}\n`)
    return settings
  })
}

/** The secrets are made when they are first needed. */
export async function readSettings(): Promise<ProxySettings> {
  return (await readVersioned(settingsFile(), VERSION, settingsSchema)) ?? changeSettings(() => {})
}

export function renewOwnSecret(): Promise<ProxySettings> {
  return changeSettings((settings) => {
    settings.secret = newSecret(16)
  })
}

export async function addPerson(typedName: string): Promise<Person> {
  const person = { name: typedName.toLowerCase(), secret: newSecret(16), token: newSecret(32) }
  if (!NAME.test(person.name)) throw new UserError('A name is up to 40 letters, digits, hyphens and underscores.')
  await changeSettings(({ people }) => {
    if (people.some(({ name }) => name === person.name)) throw new UserError(`${person.name} is here already.`)
    people.push(person)
  })
  return person
}

export async function removePerson(typedName: string): Promise<void> {
  const name = typedName.toLowerCase()
  await changeSettings((settings) => {
    if (!settings.people.some((person) => person.name === name)) throw new UserError(`Nobody here is called ${name}.`)
    settings.people = settings.people.filter((person) => person.name !== name)
  })
  for (const file of [publishedFile(name), headlinesFile(name)]) await removeFile(file)
}
