import { UserError } from '../../engine/errors.ts'
import { checkSettings, type RankSettings } from '../../engine/methods/settings.ts'
import type { Workspace } from './workspace.ts'

interface Saved {
  name: string
  /** That of the event that first saved them. It lasts while they are replaced, until they are deleted. */
  id: string
  settings: unknown
}

function savedByName({ history }: Workspace): Map<string, Saved> {
  const saved = new Map<string, Saved>()
  for (const { name, id, settings } of history.changes('settings')) {
    if (settings === null) saved.delete(name)
    else saved.set(name, { name, id: saved.get(name)?.id ?? id, settings })
  }
  return saved
}

/** The rank settings that are saved in a workspace, by name. They are checked only when used. */
export function savedSettings(workspace: Workspace): Map<string, unknown> {
  return new Map(Array.from(savedByName(workspace), ([name, { settings }]) => [name, settings]))
}

/** Undefined for the defaults, to which settings give way for good when anyone deletes them. */
export function settingsInUse(workspace: Workspace, preferences = workspace.preferences): Saved | undefined {
  const saved = preferences.settings ? savedByName(workspace).get(preferences.settings) : undefined
  return saved?.id === (preferences.settingsId ?? saved?.id) ? saved : undefined
}

/** Puts settings in use on every screen. The empty name is that of the defaults. */
export async function adoptSettings(workspace: Workspace, name: string): Promise<void> {
  const saved = savedByName(workspace).get(name)
  if (name && !saved) throw new UserError(`The workspace has no settings named “${name}”.`)
  await workspace.prefer({ settings: saved?.name, settingsId: saved?.id })
}

/** Null deletes them. */
export async function saveSettings(workspace: Workspace, name: string, settings: RankSettings | null): Promise<void> {
  const checked = settings && JSON.parse(JSON.stringify(checkSettings(settings)))
  // A preference may hold a name alone, which the new settings must not inherit.
  if (workspace.preferences.settings === name && !settingsInUse(workspace)) await adoptSettings(workspace, '')
  await workspace.record([{ type: 'settings', name, settings: checked }])
}
