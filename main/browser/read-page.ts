import { assemblePage, baseUrlOf, type DraftNode } from '../../engine/page/assemble.ts'
import { type DraftDocument, flatTree } from '../../engine/page/flat-tree.ts'
import { PAGE_LIMITS, tooDeep, tooManyNodes } from '../../engine/page/limits.ts'
import { LINKED_DATA_LIMITS, linkedDataOf } from '../../engine/page/linked-data.ts'
import type { Page } from '../../engine/page/page.ts'
import { OPAQUE_TAGS } from '../../engine/page/tags.ts'
import { realAddress } from '../sources/saved-frames.ts'
import { type FramedMeasurement, placeFrames } from './in-page/frames.ts'
import { type Measurement, type MeasureOptions, measure } from './in-page/measure.ts'
import { liftScrollLock } from './in-page/scroll-lock.ts'

export interface MeasuredDocument {
  measurement: FramedMeasurement
  /** The frames that were read, by the row of their element. */
  frames: Map<number, MeasuredDocument>
}

/** The expression that measures a document in its world. */
export function measureExpression(live: boolean): string {
  const options: MeasureOptions = {
    opaqueTags: [...OPAQUE_TAGS],
    maxNodes: PAGE_LIMITS.nodes,
    maxDepth: PAGE_LIMITS.depth,
    linkedData: LINKED_DATA_LIMITS,
    live,
  }
  const lift = `(${liftScrollLock})(${live})`
  // A live page gets its lock back as soon as this turn of its thread is over.
  return `(${live ? `queueMicrotask(${lift})` : lift}, (${placeFrames})((${measure})(${JSON.stringify(options)})))`
}

export function toDrafts({ rows, styles, exceeded }: Measurement): DraftNode[] {
  if (exceeded) throw exceeded === 'nodes' ? tooManyNodes() : tooDeep()
  return rows.map(([tag, parent, content, style, rect, painted]): DraftNode => {
    const isText = typeof content === 'string'
    return {
      tag,
      parent,
      attrs: isText ? {} : content,
      text: isText ? content : '',
      rect,
      style: style === undefined ? undefined : styles[style],
      seen: rect !== undefined,
      painted: painted === 1,
    }
  })
}

function toDocument(
  { measurement, frames }: MeasuredDocument,
  pageBase: string,
  made: Map<MeasuredDocument, DraftDocument>,
): DraftDocument {
  const inner = new Map<number, DraftDocument>()
  for (const { node, origin } of measurement.frames) {
    const frame = frames.get(node)
    if (!frame || frame.measurement.exceeded || frame.measurement.base.startsWith('chrome-error:')) continue
    const { base } = frame.measurement
    const document = {
      ...toDocument(frame, pageBase, made),
      origin,
      baseUrl: base === pageBase ? undefined : realAddress(base),
    }
    inner.set(node, document)
    made.set(frame, document)
  }
  return { drafts: toDrafts(measurement), frames: inner }
}

function assemble({ title, linkedData = [], width, height }: Measurement, drafts: DraftNode[], url: string): Page {
  const base = drafts.find(({ tag, attrs }) => tag === 'base' && attrs.href !== undefined)
  const stated = { title, ...linkedDataOf(linkedData) }
  return assemblePage(
    { url, baseUrl: baseUrlOf(url, base?.attrs.href), ...stated, hasLayout: true, width, height },
    drafts,
  )
}

/** One document in the order of its real tree, so that each node's id is the index of its row. */
export function toPage(measurement: Measurement, url: string): Page {
  return assemble(measurement, toDrafts(measurement), url)
}

/** The page in its flat tree. `idsOf` gives the node ids of a document's rows, unless they are left as they are. */
export function toFlatPage(
  top: MeasuredDocument,
  url: string,
): { page: Page; idsOf(document: MeasuredDocument): Int32Array | undefined } {
  const made = new Map<MeasuredDocument, DraftDocument>()
  const document = toDocument(top, top.measurement.base, made)
  made.set(top, document)
  const { drafts, ids } = flatTree(document)
  return { page: assemble(top.measurement, drafts, url), idsOf: (each) => ids.get(made.get(each) as DraftDocument) }
}
