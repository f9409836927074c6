import { lazy, type ReactNode, useState } from 'react'
import type { Hpt } from '../../../../engine/webs/hpt.ts'
import type { Reason, Version } from '../../../../main/webs/history.ts'
import { api } from '../../../api/api.ts'
import { Button } from '../../../ui/button.tsx'
import { Select } from '../../../ui/fields.tsx'
import { dateAndTime } from '../../../ui/format.ts'
import { Loaded } from '../../../ui/states.tsx'
import { useAsync } from '../../../ui/use-async.ts'

const XmlDiff = lazy(() => import('../xml/xml-diff.tsx'))

const REASONS: Record<Reason, string> = {
  recorded: 'Updated from its page',
  followed: 'A region was followed',
  edited: 'Edited',
  mended: 'A region was mended',
  restored: 'Went back to an earlier version',
  imported: 'Imported',
}

function Versions({ id, versions, blocked }: { id: number; versions: Version[]; blocked: boolean }): ReactNode {
  const [chosen, setChosen] = useState<string>()
  const at = Math.max(
    0,
    versions.findIndex(({ name }) => name === chosen),
  )
  const [version, earlier] = [versions[at].name, versions[at + 1]?.name]
  const texts = useAsync(
    () => Promise.all([earlier ? api.webs.version(id, earlier) : '', api.webs.version(id, version)]),
    [id, version, earlier],
  )
  const options = versions.map(({ name, time, reason }, index) => ({
    value: name,
    label: `${dateAndTime(time)} · ${REASONS[reason]}${index ? '' : ' (latest)'}`,
  }))
  return (
    <div className="column">
      <div className="row webs-versions">
        <Select className="grow" label="Version" hideLabel value={version} options={options} onChange={setChosen} />
        <Button
          disabled={!at || blocked}
          title={blocked ? 'Save or discard the draft first' : undefined}
          onClick={() => api.webs.restore(id, version).then(() => setChosen(undefined))}
        >
          Go back to this version
        </Button>
      </div>
      <Loaded state={texts}>{([before, after]) => <XmlDiff before={before} after={after} />}</Loaded>
      <p className="row small muted webs-hints">
        {earlier
          ? 'What this version took out is red, and what it put in is green.'
          : 'This is the first version that is kept.'}
      </p>
    </div>
  )
}

export function TemplateHistory({ saved, blocked }: { saved: Hpt; blocked: boolean }): ReactNode {
  const state = useAsync(() => api.webs.versions(saved.id), [saved])
  return (
    <Loaded state={state}>
      {(versions) =>
        versions.length ? (
          <Versions id={saved.id} versions={versions} blocked={blocked} />
        ) : (
          <p className="padded muted">No earlier version is kept yet.</p>
        )
      }
    </Loaded>
  )
}
