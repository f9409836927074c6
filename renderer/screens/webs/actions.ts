import { api } from '../../api/api.ts'
import { pickFiles, pickSavePath } from '../../files/pick.tsx'
import { toast } from '../../ui/toasts.tsx'
import { oneAtATime } from '../one-at-a-time.ts'
import { useWebs } from './state.ts'

function pickWebPath(title: string, name: string, kind: 'zip' | 'folder'): Promise<string | undefined> {
  return pickSavePath(kind === 'zip' ? { title, name: `${name}.zip`, extension: 'zip' } : { title, name })
}

export async function exportWeb(kind: 'zip' | 'folder'): Promise<void> {
  const path = await pickWebPath(`Export the personal web as a ${kind}`, 'personal-web', kind)
  if (!path) return
  await api.webs.exportTo(path)
  toast(`Exported to ${path}.`)
}

export async function backUpWeb(kind: 'zip' | 'folder'): Promise<void> {
  const path = await pickWebPath(`Save a private backup as a ${kind}`, 'personal-web-private-backup', kind)
  if (!path) return
  await api.webs.backUpTo(path)
  toast(`Saved a private backup to ${path}.`)
}

export async function importPaths(paths: string[]): Promise<void> {
  for (const path of paths) toast(await api.webs.importFrom(path))
}

export async function importWeb(kind: 'zip' | 'folder'): Promise<void> {
  const title = `Import a personal web from a ${kind}`
  await importPaths(await pickFiles(kind === 'zip' ? { title, extensions: ['zip'] } : { title, kind }))
}

export const checkSites = oneAtATime(async (): Promise<void> => {
  useWebs.setState({ view: 'tree' })
  toast((await api.webs.checkSites()).summary)
})
