import { Download, RotateCcw, Trash2 } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { api } from '../../../api/api.ts'
import { saveFile } from '../../../files/pick.tsx'
import { ask, confirm } from '../../../ui/ask.tsx'
import { Button, IconButton } from '../../../ui/button.tsx'
import { Dialog } from '../../../ui/dialog.tsx'
import { Select, TextField } from '../../../ui/fields.tsx'
import { Spacer } from '../../../ui/layout.tsx'
import { Notice } from '../../../ui/states.tsx'
import { toast } from '../../../ui/toasts.tsx'
import { fetchSavedSettings, useChosenSettings } from '../settings.ts'
import { change, useInspector } from '../state.ts'
import { Effects } from './effects.tsx'
import { SettingsEditor } from './settings-editor.tsx'

function NameDialog({
  initial,
  taken,
  answer,
}: {
  initial: string
  taken: string[]
  answer(name?: string): void
}): ReactNode {
  const [typed, setTyped] = useState(initial)
  const name = typed.trim()
  return (
    <Dialog
      title="Save settings"
      width={400}
      onClose={() => answer()}
      onSubmit={() => name && answer(name)}
      actions={
        <>
          <Button onClick={() => answer()}>Cancel</Button>
          <Button type="submit" variant="primary" disabled={!name}>
            {taken.includes(name) ? 'Replace' : 'Save'}
          </Button>
        </>
      }
    >
      <TextField
        label="Name"
        maxLength={60}
        value={typed}
        onChange={setTyped}
        hint={
          <>
            They are kept in the workspace. The command line takes them as <code>--settings NAME</code>.
          </>
        }
      />
    </Dialog>
  )
}

function NamedSettings(): ReactNode {
  const { names, inUse, name, comparedName, settings, edited, fault } = useChosenSettings()
  const options = ['', ...names].map((value) => ({ value, label: value || 'Defaults' }))

  async function choose(settingsName: string): Promise<void> {
    const question = {
      title: 'Discard your changes?',
      message: 'The settings shown are not saved.',
      action: 'Discard',
      danger: true,
    }
    if (!edited || (await confirm(question))) change({ settingsName, draft: undefined })
  }

  async function save(): Promise<void> {
    const settingsName = await ask<string | undefined>((answer) => (
      <NameDialog initial={name} taken={names} answer={answer} />
    ))
    if (!settingsName) return
    await api.graphs.saveSettings(settingsName, settings)
    await fetchSavedSettings()
    change({ settingsName, draft: undefined })
  }

  async function remove(): Promise<void> {
    const message = `“${name}” will be gone for everyone who shares this workspace.`
    if (await confirm({ title: 'Delete these settings?', message, action: 'Delete', danger: true }))
      await api.graphs.saveSettings(name, null)
  }

  async function adopt(): Promise<void> {
    await api.graphs.adoptSettings(name)
    toast(`Every screen now ranks with ${name ? `“${name}”` : 'the defaults'}.`)
  }

  return (
    <div className="section">
      <div className="graphs-pair">
        <Select label={edited ? 'Shown, with changes' : 'Shown'} value={name} options={options} onChange={choose} />
        <Select
          label="Compared with"
          value={comparedName}
          options={options}
          onChange={(chosen) => change({ comparedName: chosen })}
        />
      </div>
      <div className="row graphs-actions">
        <Button onClick={save}>Save as…</Button>
        <Button disabled={edited || name === inUse} title="Rank with these settings on every screen" onClick={adopt}>
          Use everywhere
        </Button>
        <Spacer />
        <IconButton
          icon={RotateCcw}
          label="Discard the changes"
          disabled={!edited}
          onClick={() => change({ draft: undefined })}
        />
        <IconButton
          icon={Download}
          label="Save as a file"
          onClick={() => saveFile('rank-settings.json', `${JSON.stringify(settings, null, 2)}\n`)}
        />
        <IconButton icon={Trash2} label="Delete these settings" disabled={!name} onClick={remove} />
      </div>
      {fault && <Notice tone="danger">{fault}</Notice>}
    </div>
  )
}

export function WhatIf(): ReactNode {
  if (useInspector((state) => state.asEvaluated))
    return <p className="muted padded">The page is ranked as it was evaluated. Rank it as usual to change settings.</p>
  return (
    <div className="column">
      <div className="grow scroll">
        <NamedSettings />
        <SettingsEditor />
      </div>
      <Effects />
    </div>
  )
}
