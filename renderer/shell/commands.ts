import { useId, useLayoutEffect, useRef } from 'react'
import { create } from 'zustand'
import { useOpenDialogs } from '../ui/dialog.tsx'
import { matchesKeys } from '../ui/keys.tsx'
import { toastError } from '../ui/toasts.tsx'

export interface Command {
  id: string
  title: string
  /** Its heading in the palette and the sheet of shortcuts. File, Edit, View, Go and Help are also native menus. */
  group?: string
  /** Such as `1`, `shift+ArrowUp` or `mod+z`; see `matchesKeys`. */
  keys?: string | string[]
  enabled?: boolean
  /** Whether its keys also work while the user types in a field. */
  whileTyping?: boolean
  /** False if a key that is held down runs it only once. */
  repeats?: boolean
  run(): unknown
}

/** By the component that declared them. */
export const useDeclaredCommands = create<Record<string, Command[]>>(() => ({}))

/** Offers commands, by their keys, in the palette and in the menus, for as long as the component is mounted. */
export function useCommands(commands: Command[]): void {
  const owner = useId()
  const latest = useRef(commands)
  useLayoutEffect(() => {
    latest.current = commands
  })
  const description = JSON.stringify(commands)
  useLayoutEffect(() => {
    const declared = (JSON.parse(description) as Command[]).map((command, index) => ({
      ...command,
      run: () => latest.current[index].run(),
    }))
    useDeclaredCommands.setState({ [owner]: declared })
  }, [owner, description])
  useLayoutEffect(() => () => useDeclaredCommands.setState(({ [owner]: _, ...others }) => others, true), [owner])
}

export function allCommands(): Command[] {
  return Object.values(useDeclaredCommands.getState()).flat()
}

export function keysOf({ keys }: Command): string[] {
  return [keys ?? []].flat()
}

/** Runs a command that another part of the window declared, and shows any failure. */
export async function runCommand(id: string): Promise<void> {
  try {
    await allCommands()
      .findLast((command) => command.id === id && command.enabled !== false)
      ?.run()
  } catch (error) {
    toastError(error)
  }
}

const TYPED_IN = 'textarea, .monaco-editor, input:not([type=checkbox], [type=radio], [type=range]), [data-takes-keys]'

/** The keys that a focused control needs for itself. */
const OWN_KEYS: [selector: string, keys: RegExp][] = [
  ['button, a[href], summary', /^(Enter| )$/],
  ['input[type=checkbox], input[type=radio]', /^ $/],
  ['input[type=radio], input[type=range], [role=separator]', /^(Arrow|Home|End|Page)/],
  ['select', /^(Arrow|Home|End|Page|Enter|.$)/],
]

/** Keys pressed in a frame do not reach the window, so whoever shows a frame passes them here. */
export function handleKey(event: KeyboardEvent): void {
  if (event.defaultPrevented || event.isComposing || useOpenDialogs.getState() > 0) return
  const within = (selector: string): boolean => Boolean((event.target as Element).closest?.(selector))
  const plain = !event.ctrlKey && !event.metaKey && !event.altKey
  if (plain && OWN_KEYS.some(([selector, keys]) => keys.test(event.key) && within(selector))) return
  const typing = within(TYPED_IN)
  const command = allCommands().findLast(
    (candidate) =>
      candidate.enabled !== false &&
      (candidate.whileTyping || !typing) &&
      keysOf(candidate).some((keys) => matchesKeys(keys, event)),
  )
  if (!command) return
  event.preventDefault()
  if (!event.repeat || command.repeats !== false) runCommand(command.id)
}
