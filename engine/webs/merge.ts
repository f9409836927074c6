import { type Address, elementsOf, splitAddress } from './hpt.ts'
import { writeHptl } from './hptl/write.ts'
import { hashedWeb } from './share/share.ts'
import { type EntryPoint, type PersonalWeb, templatesOf, unusedTemplateId } from './web.ts'

/** The same for entry points that differ only in the ids of their templates. */
function fingerprint({ templates }: EntryPoint): string {
  return templates
    .map((hpt) => writeHptl({ ...hpt, id: 0 }).replace(/ (nextElement|equivalentTo)="\d+/g, ' $1="'))
    .join()
}

/**
 * Adds the entry points of `other` that `web` does not have already, and returns them. Their templates get new ids
 * if any is taken. An empty web becomes the other one, id and all.
 */
export function mergeWeb(web: PersonalWeb, other: PersonalWeb): EntryPoint[] {
  if (!web.entryPoints.length) return Object.assign(web, structuredClone(other)).entryPoints
  const exported = hashedWeb({ ...web, id: other.id })
  const present = new Set([...web.entryPoints, ...exported.entryPoints].map(fingerprint))
  const added = structuredClone(other.entryPoints.filter((entry) => !present.has(fingerprint(entry))))
  const templates = added.flatMap((entry) => entry.templates)
  const taken = new Set(templatesOf(web).map(({ id }) => id))
  const first = templates.some(({ id }) => taken.has(id)) ? unusedTemplateId(web) : undefined
  const ids = new Map(templates.map(({ id }, at) => [id, first === undefined ? id : first + at]))
  const moved = (address: Address): Address | undefined => {
    const [template, element] = splitAddress(address)
    const id = ids.get(template)
    return id === undefined ? undefined : `${id}.${element}`
  }
  for (const entry of added) {
    if (web.entryPoints.some(({ title }) => title === entry.title)) entry.title += ' (imported)'
    entry.listings &&= Object.fromEntries(
      Object.entries(entry.listings).map(([id, notes]) => [ids.get(Number(id)), notes]),
    )
  }
  for (const hpt of templates) {
    hpt.id = ids.get(hpt.id) as number
    for (const element of elementsOf(hpt.root)) {
      element.nextElement &&= moved(element.nextElement)
      element.equivalentTo &&= moved(element.equivalentTo)
    }
  }
  web.entryPoints = web.entryPoints.concat(added)
  return added
}
