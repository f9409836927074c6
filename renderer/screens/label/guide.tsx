import { Pencil } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import Markdown, { type Components } from 'react-markdown'
import { create } from 'zustand'
import type { GuideVersion } from '../../../engine/labels/guide.ts'
import { api, useEvent } from '../../api/api.ts'
import { useScheme } from '../../store/scheme.ts'
import { Button } from '../../ui/button.tsx'
import { Select, TextArea } from '../../ui/fields.tsx'
import { dateAndTime } from '../../ui/format.ts'
import { Spacer } from '../../ui/layout.tsx'
import { Loaded, Notice } from '../../ui/states.tsx'
import { useAsync } from '../../ui/use-async.ts'

/** An edit in progress outlasts a look at another tab or screen. */
const useDraft = create<{ draft?: { text: string; basis: number } }>(() => ({}))

const ELEMENTS: Components = {
  h1: 'h2',
  h2: 'h3',
  h3: 'h4',
  a: ({ href, children }) => (
    <a href={href} target="_blank" rel="noreferrer">
      {children}
    </a>
  ),
  img: ({ alt }) => alt,
}

function nameOf({ version, labeller, time }: GuideVersion): string {
  return `Version ${version}, ${time ? `${labeller}, ${dateAndTime(time)}` : 'built in'}`
}

export default function Guide(): ReactNode {
  const versions = useAsync(() => api.label.guide(), [useScheme()])
  const [chosen, setChosen] = useState<string>()
  const { draft } = useDraft()
  useEvent('pagesChanged', ({ pages }) => pages.length || versions.reload())

  function render(all: GuideVersion[]): ReactNode {
    const latest = all[all.length - 1]
    const shown = all[Number(chosen) - 1] ?? latest
    const close = (): void => useDraft.setState({ draft: undefined })
    async function save(text: string): Promise<void> {
      if (text !== latest.text) await api.label.saveGuide(text)
      setChosen(undefined)
      close()
    }
    if (draft) {
      return (
        <div className="label-guide-editor column padded">
          {draft.basis < latest.version && (
            <Notice tone="warning">
              {latest.labeller} has changed the guide meanwhile. Yours will follow that version.
            </Notice>
          )}
          <TextArea
            label="Guide, in Markdown"
            className="grow"
            autoFocus
            value={draft.text}
            onChange={(text) => useDraft.setState({ draft: { ...draft, text } })}
          />
          <div className="row">
            <Spacer />
            <Button onClick={close}>Cancel</Button>
            <Button onClick={() => save(draft.text)}>Save as version {latest.version + 1}</Button>
          </div>
        </div>
      )
    }
    return (
      <div className="padded stack">
        <div className="row">
          <Select
            label="Version of the guide"
            hideLabel
            className="grow"
            value={`${shown.version}`}
            options={all.toReversed().map((each) => ({ value: `${each.version}`, label: nameOf(each) }))}
            onChange={setChosen}
          />
          <Button
            icon={Pencil}
            onClick={() => useDraft.setState({ draft: { text: shown.text, basis: latest.version } })}
          >
            Edit
          </Button>
        </div>
        <div className="label-guide">
          <Markdown components={ELEMENTS}>{shown.text}</Markdown>
        </div>
      </div>
    )
  }

  return <Loaded state={versions}>{render}</Loaded>
}
