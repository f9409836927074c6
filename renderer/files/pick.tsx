import type { PickOptions, SaveOptions } from '../../main/api/host.ts'
import { api } from '../api/api.ts'
import { bridge } from '../api/pipe.ts'
import { ask } from '../ui/ask.tsx'
import { OpenDialog } from './open-dialog.tsx'
import { agreedPath, SaveDialog } from './save-dialog.tsx'

/** Paths that main can read; none if the user cancels. `inPlace` is for what must not be an uploaded copy. */
export async function pickFiles(options: PickOptions & { inPlace?: boolean }): Promise<string[]> {
  return bridge ? ((await api.files.pick(options)) ?? []) : ask((answer) => <OpenDialog {...options} answer={answer} />)
}

/** Where main may write a file or make a folder. The user has agreed to replace what is there. */
export async function pickSavePath(options: SaveOptions): Promise<string | undefined> {
  if (!bridge) return ask((answer) => <SaveDialog {...options} answer={answer} />)
  const { extension } = options
  const path = await api.files.pickSavePath(options)
  // Some systems' dialogs leave the extension off, and so have asked about another file.
  return path && extension && !path.toLowerCase().endsWith(`.${extension}`) ? agreedPath('', path, extension) : path
}

/** Saves what the window holds on the user's own machine: by the system's dialog, or as a download. */
export async function saveFile(name: string, contents: string | Uint8Array | Blob): Promise<void> {
  const blob = new Blob([contents as BlobPart], { type: 'application/octet-stream' })
  if (bridge) {
    const path = await pickSavePath({ title: 'Save', name })
    if (path) await api.files.write(path, new Uint8Array(await blob.arrayBuffer()))
    return
  }
  const link = Object.assign(document.createElement('a'), { href: URL.createObjectURL(blob), download: name })
  link.click()
  URL.revokeObjectURL(link.href)
}
