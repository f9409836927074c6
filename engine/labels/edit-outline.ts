import { attached } from '../remembered.ts'
import { ROLES } from '../scheme/paper-scheme.ts'
import { type Edit, type EditOutline, isSchemeEvent } from './events.ts'

/** Imports and changes to the workspace as a whole are not steps of anyone's labelling. */
export function canUndo(edit: Edit): boolean {
  return (
    edit.outline?.undoable ??
    edit.events.every(
      (event) => 'page' in event && event.type !== 'assign' && !(event.type === 'label' && event.origin === 'imported'),
    )
  )
}

/** Changes to the scheme are undone apart from labelling. The scheme that a workspace began with is no change. */
export function isSchemeChange(edit: Edit): boolean {
  return !edit.outline && edit.events.every((event) => isSchemeEvent(event) && !('own' in event))
}

/** The ids that its labels use. An outline that does not say is from version 1, which had only the paper's. */
export function categoriesOf(edit: Edit): readonly string[] {
  if (edit.outline) return edit.outline.categories ?? ROLES
  return [...new Set(edit.events.flatMap((event) => ('category' in event && event.category) || []))]
}

/** One edit may span thousands of pages, so it is sorted out once and not searched for each. */
const placesIn = attached((edit: Edit): Map<string, number[]> => {
  const places = new Map<string, number[]>()
  for (const [at, event] of edit.events.entries()) {
    if ('page' in event && !places.get(event.page)?.push(at)) places.set(event.page, [at])
  }
  return places
})

/** Which of an edit's events concern a page. */
export function placesOn(edit: Edit, page: string): number[] {
  return placesIn(edit).get(page) ?? []
}

export function pagesOf(edit: Edit): string[] {
  return edit.outline ? [edit.outline.page] : [...placesIn(edit).keys()]
}

/** Only an edit that concerns one page, and nothing beyond it, has an outline. */
export function editOutlineOf(edit: Edit): EditOutline | undefined {
  const pages = pagesOf(edit)
  const isLocal = edit.events.every((event) => 'page' in event && event.type !== 'assign' && event.type !== 'remove')
  return isLocal && pages.length === 1
    ? { page: pages[0], undoable: canUndo(edit), categories: [...categoriesOf(edit)] }
    : undefined
}
