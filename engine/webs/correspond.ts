import type { Page } from '../page/page.ts'
import { contentKey } from './article.ts'
import { contentOf, elementsOf, type Hpt } from './hpt.ts'
import { templateMatch } from './match/template-match.ts'
import { type Retrieved, readOnlyTemplate } from './retrieve.ts'
import { revealed } from './share/reveal.ts'

/** For each element of a template that today's page has, by id, the nodes that it stands for there. */
export function correspondence(stored: Hpt, page: Page, retrieved: Retrieved[]): Map<number, number[]> {
  const { made } = readOnlyTemplate(page)
  const hpt = revealed(stored, made)
  const lists = new Set(elementsOf(hpt.root).filter((element) => element.kind === 'dynamic' && element.isDestination))
  const matches = templateMatch(hpt.root, made.hpt.root, lists)
  // After a redesign few regions match, but static content is still known by what it says.
  const byContent = new Map(
    contentOf(made.hpt.root).flatMap((content) => (content.kind === 'static' ? [[contentKey(content), content]] : [])),
  )
  const nodes = new Map<number, number[]>()
  for (const element of elementsOf(hpt.root)) {
    const match = matches.get(element) ?? (element.kind === 'static' ? byContent.get(contentKey(element)) : undefined)
    if (match) nodes.set(element.id, made.nodes.get(match) ?? [])
  }
  for (const { id, nodes: found } of retrieved) nodes.set(id, found)
  return nodes
}
