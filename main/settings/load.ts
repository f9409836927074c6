import { readFile, stat } from 'node:fs/promises'
import { messageOf, UserError } from '../../engine/errors.ts'
import { checkFactors } from '../../engine/methods/learned/term-names.ts'
import { checkSettings, type RankSettings } from '../../engine/methods/settings.ts'
import { decodeJson } from '../decoding.ts'
import { isWorkspace } from '../workspace/format.ts'
import { recentWorkspaces } from '../workspace/preferences.ts'
import { savedSettings } from '../workspace/saved-settings.ts'
import { Workspace } from '../workspace/workspace.ts'

const MOST_BYTES = 2 ** 20

/** The user's own edge terms that a file may weigh; `any` where they are not known until the pages are read. */
type OwnTerms = readonly string[] | 'any'

async function readSettingsFile(file: string, size: number, ownTerms: OwnTerms): Promise<RankSettings> {
  try {
    if (size > MOST_BYTES) throw new UserError('It is larger than the limit of 1 MB for settings.')
    const settings = checkSettings(decodeJson(await readFile(file)))
    if (ownTerms !== 'any') checkFactors(settings, ownTerms)
    return settings
  } catch (error) {
    throw new UserError(`${file}: ${messageOf(error)}`)
  }
}

/** A file, or else a name in the workspace that is the current folder, or else in the one that was last open. */
export async function loadSettings(nameOrFile: string, ownTerms: OwnTerms = []): Promise<RankSettings> {
  const file = await stat(nameOrFile).catch(() => undefined)
  if (file && !file.isDirectory()) return readSettingsFile(nameOrFile, file.size, ownTerms)
  const folder = (await isWorkspace('.')) ? '.' : (await recentWorkspaces())[0]
  const missing = `There is no settings file "${nameOrFile}"`
  if (!folder || !(await isWorkspace(folder)))
    throw new UserError(`${missing}, and no workspace to look for that name in.`)
  const workspace = await Workspace.open(folder)
  const saved = savedSettings(workspace)
  if (saved.has(nameOrFile)) return checkSettings(saved.get(nameOrFile))
  const names = saved.size ? `only ${[...saved.keys()].map((name) => `"${name}"`).join(', ')}` : 'none saved'
  throw new UserError(`${missing}, and the workspace ${workspace.folder} has ${names}.`)
}
