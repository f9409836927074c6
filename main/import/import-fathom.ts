import { stat } from 'node:fs/promises'
import { basename } from 'node:path'
import { UserError } from '../../engine/errors.ts'
import { frozenHtmlWithoutMarks, pageWithoutMarks, readFathomSample } from '../../engine/formats/fathom-import.ts'
import type { Snapshot } from '../../engine/page/page.ts'
import { hashOf } from '../hash.ts'
import type { AddOptions } from '../workspace/page-store.ts'
import type { ImportRun } from './import-run.ts'
import type { LabelIntake } from './label-intake.ts'

function withoutMarks(snapshot: Snapshot): Snapshot {
  const files = new Map(snapshot.files)
  const html = Buffer.from(frozenHtmlWithoutMarks(new TextDecoder().decode(files.get(snapshot.document))))
  const document = `${hashOf(html)}.html`
  files.delete(snapshot.document)
  return { ...snapshot, page: pageWithoutMarks(snapshot.page), document, files: files.set(document, html) }
}

/** Adds a page that is marked with `data-fathom`, and turns its marks into labels. */
export async function importFathomSample(
  run: ImportRun,
  intake: LabelIntake,
  sample: Snapshot,
  name: string,
  options: AddOptions,
): Promise<void> {
  const { workspace } = run
  const id = await run.add(withoutMarks(sample), name, options)
  if (workspace.history.isRemoved(id)) return
  const { notes, ...item } = readFathomSample(sample.page)
  for (const note of notes) run.problem('note', name, note)
  const defaults = intake.defaultsFor(basename(options.source), (await stat(options.source)).mtime, 'Fathom')
  const target = { id, page: await workspace.readPage(id), exact: false }
  try {
    await intake.save(id, await intake.resolve({ ...item, name }, target, defaults), defaults)
  } catch (error) {
    if (!(error instanceof UserError) || error.cause) throw error
    intake.unresolved(name, error.message)
  }
}
