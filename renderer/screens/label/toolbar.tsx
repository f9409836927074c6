import { CheckCheck, ChevronLeft, ChevronRight, Flag, Redo2, Search, Undo2 } from 'lucide-react'
import type { ReactNode } from 'react'
import { statusOf } from '../../../engine/labels/page-state.ts'
import { api } from '../../api/api.ts'
import { runCommand } from '../../shell/commands.ts'
import { useWorkspace } from '../../store/workspace.ts'
import { Button, IconButton } from '../../ui/button.tsx'
import { Switch } from '../../ui/fields.tsx'
import { Divider, Toolbar } from '../../ui/layout.tsx'
import { Badge } from '../../ui/states.tsx'
import type { OpenPage } from './session.ts'
import type { Sight } from './sight.ts'

const run = (command: string) => (): Promise<void> => runCommand(`label.${command}`)

export function LabelToolbar({ open, sight }: { open: OpenPage | undefined; sight: Sight }): ReactNode {
  const preferences = useWorkspace(({ info }) => info?.preferences)
  const record = open?.contents.record
  const status = open && statusOf(open.events, open.history.labeller)
  const blind = open?.history.blind ?? preferences?.blind ?? false
  return (
    <Toolbar>
      <IconButton icon={ChevronLeft} label="Previous page" keys="[" onClick={run('previous')} />
      <IconButton icon={ChevronRight} label="Next page" keys="]" onClick={run('next')} />
      <div className="label-title row grow" title={record?.url}>
        <h2 className="truncate" dir="auto">
          {record ? record.title || record.source : 'Label'}
        </h2>
        <span className="muted truncate">{record?.site}</span>
        {status === 'done' && <Badge tone="success">Done</Badge>}
        {status === 'skipped' && <Badge>Skipped</Badge>}
      </div>
      <Button variant="quiet" icon={Search} title="Find on the page" disabled={!open} onClick={run('find')}>
        Find
      </Button>
      <IconButton icon={Undo2} label="Undo" keys="mod+z" onClick={run('undo')} />
      <IconButton icon={Redo2} label="Redo" keys="mod+shift+z" onClick={run('redo')} />
      <Divider />
      <span
        title={
          blind && !preferences?.blind
            ? 'This page was assigned to be labelled blind'
            : 'Hide predictions, suggestions and other people’s labels'
        }
      >
        <Switch
          label="Blind"
          checked={blind}
          disabled={blind && !preferences?.blind}
          onChange={(on) => api.workspace.prefer({ blind: on })}
        />
      </span>
      <Divider />
      <IconButton icon={Flag} label="Flag with a note" keys="f" disabled={!open} onClick={run('flag')} />
      <Button title="Skip the page (S)" disabled={!open} aria-disabled={!sight.canSkip} onClick={run('skip')}>
        Skip
      </Button>
      <Button
        variant="primary"
        icon={CheckCheck}
        title="Mark the page as done and go to the next (Enter)"
        disabled={!open}
        aria-disabled={!sight.canFinish}
        onClick={run('finish')}
      >
        {blind ? 'Finish the page' : 'Accept the rest'}
      </Button>
    </Toolbar>
  )
}
