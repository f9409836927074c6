import { Download, Plus, Redo2, Undo2 } from 'lucide-react'
import { type ReactNode, useCallback, useEffect, useRef, useState } from 'react'
import { flushSync } from 'react-dom'
import { messageOf } from '../../engine/errors.ts'
import type { SchemeChange } from '../../engine/labels/scheme-changes.ts'
import type { SchemeView } from '../../main/api/services/scheme.ts'
import { api, onEvent } from '../api/api.ts'
import { saveFile } from '../files/pick.tsx'
import { Button, IconButton } from '../ui/button.tsx'
import { Dialog, useOpenDialogs } from '../ui/dialog.tsx'
import { TextField } from '../ui/fields.tsx'
import { matchesKeys } from '../ui/keys.tsx'
import { toastError } from '../ui/toasts.tsx'
import { CategoryRow, SavedText } from './category-row.tsx'
import { SparseSwitch } from './sparse-switch.tsx'
import { typedNames } from './typed-names.ts'

const WAYS = [
  ['mod+z', 'undo'],
  ['mod+shift+z', 'redo'],
  ['mod+y', 'redo'],
] as const

type Change = (change: SchemeChange) => Promise<unknown>

function FormerCategories({ view: { scheme, former }, change }: { view: SchemeView; change: Change }): ReactNode {
  const nameOf = (id: string): string | undefined =>
    [...scheme.categories, ...former].find((own) => own.id === id)?.name
  return (
    <section className="scheme-former">
      <h3>Out of use, with their labels kept</h3>
      {former.map(({ id, name, into }) => (
        <div key={id} className="row">
          <span className="grow truncate">
            {name} <span className="muted">{into ? `merged into ${nameOf(into)}` : 'retired'}</span>
          </span>
          <Button
            aria-label={`Restore ${name}`}
            onClick={({ detail }) => detail < 2 && change({ type: 'restore', id })}
          >
            Restore
          </Button>
        </div>
      ))}
    </section>
  )
}

export function CategoriesDialog({ onClose }: { onClose(): void }): ReactNode {
  const [view, setView] = useState<SchemeView>()
  const [typed, setTyped] = useState('')
  const [problem, setProblem] = useState<string>()
  const list = useRef<HTMLDivElement>(null)
  const load = useCallback(async (): Promise<void> => {
    const next = await api.scheme.view()
    flushSync(() => setView(next))
  }, [])
  useEffect(() => {
    load()
    return onEvent('pagesChanged', load)
  }, [load])

  /** Gives undefined if it failed. */
  async function attempt<Result>(work: Promise<Result>): Promise<Result | undefined> {
    setProblem(undefined)
    // A name that is refused as the dialog closes must still be heard of.
    const result = await work.catch((error) => void (list.current ? setProblem(messageOf(error)) : toastError(error)))
    await load()
    return result
  }
  const change = (change: SchemeChange): Promise<boolean | undefined> => attempt(api.scheme.change(change))

  async function add(): Promise<void> {
    const names = typedNames(typed)
    if (!names.length) return
    setTyped('')
    const added = await change({ type: 'add', categories: names.map((name) => ({ name })) })
    if (added) list.current?.lastElementChild?.scrollIntoView({ block: 'nearest' })
    else if (added === false) setProblem(`The scheme has “${names.join('”, “')}” already.`)
    else setTyped((now) => now || typed)
  }

  function close(): void {
    // Leaving a field saves it.
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur()
    onClose()
  }

  // On the window, since the focus is nowhere once its row has gone.
  useEffect(() => {
    function travel(event: KeyboardEvent): void {
      const way = WAYS.find(([keys]) => matchesKeys(keys, event))?.[1]
      if (!way || useOpenDialogs.getState() > 1 || (event.target as Element).matches('[data-typing]')) return
      event.preventDefault()
      attempt(api.scheme[way]())
    }
    addEventListener('keydown', travel)
    return () => removeEventListener('keydown', travel)
  })

  if (!view) return null
  const { scheme, former, canUndo, canRedo } = view
  const actions = (
    <>
      <IconButton
        icon={Undo2}
        label="Undo"
        keys="mod+z"
        disabled={!canUndo}
        onClick={() => attempt(api.scheme.undo())}
      />
      <IconButton
        icon={Redo2}
        label="Redo"
        keys="mod+shift+z"
        disabled={!canRedo}
        onClick={() => attempt(api.scheme.redo())}
      />
      <span role="alert" className="grow scheme-problem">
        {problem}
      </span>
      <Button icon={Download} onClick={() => saveFile('scheme.json', `${JSON.stringify(scheme, null, 2)}\n`)}>
        Export scheme.json
      </Button>
      <Button variant="primary" onClick={close}>
        Done
      </Button>
    </>
  )
  return (
    <Dialog title="Categories" width={1120} actions={actions} onSubmit={add} onClose={close}>
      <div className="scheme-head">
        <SavedText
          label="The scheme’s name"
          value={scheme.name}
          save={(name) => change({ type: 'scheme', name: name.trim() })}
        />
        <SparseSwitch checked={scheme.sparse} onChange={(sparse) => change({ type: 'scheme', sparse })} />
      </div>
      <div ref={list} className="scheme-list">
        <div className="scheme-row field-label" aria-hidden>
          <span />
          <span>Name</span>
          <span>Key</span>
          <span>Line in the guide</span>
          <span title="What it is to handhelds, templates and the extraction of main text">Role</span>
        </div>
        {scheme.categories.map((category) => (
          <CategoryRow key={category.id} scheme={scheme} category={category} change={change} />
        ))}
      </div>
      <div className="row">
        <TextField
          hideLabel
          className="grow"
          label="New category"
          placeholder="A new category, or several with commas between them"
          data-autofocus
          data-typing={typed ? true : undefined}
          value={typed}
          onChange={setTyped}
        />
        <Button type="submit" icon={Plus} disabled={!typed.trim()}>
          Add
        </Button>
      </div>
      {former.length > 0 && <FormerCategories view={view} change={change} />}
    </Dialog>
  )
}
