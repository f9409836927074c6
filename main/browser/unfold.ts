import { unseenTexts } from '../../engine/assist/unfold.ts'
import { groupBy } from '../../engine/group-by.ts'
import { assemblePage, type DraftNode } from '../../engine/page/assemble.ts'
import { NODE_STAMP, type Page, type Snapshot, TEXT_STAMP } from '../../engine/page/page.ts'
import { hashOf } from '../hash.ts'
import type { Measurement } from './in-page/measure.ts'
import { finishLayout } from './in-page/prepare.ts'
import { type Opened, type UnfoldOptions, unfold } from './in-page/unfold.ts'
import { loadFrozen } from './load-frozen.ts'
import { measureExpression, toPage } from './read-page.ts'
import type { Tab } from './tab.ts'
import { FrameWorld } from './world.ts'

export interface Folds {
  /** For a reader, who cannot open them later. A page that is to be ranked or labelled stays as it is shown. */
  unfolded?: boolean
}

/** Opens the folds of a document that is about to be measured. */
export async function unfoldForReading(world: FrameWorld, live: boolean): Promise<void> {
  await world.read(`(${finishLayout})(${live}).then(() => (${unfold})().opened.length)`)
}

/** A frozen copy's markup is regular: the stamp ends a tag, and any style comes just before it. */
const STAMPED_TAG = new RegExp(`<([a-z][^\\s/<>]*)([^<>]*?)(?: style="([^"]*)")? ${NODE_STAMP}="(\\d+)">`, 'gi')

function openedMarkup(markup: string, opened: Opened[]): string {
  const byNode = groupBy(opened, ({ node }) => node)
  return markup.replace(STAMPED_TAG, (whole, tag, attributes: string, style = '', node) => {
    const css = byNode.get(Number(node))?.map((each) => each.css)
    if (!css) return whole
    const kept = tag === 'details' ? `${attributes.replace(/ (name|open)="[^"]*"/g, '')} open=""` : attributes
    return `<${tag}${kept} style="${style}${css.join('')}" ${NODE_STAMP}="${node}">`
  })
}

/** The same tree with the boxes of `shown`, whose nodes have these `ids` in it. Only what was opened gains leaves. */
function remeasured(page: Page, shown: Page, ids: number[], opened: Opened[]): Page {
  const measured = new Map(ids.map((id, index) => [id, shown.nodes[index]]))
  const isOpened = new Uint8Array(page.nodes.length)
  for (const { node } of opened) isOpened.fill(1, node, page.nodes[node].end)
  const drafts = page.nodes.map((node, id): DraftNode => {
    const now = measured.get(id)
    const leaf = Boolean(node.leaf || (isOpened[id] && now?.leaf))
    const isShown = node.rect || isOpened[id]
    return {
      ...node,
      rect: (isShown && now?.rect) || node.rect,
      style: (isOpened[id] && now?.style) || node.style,
      seen: leaf,
      painted: leaf,
    }
  })
  return assemblePage({ ...page, width: shown.width, height: shown.height }, drafts)
}

/**
 * A capture of the frozen copy with its folds open, whose nodes keep their ids: the fold nearest to a node, or else
 * all. Undefined if that shows nothing new.
 */
export async function unfoldSnapshot(tab: Tab, snapshot: Snapshot, near?: number): Promise<Snapshot | undefined> {
  const texts = unseenTexts(snapshot.page)
  const options: UnfoldOptions = { nodeStamp: NODE_STAMP, textStamp: TEXT_STAMP, texts, near }
  await loadFrozen(tab, snapshot)
  const world = await FrameWorld.open(tab)
  const [opened, measurement, ids] = await world.read<[Opened[], Measurement, number[]]>(`(async () => {
    await (${finishLayout})()
    const { opened, ids } = (${unfold})(${JSON.stringify(options)})
    await (${finishLayout})()
    const { measurement, nodes } = ${measureExpression(false)}
    return [opened, measurement, nodes.map((node) => ids.get(node) ?? -1)]
  })()`)
  const page = remeasured(snapshot.page, toPage(measurement, ''), ids, opened)
  if (!texts.some((text) => page.nodes[text].leaf)) return undefined
  const files = new Map(snapshot.files)
  const markup = Buffer.from(openedMarkup(new TextDecoder().decode(files.get(snapshot.document)), opened))
  const document = `${hashOf(markup)}.html`
  files.delete(snapshot.document)
  return { ...snapshot, page, document, files: files.set(document, markup) }
}
