import type { Page } from '../page/page.ts'

/** The names and values of a form's hidden fields, but for credentials. A stored page gives none. */
export function hiddenFields({ nodes }: Page, form: number): [name: string, value: string][] {
  return nodes
    .slice(form, nodes[form].end)
    .flatMap(({ attrs, hiddenValue }) =>
      hiddenValue && attrs.disabled === undefined ? [[attrs.name, hiddenValue]] : [],
    )
}
