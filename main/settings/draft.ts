import { join } from 'node:path'
import pLimit from 'p-limit'
import { z } from 'zod'
import { rankSettingsSchema } from '../../engine/methods/settings.ts'
import { writeDurably } from '../disk/durable.ts'
import { removeFile } from '../disk/retrying.ts'
import { readVersioned } from '../disk/versioned.ts'
import { ownFolderOf } from '../workspace/preferences.ts'
import type { Workspace } from '../workspace/workspace.ts'

const VERSION = 1

const draftSchema = z.object({
  /** The saved settings that were changed; empty for the defaults. */
  name: z.string(),
  settings: rankSettingsSchema,
})

/** Changes to rank settings that are not saved in the workspace. */
export type SettingsDraft = z.infer<typeof draftSchema>

const fileOf = ({ folder }: Workspace): string => join(ownFolderOf(folder), 'settings-draft.json')

const inTurn = pLimit(1)

export function readDraft(workspace: Workspace): Promise<SettingsDraft | undefined> {
  return inTurn(() => readVersioned(fileOf(workspace), VERSION, draftSchema))
}

export function keepDraft(workspace: Workspace, draft: SettingsDraft | undefined): Promise<void> {
  const file = fileOf(workspace)
  return inTurn(() =>
    draft ? writeDurably(file, `${JSON.stringify({ version: VERSION, ...draft })}\n`) : removeFile(file),
  )
}
