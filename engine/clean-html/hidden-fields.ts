import { attributesWithoutCredentials } from '../page/credentials.ts'
import type { Page } from '../page/page.ts'

/** Under whatever name, a long run of letters and digits may be a token, and an e-mail address is somebody's. */
function isPrivate(value: string): boolean {
  const runs = value.match(/[a-z\d+/=]{16,}|[\da-f-]{32,}|[\w-]{24,}/gi) ?? []
  return value.includes('@') || runs.some((run) => /\d/.test(run) || /[a-z][A-Z].*[a-z][A-Z]/.test(run))
}

/** The names and values of a form's hidden fields, but for credentials. A stored page has no values, and gives none. */
export function hiddenFields({ nodes }: Page, form: number): [name: string, value: string][] {
  return nodes.slice(form, nodes[form].end).flatMap(({ tag, attrs: { type, name, value, disabled } }) => {
    if (tag !== 'input' || type?.toLowerCase() !== 'hidden' || !name || !value || disabled !== undefined) return []
    const isPlain = attributesWithoutCredentials({ name, value }).value === value && !isPrivate(value)
    return isPlain ? [[name, value]] : []
  })
}
