import { ChevronDown } from 'lucide-react'
import { type KeyboardEvent, type ReactNode, useId } from 'react'
import { runCommand } from '../../shell/commands.ts'
import { Button } from '../../ui/button.tsx'
import { describeKeys, Keys } from '../../ui/keys.tsx'
import { clearKeys } from './choices.ts'
import { focusPage } from './focus.ts'
import type { OpenPage } from './session.ts'

type Action = [command: string, label: string, keys: string]

const FREQUENT: Action[] = [
  ['widen', 'Widen', 'ArrowLeft'],
  ['narrow', 'Narrow', 'ArrowRight'],
  ['accept', 'Accept', 'a'],
]

const STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1 }

/** While the menu is open, no key is a shortcut. */
function onMenuKey(event: KeyboardEvent<HTMLElement>): void {
  if (!event.currentTarget.querySelector(':popover-open')) return
  event.stopPropagation()
  if (!STEPS[event.key]) return
  event.preventDefault()
  const items = [...event.currentTarget.querySelectorAll<HTMLElement>('[role=menuitem]:enabled')]
  const at = items.indexOf(document.activeElement as HTMLElement)
  items.at(at < 0 ? Math.min(0, STEPS[event.key]) : (at + STEPS[event.key]) % items.length)?.focus()
}

/** What can be done to the selection: the frequent things as buttons, and the rest in a menu. */
export function Actions({ open, selected }: { open: OpenPage; selected: boolean }): ReactNode {
  const menu = useId()
  const rare: Action[] = [
    ['likes', 'Select all that are built alike', 'l'],
    ['clear', 'Clear the label', clearKeys(open.scheme)[0]],
    ['split', 'Split', 'x'],
    ['merge', 'Merge', 'm'],
    ['unfold', selected ? 'Unfold the text nearby' : 'Unfold the page’s text', 't'],
    ['hide', 'Hide the banner', 'h'],
    ['site', 'Apply across the site', 'e'],
    ['explain', 'Explain in Graphs', 'i'],
  ]
  const isOff = (command: string): boolean =>
    (!selected && command !== 'unfold') || (open.history.blind && (command === 'accept' || command === 'explain'))

  function pick(command: string): void {
    document.getElementById(menu)?.hidePopover()
    focusPage()
    runCommand(`label.${command}`)
  }

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only hears the keys of the buttons in it.
    <div className="label-actions" onKeyDown={onMenuKey}>
      {FREQUENT.map(([command, label, keys]) => (
        <Button
          key={command}
          title={`${label} (${describeKeys(keys)})`}
          disabled={isOff(command)}
          onClick={() => runCommand(`label.${command}`)}
        >
          {label}
        </Button>
      ))}
      <Button className="label-more" aria-haspopup="menu" popoverTarget={menu}>
        More
        <ChevronDown aria-hidden />
      </Button>
      <div id={menu} className="label-menu" popover="auto" role="menu" aria-label="More">
        {rare.map(([command, label, keys]) => (
          <button
            key={command}
            type="button"
            role="menuitem"
            className="list-row"
            disabled={isOff(command)}
            onClick={() => pick(command)}
          >
            <span className="grow">{label}</span>
            <Keys keys={keys} />
          </button>
        ))}
      </div>
    </div>
  )
}
