import { ChevronDown, ChevronUp, X } from 'lucide-react'
import { type KeyboardEvent, type ReactNode, useState } from 'react'
import { findBlocks } from '../../../engine/assist/find.ts'
import { selectionOf } from '../../../engine/assist/selection.ts'
import { Button, IconButton } from '../../ui/button.tsx'
import { TextField } from '../../ui/fields.tsx'
import { focusPage } from './focus.ts'
import { choose, type OpenPage, useSession } from './session.ts'
import { isShown, useViewOptions } from './view-options.ts'

const FIELD = '.label-find input'

export function openFind(): void {
  useViewOptions.setState({ finding: true })
  document.querySelector<HTMLInputElement>(FIELD)?.select()
}

function close(): void {
  useViewOptions.setState({ finding: false })
  focusPage()
}

/** Selects the blocks that have some text, one by one or all together. */
export function FindBar({ open: { sheet } }: { open: OpenPage }): ReactNode {
  const [query, setQuery] = useState('')
  const focus = useSession(({ selection }) => selection.focus)
  const off = useViewOptions((state) => state.off)
  const find = (text: string): ReturnType<typeof findBlocks> => {
    const found = findBlocks(sheet.segmented, text)
    return { ...found, blocks: found.blocks.filter((block) => isShown(sheet.verdicts[block], off)) }
  }
  const { blocks, inAddresses } = find(query)
  const place = blocks.indexOf(focus) + 1
  const found = `${place ? `${place} of ` : ''}${blocks.length}${inAddresses ? ' by address' : place ? '' : ' found'}`

  const go = (block: number | undefined): void => {
    if (block !== undefined) choose(selectionOf([block]))
  }
  const next = (): void => go(blocks.find((block) => block > focus) ?? blocks[0])
  const previous = (): void => go(blocks.findLast((block) => block < focus) ?? blocks.at(-1))

  function onChange(text: string): void {
    setQuery(text)
    const matches = find(text).blocks
    go(matches.includes(focus) ? focus : matches[0])
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.nativeEvent.isComposing || (event.key !== 'Enter' && event.key !== 'Escape')) return
    event.preventDefault()
    event.stopPropagation()
    if (event.key === 'Escape') close()
    else if (event.shiftKey) previous()
    else next()
  }

  return (
    <search className="label-find">
      <div className="row">
        <TextField
          label="Find on the page"
          placeholder="Text or address"
          className="grow"
          hideLabel
          autoFocus
          value={query}
          {...{ onChange, onKeyDown }}
        />
        <IconButton icon={ChevronUp} label="Previous match" disabled={!blocks.length} onClick={previous} />
        <IconButton icon={ChevronDown} label="Next match" disabled={!blocks.length} onClick={next} />
        <IconButton icon={X} label="Close the search" onClick={close} />
      </div>
      {query.trim() && (
        <div className="row small">
          <output className="grow muted">{blocks.length ? found : 'Nothing that is shown has this.'}</output>
          {blocks.length > 1 && (
            <Button variant="quiet" onClick={() => choose(selectionOf(blocks))}>
              Select all
            </Button>
          )}
        </div>
      )}
    </search>
  )
}
