import type { ReactNode } from 'react'
import { BYTE_ORDER_MARK, csvLines } from '../../engine/formats/csv.ts'
import { count } from '../../engine/wording.ts'
import type { ImportOutcome } from '../../main/api/services/transfer.ts'
import type { ImportProblem } from '../../main/import/import-run.ts'
import { saveFile } from '../files/pick.tsx'
import { Button } from '../ui/button.tsx'
import { Dialog } from '../ui/dialog.tsx'
import { Spacer } from '../ui/layout.tsx'
import { Badge, Notice } from '../ui/states.tsx'
import { lastStep } from './last-step.ts'
import { closeDialog, runImport, startAfresh } from './state.ts'

/** In the order in which they are listed. */
const KINDS = {
  failed: { title: 'Failed', tone: 'danger' },
  unresolved: { title: 'Unresolved', tone: 'warning' },
  note: { title: 'Note', tone: 'neutral' },
  removed: { title: 'Removed', tone: 'neutral' },
  duplicate: { title: 'Duplicate', tone: 'neutral' },
} as const

function saveList(problems: ImportProblem[]): Promise<void> {
  const rows = problems.map(({ kind, source, message }) => [source, kind, message])
  return saveFile('import-report.csv', BYTE_ORDER_MARK + csvLines([['source', 'kind', 'reason'], ...rows]))
}

function UnknownCategories({ names }: { names: string[] }): ReactNode {
  return (
    <section className="stack transfer-question" aria-label="Unknown categories">
      <strong>Add {count(names.length, 'category', 'categories')} to this workspace?</strong>
      <p className="scroll">{names.map((name) => `“${name}”`).join(', ')}</p>
      <div className="row">
        <span className="grow muted">
          Their labels were not imported. You can also import the same files again later.
        </span>
        <Button variant="primary" onClick={() => runImport({ afresh: false, addCategories: true })}>
          Add and import
        </Button>
      </div>
    </section>
  )
}

export function ImportReport({
  outcome: { summary, problems, counts, cancelled, unknownCategories },
}: {
  outcome: ImportOutcome
}): ReactNode {
  const sorted = Object.keys(KINDS).flatMap((kind) => problems.filter((problem) => problem.kind === kind))
  const unlisted = Object.values(counts).reduce((sum, amount) => sum + amount) - problems.length
  const actions = (
    <>
      {problems.length > 0 && <Button onClick={() => saveList(sorted)}>Save the list…</Button>}
      <Spacer />
      <Button onClick={startAfresh}>Import more</Button>
      {(cancelled || counts.failed > 0) && (
        <Button onClick={() => runImport({ afresh: false })}>{cancelled ? 'Resume' : 'Try the failed again'}</Button>
      )}
      <Button variant={unknownCategories.length ? undefined : 'primary'} data-autofocus onClick={closeDialog}>
        Done
      </Button>
    </>
  )
  return (
    <Dialog title="Import" width={problems.length ? 680 : 560} actions={actions} onClose={closeDialog}>
      <Notice tone={cancelled || counts.failed || counts.unresolved ? 'warning' : 'success'}>{summary}</Notice>
      {unknownCategories.length > 0 && <UnknownCategories names={unknownCategories} />}
      {problems.length > 0 && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
        <ul className="transfer-list transfer-problems scroll" aria-label="What was not imported" tabIndex={0}>
          {sorted.map(({ kind, source, message }, at) => (
            <li key={at}>
              <Badge tone={KINDS[kind].tone}>{KINDS[kind].title}</Badge>
              <span className="truncate" title={source}>
                {source.replace(/^.*?(?=, |$)/, lastStep)}
              </span>
              <span className="muted">{message}</span>
            </li>
          ))}
        </ul>
      )}
      {unlisted > 0 && (
        <span className="muted small">
          {unlisted.toLocaleString('en')} more are not listed. pagewalk import prints them all.
        </span>
      )}
    </Dialog>
  )
}
