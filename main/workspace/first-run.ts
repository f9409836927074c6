import { realpath } from 'node:fs/promises'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { messageOf } from '../../engine/errors.ts'
import type { Capturer } from '../browser/capturer.ts'
import { unlessMissing } from '../disk/durable.ts'
import { userFolder } from '../paths.ts'
import { recentWorkspaces, rememberWorkspace } from './preferences.ts'
import { Workspace } from './workspace.ts'

/** The window gets the processor to itself for this long. */
const FIRST_SCREEN_MILLISECONDS = 1500

function warner(warnings: string[], what: string): (error: unknown) => undefined {
  return (error) => void warnings.push(`${what} ${messageOf(error)}`)
}

/** The first sample is enough for the first screen, so the others come in behind it. */
async function startSamples(workspace: Workspace, capturer: Capturer): Promise<void> {
  // Loaded late, as it brings the readers of every format with it.
  const { addSamples } = await import('./samples.ts')
  const samples = addSamples(workspace, capturer)
  const warn = warner(workspace.warnings, 'Not all the sample pages were added.')
  const finish = async (): Promise<void> => {
    await sleep(FIRST_SCREEN_MILLISECONDS)
    while (!(await samples.next()).done);
  }
  await samples.next().catch(warn)
  finish().catch(warn)
}

/** The folder that was named, else the one last used, else the user's own, which starts with the sample pages. */
export async function openStartingWorkspace(folder: string | undefined, capturer: () => Capturer): Promise<Workspace> {
  const warnings: string[] = []
  const [last] = await recentWorkspaces()
  let workspace = folder ? await Workspace.open(folder, { create: true }) : undefined
  if (last) workspace ??= await Workspace.open(last).catch(warner(warnings, 'Your last workspace did not open.'))
  workspace ??= await Workspace.open(join(userFolder(), 'workspace'), { create: true })
  workspace.warnings.push(...warnings)
  const isOwn = workspace.folder === (await realpath(join(userFolder(), 'workspace')).catch(unlessMissing))
  if (isOwn && !workspace.store.records.size) await startSamples(workspace, capturer())
  await rememberWorkspace(workspace.folder).catch(warner(workspace.warnings, 'Your preferences were not saved.'))
  return workspace
}
