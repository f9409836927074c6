import { type ReactNode, useState } from 'react'
import type { SaveOptions } from '../../main/api/host.ts'
import { api } from '../api/api.ts'
import { confirm } from '../ui/ask.tsx'
import { Button } from '../ui/button.tsx'
import { Dialog } from '../ui/dialog.tsx'
import { TextField } from '../ui/fields.tsx'
import { FolderView, useListing } from './folder-view.tsx'

/** The path that a name stands for, with the extension, unless the user declines to replace what is there. */
export async function agreedPath(folder: string, typed: string, extension?: string): Promise<string | undefined> {
  const named = await api.files.locate(folder, typed)
  const complete = !extension || named.path.toLowerCase().endsWith(`.${extension}`)
  const { path, exists, isFolder } = complete ? named : await api.files.locate(folder, `${named.path}.${extension}`)
  const question = isFolder
    ? {
        title: 'Use this folder?',
        message: `${path} exists. Files of the same names in it are replaced.`,
        action: 'Use it',
      }
    : { title: 'Replace this file?', message: `${path} exists.`, action: 'Replace' }
  return !exists || (await confirm({ ...question, danger: true })) ? path : undefined
}

export function SaveDialog({
  title,
  name,
  extension,
  answer,
}: SaveOptions & { answer(path: string | undefined): void }): ReactNode {
  const listing = useListing()
  const [typed, setTyped] = useState(name)

  async function submit(): Promise<void> {
    const path = await agreedPath(listing.value?.path ?? '', typed, extension)
    if (path) answer(path)
  }

  const actions = (
    <>
      <Button onClick={() => answer(undefined)}>Cancel</Button>
      <Button type="submit" variant="primary" disabled={!typed.trim()}>
        Save
      </Button>
    </>
  )
  return (
    <Dialog title={title} width={620} actions={actions} onSubmit={submit} onClose={() => answer(undefined)}>
      <TextField label="Name or path" value={typed} onChange={setTyped} />
      <FolderView listing={listing} shows={() => true} chosen={[]} onChoose={(file) => setTyped(file.name)} />
    </Dialog>
  )
}
