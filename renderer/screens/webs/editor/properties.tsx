import type { ReactNode } from 'react'
import {
  type Address,
  addressOf,
  destinationsOf,
  HOLDINGS,
  type Hpt,
  type HptElement,
  holdingOf,
  type Interest,
  splitAddress,
} from '../../../../engine/webs/hpt.ts'
import { entryOf, type PersonalWeb } from '../../../../engine/webs/web.ts'
import { count } from '../../../../engine/wording.ts'
import { Button } from '../../../ui/button.tsx'
import { Checkbox, Select, TextField } from '../../../ui/fields.tsx'
import { NumberField } from '../../../ui/number-field.tsx'
import { Notice } from '../../../ui/states.tsx'
import { openTemplate } from '../state.ts'
import { templateName } from '../wording.ts'
import { editElement, removeDestination, switchOff, switchOn } from './edits.ts'
import type { Draft } from './use-draft.ts'

const KINDS = { region: 'Region', static: 'Static content', dynamic: 'Dynamic content' }
const HOLDING_LABELS = { links: 'Its links', text: 'Its text', article: 'The page’s article' }
const NUMBERS = [
  { field: 'frequency', label: 'Frequency', max: 1 },
  { field: 'recency', label: 'Recency', max: 1 },
  { field: 'timeSpent', label: 'Seconds', max: 86_400 },
] as const

function factsOf(element: HptElement): [string, string | undefined][] {
  if (element.kind === 'region') return [['tag', element.tag], ...Object.entries(element.html)]
  if (element.kind === 'static')
    return Object.entries({ text: element.text, link: element.links?.join(' '), picture: element.images?.join(' ') })
  const { numLinks, numLines, numChars, numImages, signature } = element
  const size = [
    count(numLinks, 'link'),
    count(numLines, 'line'),
    count(numChars, 'character'),
    count(numImages, 'picture'),
  ]
  return Object.entries({ expects: size.join(', '), 'telling words': signature?.join(' ') })
}

/** Where a link may lead: each other template of the entry point, or its article. */
function targetsOf(web: PersonalWeb, own: Hpt, present: Address | undefined): { value: string; label: string }[] {
  const others =
    entryOf(web, own.id)
      ?.templates.slice(1)
      .filter(({ id }) => id !== own.id) ?? []
  const targets = others.map((hpt) => {
    const value =
      present && splitAddress(present)[0] === hpt.id
        ? present
        : addressOf(hpt, (hpt.shared && destinationsOf(hpt)[0]) || hpt.root)
    return { value: value as string, label: `${value} ${templateName(hpt)}` }
  })
  const elsewhere =
    present && !targets.some(({ value }) => value === present) ? [{ value: present, label: present }] : []
  return [{ value: '', label: 'No template' }, ...targets, ...elsewhere]
}

export function Properties({
  web,
  draft,
  element,
}: {
  web: PersonalWeb
  draft: Draft
  element: HptElement | undefined
}): ReactNode {
  if (!element)
    return <p className="webs-properties muted">Select an element here or on the page to see its properties.</p>
  const { id, isDestination = false, equivalentTo } = element

  const change = (values: Interest): void => editElement(draft, id, (edited) => Object.assign(edited, values))

  return (
    <section className="webs-properties stack scroll" aria-label="Properties">
      <h2>
        {KINDS[element.kind]} {addressOf(draft.hpt, element)}
      </h2>
      {draft.problems.length > 0 && (
        <Notice tone="danger">{`Line ${draft.problems[0].line}: ${draft.problems[0].message}`}</Notice>
      )}
      <fieldset className="stack" disabled={!draft.parsed}>
        <Checkbox
          label="Destination"
          checked={isDestination}
          onChange={(on) => editElement(draft, id, on ? switchOn : switchOff)}
        />
        {isDestination && (
          <>
            <Checkbox
              label="Pinned: keep it even if unread"
              checked={element.pinned ?? false}
              onChange={(on) => change({ pinned: on || undefined })}
            />
            <TextField
              label="Name"
              value={element.name ?? ''}
              onChange={(name) => change({ name: name || undefined })}
            />
            <Select
              label="Retrieve"
              value={holdingOf(element)}
              options={HOLDINGS.map((value) => ({ value, label: HOLDING_LABELS[value] }))}
              onChange={(holds) => change({ holds })}
            />
            <Select
              label="Leads to"
              value={element.nextElement ?? ''}
              options={targetsOf(web, draft.hpt, element.nextElement)}
              onChange={(next) => change({ nextElement: (next as Address) || undefined })}
            />
            <div className="webs-numbers">
              {NUMBERS.map(({ field, label, max }) => (
                <NumberField
                  key={`${id} ${field}`}
                  {...{ label, max }}
                  min={0}
                  value={element[field]}
                  onChange={(value) => change({ [field]: value })}
                  onClear={() => change({ [field]: undefined })}
                />
              ))}
            </div>
          </>
        )}
        {(element.isDestination !== undefined || element.visits !== undefined) && (
          <Button onClick={() => editElement(draft, id, removeDestination)}>Remove destination</Button>
        )}
      </fieldset>
      {equivalentTo && (
        <Button onClick={() => openTemplate(...splitAddress(equivalentTo))}>Show it on an earlier page</Button>
      )}
      <dl className="small">
        {factsOf(element).map(
          ([name, value]) =>
            value && (
              <div key={name}>
                <dt className="muted">{name}</dt>
                <dd dir="auto">{value.slice(0, 300)}</dd>
              </div>
            ),
        )}
      </dl>
    </section>
  )
}
