import { escapeAttribute, escapeText } from 'entities'
import { MachineError, messageOf, UserError } from '../../engine/errors.ts'
import { MAX_FRAME_DEPTH, MAX_FRAMES } from '../../engine/page/frames.ts'
import { TooManyBytes, tooDeep, tooManyNodes } from '../../engine/page/limits.ts'
import { NODE_STAMP, type Snapshot, TEXT_STAMP } from '../../engine/page/page.ts'
import { checkPage } from './check-page.ts'
import { type FrozenDocument, keepDocument } from './frozen-document.ts'
import { type FindResource, FrozenFiles } from './frozen-files.ts'
import { frozenPolicy } from './frozen-policy.ts'
import { arrival } from './in-page/arrival.ts'
import type { FramedMeasurement } from './in-page/frames.ts'
import { finishLayout, noteTypedText } from './in-page/prepare.ts'
import { type MarkupPart, type Serialised, type SerialiseOptions, serialise } from './in-page/serialise.ts'
import { findUnwritten } from './in-page/unwritten.ts'
import { liveResources } from './live-resources.ts'
import { candidatesIn, inFrame, type RemoteFrames, withRemoteFrames } from './read-frames.ts'
import { measureExpression, toFlatPage } from './read-page.ts'
import { STATE_STAMP, STATES } from './states.ts'
import type { Tab } from './tab.ts'
import type { FrameWorld } from './world.ts'

const HEAD = [
  '<meta charset="utf-8">',
  `<meta http-equiv="Content-Security-Policy" content="${frozenPolicy("'self'").join('; ')}">`,
  '<meta http-equiv="x-dns-prefetch-control" content="off">',
  '<style>*,::before,::after{animation-delay:0s!important;animation-duration:0s!important;transition:none!important;scroll-behavior:auto!important}</style>',
].join('')

/** A frame's document, or the address that stands for it; undefined if it did not load. */
type FrozenFrame = FrozenDocument | string | undefined

/** -1 for a frame without a box. */
function rowOfFrame(world: FrameWorld, index: number): Promise<number> {
  return world.read(`[...framesByNode].find(([, frame]) => frame === frameElements[${index}])?.[0] ?? -1`)
}

class Freezer {
  readonly kept: FrozenFiles
  readonly notes = new Set<string>()
  private frames = 0

  /** Without `saved`, the page is live and its files come from the browser. */
  constructor(private readonly saved: FindResource | undefined) {
    this.kept = new FrozenFiles(!saved)
  }

  /** Measures and writes in one turn of the page's thread, so that no script changes it in between. */
  async read(world: FrameWorld): Promise<[FramedMeasurement, Serialised | null]> {
    const live = !this.saved
    if (live) await world.revealClosedRoots()
    const options: SerialiseOptions = {
      nodeStamp: NODE_STAMP,
      textStamp: TEXT_STAMP,
      stateStamp: STATE_STAMP,
      head: HEAD,
      live,
    }
    const unwritten = live ? `(${findUnwritten})(${JSON.stringify(STATES)})` : 'undefined'
    return world.read(`(() => {
      ${live ? `(${noteTypedText})()` : ''}
      const { measurement, nodes } = ${measureExpression(live)}
      return [measurement, measurement.exceeded ? null : (${serialise})(${JSON.stringify(options)}, nodes, ${unwritten})]
    })()`)
  }

  /** Keeps all that a document needs. */
  async document(
    world: FrameWorld,
    measurement: FramedMeasurement,
    { pieces, base }: Serialised,
    remote: RemoteFrames,
    depth: number,
  ): Promise<FrozenDocument> {
    const frames: FrozenDocument['frames'] = new Map()
    const find = this.saved ?? (await liveResources(world))
    let candidates: number[] | undefined
    const fill = async (piece: MarkupPart): Promise<FrozenDocument['parts'][number]> => {
      if (typeof piece === 'string') return { stamped: piece }
      if ('file' in piece) return escapeAttribute(await this.kept.file(piece.file, find))
      if ('sheet' in piece) return escapeAttribute(await this.kept.sheet(piece.sheet, find))
      if ('frame' in piece) {
        const frame = await this.frame(world, piece.frame, remote, depth + 1)
        if (typeof frame === 'string') return frame
        const row = await rowOfFrame(world, piece.frame)
        if (frame) {
          frames.set(row, frame)
          return frame
        }
        // Most pages have advertisements and widgets that did not load, and nobody misses those.
        candidates ??= candidatesIn(measurement)
        if (!candidates.includes(row)) return 'about:blank'
        return this.standIn(this.saved ? 'No web page was saved for it.' : 'It did not load.')
      }
      const css = await this.kept.css(piece.css, base, find)
      // In a style element, and above all within SVG, nothing may read as a tag.
      return piece.place === 'attribute'
        ? escapeAttribute(css)
        : css.replace(/<(?=[a-z/?]|!)/gi, '< ').replaceAll('< !--', '')
    }
    const parts: FrozenDocument['parts'] = []
    for (const piece of pieces) parts.push(await fill(piece))
    return { measurement, frames, parts }
  }

  /** The page is good without a frame. The copy then says so in its place. */
  private standIn(why: string): string {
    const note = `A frame could not be captured. ${why}`
    this.notes.add(note)
    return this.kept.add(Buffer.from(`<!doctype html>${HEAD}<p>${escapeText(note)}`), 'html')
  }

  private async frame(parent: FrameWorld, index: number, remote: RemoteFrames, depth: number): Promise<FrozenFrame> {
    const attempt = (): Promise<FrozenFrame> => this.freezeFrame(parent, index, remote, depth)
    try {
      // Frames come, go and move on while we work, which the protocol reports as an error of its own.
      return await attempt().catch((error) => (error instanceof UserError ? Promise.reject(error) : attempt()))
    } catch (error) {
      if (error instanceof TooManyBytes || error instanceof MachineError) throw error
      return this.standIn(messageOf(error))
    }
  }

  private async freezeFrame(
    parent: FrameWorld,
    index: number,
    remote: RemoteFrames,
    depth: number,
  ): Promise<FrozenFrame> {
    const freeze = async (world: FrameWorld, within: RemoteFrames): Promise<FrozenFrame> => {
      if (this.saved && (await world.call(arrival, 0)).status >= 400) return undefined
      if (this.saved) await world.call(finishLayout)
      const [measurement, serialised] = await this.read(world)
      if (!serialised) throw measurement.exceeded === 'nodes' ? tooManyNodes() : tooDeep()
      return serialised.base.startsWith('chrome-error:')
        ? undefined
        : this.document(world, measurement, serialised, within, depth)
    }
    const { objectId } = await parent.evaluate(
      `frameElements[${index}].checkVisibility() ? frameElements[${index}] : null`,
    )
    const frameId = objectId && (await parent.session.send('DOM.describeNode', { objectId })).node.frameId
    if (!frameId) return 'about:blank'
    if (depth > MAX_FRAME_DEPTH || ++this.frames > MAX_FRAMES) {
      throw new UserError(`A copy holds at most ${MAX_FRAMES} frames, ${MAX_FRAME_DEPTH} deep.`)
    }
    return inFrame(parent, frameId, remote, freeze)
  }
}

/** The page that a tab shows, with its frozen copy. `saved` finds the files of a saved page; a live one needs none. */
export async function freeze(tab: Tab, world: FrameWorld, url: string, saved?: FindResource): Promise<Snapshot> {
  // A live page may have moved on since it settled.
  if (!saved) await checkPage(world)
  const freezer = new Freezer(saved)
  const [measurement, serialised] = await freezer.read(world)
  if (!serialised) throw measurement.exceeded === 'nodes' ? tooManyNodes() : tooDeep()
  const frozen = await withRemoteFrames(tab, (remote) => freezer.document(world, measurement, serialised, remote, 0))
  if (tab.failure) throw tab.failure
  const { page, idsOf } = toFlatPage(frozen, url)
  const document = keepDocument(frozen, idsOf, freezer.kept)
  return { page, document, files: freezer.kept.files, notes: [...freezer.notes] }
}
