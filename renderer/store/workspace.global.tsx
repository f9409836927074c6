import { CircleAlert, EyeOff, Folder, User } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { api } from '../api/api.ts'
import { pickFiles } from '../files/pick.tsx'
import { useCommands } from '../shell/commands.ts'
import { show } from '../shell/state.ts'
import { Button } from '../ui/button.tsx'
import { toast, toastError } from '../ui/toasts.tsx'
import { measureDoubts } from './doubts.ts'
import { LabellerDialog } from './labeller-dialog.tsx'
import { resume } from './place.ts'
import { useProblems } from './problems.ts'
import { useWorkspace } from './workspace.ts'
import { WorkspaceDialog } from './workspace-dialog.tsx'

resume()
useWorkspace.subscribe(measureDoubts)

async function openWorkspace(): Promise<void> {
  const [folder] = await pickFiles({ title: 'Open a workspace', kind: 'folder', inPlace: true })
  if (folder) await api.workspace.open(folder, false)
}

async function mergeWorkspace(): Promise<void> {
  const [folder] = await pickFiles({ title: 'Merge a workspace into this one', kind: 'folder' })
  if (!folder) return
  const { summary, edits, problems } = await api.workspace.merge(folder)
  toast(summary, edits ? { label: 'Agreement', run: () => show({ screen: 'agreement' }) } : undefined)
  if (problems.length)
    toastError(`${problems[0]}${problems.length > 1 ? ` There are ${problems.length - 1} more like it.` : ''}`)
}

export default function WorkspaceStatus(): ReactNode {
  const info = useWorkspace((state) => state.info)
  const problems = useProblems()
  const [open, setOpen] = useState<'workspace' | 'labeller'>()
  const close = (): void => setOpen(undefined)
  const blind = info?.preferences.blind
  useCommands([
    { id: 'workspace.open', title: 'Open a workspace…', group: 'File', run: openWorkspace },
    { id: 'workspace.recent', title: 'Recent workspaces…', group: 'File', run: () => setOpen('workspace') },
    { id: 'workspace.merge', title: 'Merge another workspace in…', group: 'File', run: mergeWorkspace },
    { id: 'workspace.samples', title: 'Add the sample pages', group: 'File', run: () => api.workspace.addSamples() },
    { id: 'workspace.labeller', title: 'Choose who is labelling…', group: 'Edit', run: () => setOpen('labeller') },
    {
      id: 'workspace.blind',
      title: `Turn blind mode ${blind ? 'off' : 'on'}`,
      group: 'View',
      run: () => api.workspace.prefer({ blind: !blind }),
    },
  ])
  if (!info) return null
  return (
    <>
      <Button variant="quiet" icon={Folder} title={`Workspace: ${info.folder}`} onClick={() => setOpen('workspace')}>
        <span className="truncate status-name">{info.name}</span>
      </Button>
      <Button
        variant="quiet"
        icon={blind ? EyeOff : User}
        title="Choose who is labelling"
        onClick={() => setOpen('labeller')}
      >
        <span className="truncate status-name">{info.preferences.labeller}</span>
        {blind && '(blind)'}
      </Button>
      {problems.length > 0 && (
        <Button
          variant="quiet"
          icon={CircleAlert}
          style={{ color: 'var(--warning)' }}
          onClick={() => show({ screen: 'pages' })}
        >
          The workspace needs a look
        </Button>
      )}
      {open === 'workspace' && <WorkspaceDialog folder={info.folder} onClose={close} />}
      {open === 'labeller' && <LabellerDialog info={info} onClose={close} />}
    </>
  )
}
