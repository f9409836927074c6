import { ArrowLeft, Crosshair } from 'lucide-react'
import { lazy, type ReactNode, Suspense, useEffect, useRef, useState } from 'react'
import { elementById, type Hpt, type HptElement } from '../../../../engine/webs/hpt.ts'
import { entryOf, type PersonalWeb } from '../../../../engine/webs/web.ts'
import { count } from '../../../../engine/wording.ts'
import { api } from '../../../api/api.ts'
import type { FrozenPageHandle } from '../../../frozen-page/frozen-page.tsx'
import { useCommands } from '../../../shell/commands.ts'
import { Button } from '../../../ui/button.tsx'
import { Select } from '../../../ui/fields.tsx'
import { Pane, Panes, Spacer, Toolbar } from '../../../ui/layout.tsx'
import { Badge, Loading } from '../../../ui/states.tsx'
import { Tabs } from '../../../ui/tabs.tsx'
import { useAsync } from '../../../ui/use-async.ts'
import { useChoosing } from '../choosing.tsx'
import { openTemplate, selectElement, useWebs } from '../state.ts'
import { templateName } from '../wording.ts'
import { Destinations } from './destinations.tsx'
import { editElement } from './edits.ts'
import { ElementTree } from './element-tree.tsx'
import { TemplateHistory } from './history.tsx'
import { Pointing } from './pointing.tsx'
import { Properties } from './properties.tsx'
import { TodayPane } from './today-pane.tsx'
import { type Draft, useDraft } from './use-draft.ts'
import './editor.css'

const XmlEditor = lazy(() => import('../xml/xml-editor.tsx'))

const TABS = [
  { value: 'elements', label: 'Elements' },
  { value: 'xml', label: 'XML' },
  { value: 'history', label: 'History' },
] as const

function EditorBar({ web, saved, draft }: { web: PersonalWeb; saved: Hpt; draft: Draft }): ReactNode {
  const { changed, problems } = draft
  const canSave = changed && !problems.length
  useCommands([
    {
      id: 'webs.save',
      title: 'Save the template',
      keys: 'mod+s',
      whileTyping: true,
      enabled: canSave,
      run: draft.save,
    },
    { id: 'webs.back', title: 'Back to the entry points', run: () => openTemplate(undefined) },
  ])
  const options = (entryOf(web, saved.id)?.templates ?? []).map((hpt) => ({
    value: String(hpt.id),
    label: `${hpt.id} · ${templateName(hpt)}`,
  }))
  return (
    <Toolbar>
      <Button variant="quiet" icon={ArrowLeft} onClick={() => openTemplate(undefined)}>
        Entry points
      </Button>
      <Select
        label="Template"
        hideLabel
        className="webs-picker"
        value={String(saved.id)}
        options={options}
        onChange={(id) => openTemplate(Number(id))}
      />
      <Spacer />
      <span role="status">
        {problems.length > 0 && (
          <Badge tone="danger">Draft with {count(problems.length, 'problem')}; the saved template stays in use</Badge>
        )}
        {canSave && <Badge tone="warning">Draft, not yet in use</Badge>}
        {!changed && <span className="muted">Template saved</span>}
      </span>
      <Button disabled={!changed} onClick={draft.discard}>
        Discard
      </Button>
      <Button variant="primary" disabled={!canSave} onClick={draft.save}>
        Save
      </Button>
    </Toolbar>
  )
}

export function Editor({ web, saved }: { web: PersonalWeb; saved: Hpt }): ReactNode {
  const { element: selected, tab } = useWebs()
  const { url } = saved
  const today = useAsync(
    async () => (url ? api.webs.today(url) : Promise.reject(new Error('This template has no address.'))),
    [url],
  )
  const draft = useDraft(saved, today.value?.document)
  const page = useRef<FrozenPageHandle>(null)
  const choosing = useChoosing(today.value, page)
  /** The destination that is being mended, or `new` while one is being added. */
  const [pointing, setPointing] = useState<number | 'new'>()
  /** The missing destination whose properties are shown in place of the offer to mend it. */
  const [editing, setEditing] = useState<number>()

  const retrieved = draft?.changed ? undefined : draft?.retrieved
  useEffect(() => {
    const found = retrieved?.map(({ id, status }) => [`${saved.id}.${id}`, status]) ?? []
    useWebs.setState(({ statuses }) => ({ statuses: { ...statuses, ...Object.fromEntries(found) } }))
  }, [retrieved, saved.id])

  if (!draft) return <Loading />
  const element = selected === undefined ? undefined : elementById(draft.hpt, selected)
  const missing = retrieved?.find(({ id, status }) => id === selected && id !== editing && status === 'missing')
  const target =
    today.value && !draft.changed ? (pointing ?? (tab === 'elements' ? missing?.id : undefined)) : undefined
  const stopPointing = (): void => {
    if (target === missing?.id) selectElement(undefined)
    setPointing(undefined)
    choosing.choose(undefined)
  }
  const editInstead = (edit?: (element: HptElement) => void): void => {
    if (typeof target !== 'number') return
    stopPointing()
    setEditing(target)
    useWebs.setState({ element: target, tab: 'elements' })
    if (edit) editElement(draft, target, edit)
  }

  return (
    <>
      <EditorBar web={web} saved={saved} draft={draft} />
      <Panes id="webs-editor">
        <Pane id="template" defaultSize={580} minSize={420}>
          {today.value && target !== undefined ? (
            <Pointing
              key={target}
              saved={saved}
              today={today.value}
              found={retrieved?.find(({ id }) => id === target)}
              choosing={choosing}
              onDone={stopPointing}
              onEdit={editInstead}
            />
          ) : (
            <div className="column">
              <Destinations
                draft={draft}
                selected={selected}
                canPoint={Boolean(today.value) && !draft.changed}
                onMend={setPointing}
              >
                {!saved.shared && (
                  <Button
                    variant="quiet"
                    icon={Crosshair}
                    disabled={!today.value || draft.changed}
                    onClick={() => setPointing('new')}
                  >
                    Follow another region…
                  </Button>
                )}
              </Destinations>
              <div className="grow">
                <Tabs
                  label="Views of the template"
                  value={tab}
                  tabs={TABS}
                  onChange={(next) => useWebs.setState({ tab: next })}
                >
                  <Suspense fallback={<Loading />}>
                    {tab === 'elements' && (
                      <div className="webs-elements-view">
                        <ElementTree hpt={draft.hpt} selected={selected} />
                        <Properties web={web} draft={draft} element={element} />
                      </div>
                    )}
                    {tab === 'xml' && (
                      <XmlEditor
                        template={saved.id}
                        text={draft.text}
                        problems={draft.problems}
                        selected={selected}
                        onChange={draft.setText}
                        onSelect={selectElement}
                      />
                    )}
                    {tab === 'history' && <TemplateHistory saved={saved} blocked={draft.changed} />}
                  </Suspense>
                </Tabs>
              </div>
            </div>
          )}
        </Pane>
        <Pane id="page" minSize={300}>
          <TodayPane
            ref={page}
            saved={saved}
            today={today}
            draft={draft}
            selected={element}
            choosing={target === undefined ? undefined : choosing}
          />
        </Pane>
      </Panes>
    </>
  )
}
