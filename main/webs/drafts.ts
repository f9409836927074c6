import { UserError } from '../../engine/errors.ts'
import { elementById, type Hpt } from '../../engine/webs/hpt.ts'
import { checkTemplate, checkTemplates } from '../../engine/webs/hptl/check.ts'
import { HptlError, type Problem } from '../../engine/webs/hptl/problem.ts'
import { parseHptl } from '../../engine/webs/hptl/read.ts'
import { templateFile } from '../../engine/webs/hptl/web-files.ts'
import { writeHptl } from '../../engine/webs/hptl/write.ts'
import { mergeEdits } from '../../engine/webs/merge-edits.ts'
import { type EntryPoint, entryOf, type PersonalWeb, templatesOf } from '../../engine/webs/web.ts'
import { webAddress } from '../sources/addresses.ts'
import type { DraftText } from './history.ts'

export interface CheckedDraft {
  problems: Problem[]
  /** Present if the text agrees with the schema, even if it has other problems. */
  hpt?: Hpt
}

export function templateIn(web: PersonalWeb, id: number): { entry: EntryPoint; hpt: Hpt } {
  const entry = entryOf(web, id)
  const hpt = entry?.templates.find((template) => template.id === id)
  if (!entry || !hpt) throw new UserError('That template is no longer in your web.')
  return { entry, hpt }
}

/** Checks a draft of the template `id`, and what saving it would make of the web. */
function review(web: PersonalWeb, id: number, { text, base }: DraftText): CheckedDraft & { merged?: Hpt } {
  try {
    const { hpt, locate } = parseHptl(text, templateFile({ id }))
    const refused = (message: string): CheckedDraft => ({ problems: locate([{ hpt, message }]), hpt })
    if (hpt.id !== id) return refused(`The template's id must stay ${id}, since addresses depend on it.`)
    if (!hpt.shared && !webAddress(hpt.url))
      return refused('The template needs a "url" that starts with http or https.')
    if (hpt.shared && templateIn(web, id).entry.templates[0].id === id)
      return refused("An entry page's template cannot be shared.")
    const own = checkTemplate(hpt)
    if (own.length) return { problems: locate(own), hpt }
    const merged = mergeEdits(parseHptl(base, templateFile({ id })).hpt, hpt, templateIn(web, id).hpt)
    const faults = checkTemplates(templatesOf(web).map((other) => (other.id === id ? merged : other)))
      .filter((fault) => fault.hpt === merged)
      .map(({ element, message }) => ({ hpt, element: element && elementById(hpt, element.id), message }))
    return { problems: locate(faults), hpt, merged }
  } catch (error) {
    if (error instanceof HptlError) return { problems: error.problems }
    throw error
  }
}

export function checkDraft(web: PersonalWeb, id: number, draft: DraftText): CheckedDraft {
  const { problems, hpt } = review(web, id, draft)
  return { problems, hpt }
}

/** Makes the draft's edits in the template as it is now, or throws if the draft has any problem. */
export function applyDraft(web: PersonalWeb, id: number, draft: DraftText): void {
  const { entry, hpt } = templateIn(web, id)
  const { problems, merged } = review(web, id, draft)
  if (problems.length || !merged) throw new HptlError(templateFile({ id }), problems)
  // An element that has changed its kind may hold values of both, which writing sorts out.
  entry.templates[entry.templates.indexOf(hpt)] = parseHptl(writeHptl(merged), templateFile({ id })).hpt
}

/** Goes back to an earlier version. Its addresses in other templates may be stale by now, and are dropped if so. */
export function restoreVersion(web: PersonalWeb, id: number, text: string): void {
  const { entry, hpt } = templateIn(web, id)
  entry.templates[entry.templates.indexOf(hpt)] = parseHptl(text, templateFile({ id })).hpt
}
