import { type ReactNode, useState } from 'react'
import { flagsOf } from '../../../engine/labels/page-state.ts'
import { Button } from '../../ui/button.tsx'
import { Dialog } from '../../ui/dialog.tsx'
import { Checkbox, TextField } from '../../ui/fields.tsx'
import { editor, type OpenPage, useSession } from './session.ts'
import { closeDialog } from './view-options.ts'

export function FlagDialog({ open }: { open: OpenPage }): ReactNode {
  const own = flagsOf(open.events).find(({ labeller }) => labeller === open.history.labeller)
  const [note, setNote] = useState(own?.note ?? '')
  const hasSelection = useSession(({ selection }) => selection.blocks.length > 0)
  const [atSelection, setAtSelection] = useState(!own)
  function answer(value: string | null): void {
    editor.flag(value, atSelection)
    closeDialog()
  }
  return (
    <Dialog
      title="Flag this page"
      onClose={closeDialog}
      onSubmit={() => answer(note.trim())}
      actions={
        <>
          {own && <Button onClick={() => answer(null)}>Take the flag down</Button>}
          <Button onClick={closeDialog}>Cancel</Button>
          <Button type="submit" variant="primary">
            Flag
          </Button>
        </>
      }
    >
      <TextField label="Note" hint="Pages lists what is flagged." spellCheck value={note} onChange={setNote} />
      {hasSelection && (
        <Checkbox
          label={own?.anchor ? 'Point at the selection instead' : 'Point at the selection'}
          checked={atSelection}
          onChange={setAtSelection}
        />
      )}
    </Dialog>
  )
}
