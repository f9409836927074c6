import { type ReactNode, useState } from 'react'
import { useCommands } from '../shell/commands.ts'
import { CategoriesDialog } from './categories-dialog.tsx'
import { NewWorkspaceDialog } from './new-workspace-dialog.tsx'
import './scheme.css'

export default function SchemeDialogs(): ReactNode {
  const [open, setOpen] = useState<'categories' | 'new'>()
  const close = (): void => setOpen(undefined)
  useCommands([
    { id: 'workspace.new', title: 'New workspace…', group: 'File', run: () => setOpen('new') },
    { id: 'workspace.categories', title: 'Categories…', group: 'Edit', run: () => setOpen('categories') },
  ])
  if (open === 'new') return <NewWorkspaceDialog onClose={close} />
  return open && <CategoriesDialog onClose={close} />
}
