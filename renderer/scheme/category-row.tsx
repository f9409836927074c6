import { Archive, Merge } from 'lucide-react'
import { type ReactNode, useEffect, useRef, useState } from 'react'
import type { CategoryFields, SchemeChange } from '../../engine/labels/scheme-changes.ts'
import { CATEGORY_KEYS } from '../../engine/scheme/keys.ts'
import { PAPER_SCHEME, ROLES } from '../../engine/scheme/paper-scheme.ts'
import { type CategoryDefinition, lookOf, type Scheme } from '../../engine/scheme/scheme.ts'
import { ask } from '../ui/ask.tsx'
import { Button, IconButton } from '../ui/button.tsx'
import { categoryLetter } from '../ui/category.tsx'
import { Dialog } from '../ui/dialog.tsx'
import { Select, TextField } from '../ui/fields.tsx'
import { describeKeys } from '../ui/keys.tsx'

const KEY_OPTIONS = ['', ...CATEGORY_KEYS].map((value) => ({ value, label: value ? describeKeys(value) : 'None' }))

const ROLE_OPTIONS = (['', ...ROLES] as const).map((value) => ({
  value,
  label: value ? lookOf(PAPER_SCHEME, value).title : 'None',
}))

interface SavedProps {
  label: string
  value: string
  save(value: string): Promise<unknown>
}

/** Saved by Enter and on leaving it, so that a change is one step to undo. */
export function SavedText({ value, save, ...rest }: SavedProps & { hideLabel?: boolean }): ReactNode {
  const [typed, setTyped] = useState<string>()
  const sent = useRef<string>(undefined)
  async function commit(): Promise<void> {
    if (typed === undefined || sent.current === typed) return
    sent.current = typed
    await save(typed)
    sent.current = undefined
    setTyped((now) => (now === typed ? undefined : now))
  }
  return (
    <TextField
      {...rest}
      title={value}
      value={typed ?? value}
      data-typing={typed !== undefined || undefined}
      onChange={setTyped}
      onBlur={commit}
      onKeyDown={(event) => {
        if (event.key !== 'Enter' || event.nativeEvent.isComposing) return
        event.preventDefault()
        commit()
      }}
    />
  )
}

/** React's `onChange` comes at every move in the picker, and the element's own `change` once it is closed. */
function SavedColour({ label, value, save }: SavedProps): ReactNode {
  const ref = useRef<HTMLInputElement>(null)
  useEffect(() => {
    if (ref.current) ref.current.value = value
  }, [value])
  useEffect(() => {
    const input = ref.current
    if (input) input.onchange = () => save(input.value)
  })
  return <input ref={ref} type="color" aria-label={label} title={label} />
}

interface MergeProps {
  name: string
  others: CategoryDefinition[]
  answer(into: string | undefined): void
}

function MergeDialog({ name, others, answer }: MergeProps): ReactNode {
  const [into, setInto] = useState(others[0].id)
  const actions = (
    <>
      <Button onClick={() => answer(undefined)}>Cancel</Button>
      <Button type="submit" variant="primary">
        Merge
      </Button>
    </>
  )
  return (
    <Dialog title={`Merge “${name}”`} actions={actions} onSubmit={() => answer(into)} onClose={() => answer(undefined)}>
      <Select
        label="Into"
        hint="Its labels count as the other’s. Restoring it gives them back."
        value={into}
        options={others.map(({ id, name }) => ({ value: id, label: name }))}
        onChange={setInto}
      />
    </Dialog>
  )
}

interface RowProps {
  scheme: Scheme
  category: CategoryDefinition
  change(change: SchemeChange): Promise<unknown>
}

export function CategoryRow({ scheme, category, change }: RowProps): ReactNode {
  const { id, name, colour, key, guide, role } = category
  const others = scheme.categories.filter((other) => other !== category)
  const edit = (fields: CategoryFields): Promise<unknown> => change({ type: 'edit', id, fields })
  async function merge(): Promise<void> {
    const into = await ask<string | undefined>((answer) => <MergeDialog {...{ name, others, answer }} />)
    if (into) await change({ type: 'merge', id, into })
  }
  return (
    <div className="scheme-row" data-category={name}>
      <span className="scheme-swatch">
        <span className="category-letter" data-letter={categoryLetter(name, scheme)} aria-hidden />
        <SavedColour label={`Colour of ${name}`} value={colour} save={(colour) => edit({ colour })} />
      </span>
      <SavedText hideLabel label={`Name of ${name}`} value={name} save={(name) => edit({ name })} />
      <Select hideLabel label={`Key of ${name}`} value={key} options={KEY_OPTIONS} onChange={(key) => edit({ key })} />
      <SavedText hideLabel label={`Guide line of ${name}`} value={guide} save={(guide) => edit({ guide })} />
      <Select
        hideLabel
        label={`Role of ${name}`}
        value={role ?? ''}
        options={ROLE_OPTIONS}
        onChange={(role) => edit({ role: role || null })}
      />
      <IconButton icon={Merge} label={`Merge ${name} into…`} disabled={!others.length} onClick={merge} />
      <IconButton
        icon={Archive}
        label={`Retire ${name}`}
        disabled={!others.length}
        // The first click of two has brought the next row under the pointer.
        onClick={({ detail }) => detail < 2 && change({ type: 'retire', id })}
      />
    </div>
  )
}
