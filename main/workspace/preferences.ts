import { hostname } from 'node:os'
import { join } from 'node:path'
import pLimit from 'p-limit'
import { z } from 'zod'
import { UserError } from '../../engine/errors.ts'
import { labellerNameSchema } from '../../engine/labels/events.ts'
import { DEFAULT_METHOD } from '../../engine/methods/rank.ts'
import { writeDurably } from '../disk/durable.ts'
import { readVersioned } from '../disk/versioned.ts'
import { hashOf } from '../hash.ts'
import { userFolder } from '../paths.ts'

const VERSION = 1

const preferencesSchema = z.object({
  labeller: labellerNameSchema,
  /** Hides predictions and other people's labels on every page. */
  blind: z.boolean().default(false),
  method: z.string().min(1).default(DEFAULT_METHOD),
  /**
   * A file in the workspace's models folder, or a full path. Empty for the shipped model. Absent for the running
   * model, or the shipped one until there is that.
   */
  model: z.string().optional(),
  /** The name of rank settings that are saved in the workspace. Absent for the defaults. */
  settings: z.string().optional(),
  /** Tells them from later settings that take the name once they are deleted. */
  settingsId: z.string().optional(),
})

/** One person's choices in one workspace. They live in the user's own folder, so they never meet a colleague's. */
export type Preferences = z.infer<typeof preferencesSchema>

const fileSchema = z.object({
  version: z.literal(VERSION),
  /** The name last chosen, for workspaces that are new to this user. */
  labeller: labellerNameSchema.optional(),
  /** Folders that the window has shown, latest first. */
  recent: z.array(z.string()).default([]),
  workspaces: z.record(z.string(), preferencesSchema).default({}),
})

type PreferencesFile = z.infer<typeof fileSchema>

const pathOfFile = (): string => join(userFolder(), 'preferences.json')

async function readAll(): Promise<PreferencesFile> {
  return (await readVersioned(pathOfFile(), VERSION, fileSchema)) ?? fileSchema.parse({ version: VERSION })
}

const inTurn = pLimit(1)

function change(edit: (file: PreferencesFile) => void): Promise<void> {
  return inTurn(async () => {
    const file = await readAll()
    edit(file)
    await writeDurably(pathOfFile(), `${JSON.stringify(file, null, 2)}\n`)
  })
}

/** Tells this user's copy of a workspace from every other, without giving away a name or a path. */
export function installationOf(folder: string): string {
  return hashOf(JSON.stringify([hostname(), userFolder(), folder]), 10)
}

/** Until a user names themselves they go by such a handle, so that two who never do are still told apart. */
export function isMadeUp(name: string): boolean {
  return /^labeller-[0-9a-f]{4}$/.test(name)
}

/** This user's own work in progress on a workspace, which colleagues do not get. */
export function ownFolderOf(folder: string): string {
  return join(userFolder(), 'work', hashOf(folder, 16))
}

function preferencesIn(file: PreferencesFile, folder: string): Preferences {
  const labeller = file.labeller ?? `labeller-${installationOf('').slice(0, 4)}`
  return file.workspaces[folder] ?? preferencesSchema.parse({ labeller })
}

export async function readPreferences(folder: string): Promise<Preferences> {
  return preferencesIn(await readAll(), folder)
}

export async function writePreferences(folder: string, wanted: Preferences): Promise<Preferences> {
  const { data: preferences, error } = preferencesSchema.safeParse(wanted)
  if (error) throw new UserError(error.issues[0].message)
  await change((file) => {
    file.workspaces[folder] = preferences
    file.labeller = preferences.labeller
  })
  return preferences
}

export async function recentWorkspaces(): Promise<string[]> {
  return (await readAll()).recent
}

export function rememberWorkspace(folder: string): Promise<void> {
  return change((file) => {
    // From now on the name holds here, whatever is chosen in other workspaces.
    file.workspaces[folder] = preferencesIn(file, folder)
    file.labeller ??= file.workspaces[folder].labeller
    file.recent = [...new Set([folder, ...file.recent])].slice(0, 10)
  })
}
