import { Folder, FolderOpen, FolderPlus, GitMerge, Tags } from 'lucide-react'
import type { ReactNode } from 'react'
import { api } from '../api/api.ts'
import { runCommand } from '../shell/commands.ts'
import { Button } from '../ui/button.tsx'
import { Dialog } from '../ui/dialog.tsx'
import { useAsync } from '../ui/use-async.ts'

export function WorkspaceDialog({ folder, onClose }: { folder: string; onClose(): void }): ReactNode {
  const recent = useAsync(() => api.workspace.recent(), []).value?.filter((other) => other !== folder) ?? []
  const run = (id: string) => (): void => {
    onClose()
    runCommand(id)
  }
  return (
    <Dialog
      title="Workspace"
      width={520}
      onClose={onClose}
      actions={
        <>
          <Button icon={GitMerge} onClick={run('workspace.merge')}>
            Merge another in…
          </Button>
          <Button icon={Tags} onClick={run('workspace.categories')}>
            Categories…
          </Button>
          <span className="grow" />
          <Button icon={FolderPlus} onClick={run('workspace.new')}>
            New…
          </Button>
          <Button icon={FolderOpen} data-autofocus onClick={run('workspace.open')}>
            Open…
          </Button>
        </>
      }
    >
      <code style={{ overflowWrap: 'anywhere' }}>{folder}</code>
      <p className="muted">
        This folder holds every page and label. To work with a colleague, give them a copy or keep it in git.
      </p>
      {recent.length > 0 && (
        <div>
          <h3>Recent</h3>
          {recent.map((other) => (
            <button
              key={other}
              type="button"
              className="list-row"
              title={other}
              onClick={() => api.workspace.open(other, false)}
            >
              <Folder aria-hidden />
              <span className="truncate">{other}</span>
            </button>
          ))}
        </div>
      )}
    </Dialog>
  )
}
