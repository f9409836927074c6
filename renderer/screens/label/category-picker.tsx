import { Command as Menu } from 'cmdk'
import { type ReactNode, useState } from 'react'
import { flushSync } from 'react-dom'
import { runCommand } from '../../shell/commands.ts'
import { folded } from '../../store/page-filter.ts'
import { useScheme } from '../../store/scheme.ts'
import { CategoryChip } from '../../ui/category.tsx'
import { Modal } from '../../ui/dialog.tsx'
import { Keys } from '../../ui/keys.tsx'
import { type Choice, choicesOf } from './choices.ts'
import { closeDialog } from './view-options.ts'

/** Those that hold every word: the one that is called so first, and then those that begin so. */
function matching(choices: Choice[], search: string): Choice[] {
  const typed = folded(search.trim())
  const closeness = ({ title }: Choice): number =>
    Number(folded(title) === typed) + Number(folded(title).startsWith(typed))
  return choices
    .filter(({ title, category }) => typed.split(/\s+/).every((word) => folded(`${title} ${category}`).includes(word)))
    .sort((a, b) => closeness(b) - closeness(a))
}

/** Labels the selection with a category that is found by typing its name. */
export function CategoryPicker(): ReactNode {
  const [search, setSearch] = useState('')
  const choices = matching(choicesOf(useScheme()), search)

  function choose({ id }: Choice): void {
    flushSync(closeDialog)
    runCommand(`label.${id}`)
  }

  return (
    <Modal label="Label the selection" className="palette" width={540} onClose={closeDialog}>
      <Menu label="Find a category" shouldFilter={false} vimBindings={false} loop>
        <Menu.Input placeholder="Label the selection as…" value={search} onValueChange={setSearch} />
        <Menu.List label="Categories">
          {choices.map((choice) => (
            <Menu.Item key={choice.id} className="list-row" value={choice.id} onSelect={() => choose(choice)}>
              <CategoryChip category={choice.category} />
              <span className="grow truncate small muted">{choice.guide}</span>
              {choice.key && <Keys keys={choice.key} />}
            </Menu.Item>
          ))}
        </Menu.List>
        {choices.length === 0 && <p className="muted padded">No category matches.</p>}
      </Menu>
    </Modal>
  )
}
