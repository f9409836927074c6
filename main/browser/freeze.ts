import { escapeAttribute, escapeText } from 'entities'
import { MachineError, messageOf, UserError } from '../../engine/errors.ts'
import { TooManyBytes, tooDeep, tooManyNodes } from '../../engine/page/limits.ts'
import { NODE_STAMP, type Snapshot, TEXT_STAMP } from '../../engine/page/page.ts'
import { checkPage } from './check-page.ts'
import { type FindResource, FrozenFiles } from './frozen-files.ts'
import type { Measurement } from './in-page/measure.ts'
import { noteTypedText } from './in-page/prepare.ts'
import { type MarkupPart, type Serialised, type SerialiseOptions, serialise } from './in-page/serialise.ts'
import { liveResources } from './live-resources.ts'
import { measureExpression, toPage } from './read-page.ts'
import type { DevToolsSession, Tab } from './tab.ts'
import { FrameWorld } from './world.ts'

const MAX_FRAME_DEPTH = 4
const MAX_FRAMES = 100

/** Holds wherever the copy is opened: nothing but its own files loads. */
const POLICY = [
  "default-src 'none'",
  "img-src 'self' data:",
  "font-src 'self' data:",
  "style-src 'self' data: 'unsafe-inline'",
  "frame-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
].join('; ')

const HEAD = [
  '<meta charset="utf-8">',
  `<meta http-equiv="Content-Security-Policy" content="${POLICY}">`,
  '<meta http-equiv="x-dns-prefetch-control" content="off">',
  '<style>*,::before,::after{animation-delay:0s!important;animation-duration:0s!important;transition:none!important;scroll-behavior:auto!important}</style>',
].join('')

/** Runs `work` with the sessions of the frames that live in other processes, by frame id. */
async function withRemoteFrames<T>(
  session: DevToolsSession,
  work: (remote: Map<string, DevToolsSession>) => Promise<T>,
): Promise<T> {
  const remote = new Map<string, DevToolsSession>()
  const stop = session.on('Target.attachedToTarget', ({ sessionId, targetInfo }) => {
    remote.set(targetInfo.targetId, session.child(sessionId))
  })
  const options = { waitForDebuggerOnStart: false, flatten: true }
  try {
    await session.send('Target.setAutoAttach', { ...options, autoAttach: true, filter: [{ type: 'iframe' }] })
    return await work(remote)
  } finally {
    stop()
    await session.send('Target.setAutoAttach', { ...options, autoAttach: false }).catch(() => {})
  }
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
  async read(world: FrameWorld): Promise<[Measurement, Serialised | null]> {
    const live = !this.saved
    if (live) await world.revealClosedRoots()
    const options: SerialiseOptions = { nodeStamp: NODE_STAMP, textStamp: TEXT_STAMP, head: HEAD, live }
    return world.read(`(() => {
      ${live ? `(${noteTypedText})()` : ''}
      const { measurement, nodes } = ${measureExpression(live)}
      return [measurement, measurement.exceeded ? null : (${serialise})(${JSON.stringify(options)}, nodes)]
    })()`)
  }

  /** Keeps a document with all that it needs, and returns its name. */
  async document(
    world: FrameWorld,
    { pieces, base }: Serialised,
    remote: Map<string, DevToolsSession>,
    depth: number,
  ): Promise<string> {
    const find = this.saved ?? (await liveResources(world))
    const fill = async (piece: MarkupPart): Promise<string> => {
      if (typeof piece === 'string') return piece
      if ('file' in piece) return escapeAttribute(await this.kept.file(piece.file, find))
      if ('sheet' in piece) return escapeAttribute(await this.kept.sheet(piece.sheet, find))
      if ('frame' in piece) return this.frame(world, piece.frame, remote, depth + 1)
      const css = await this.kept.css(piece.css, base, find)
      // In a style element, and above all within SVG, nothing may read as a tag.
      return piece.place === 'attribute'
        ? escapeAttribute(css)
        : css.replace(/<(?=[a-z/?]|!)/gi, '< ').replaceAll('< !--', '')
    }
    let html = ''
    for (const piece of pieces) html += await fill(piece)
    return this.kept.add(Buffer.from(html), 'html')
  }

  /** A frame is one leaf of the page, so the page is good without it. The copy then says so in its place. */
  private async frame(
    parent: FrameWorld,
    index: number,
    remote: Map<string, DevToolsSession>,
    depth: number,
  ): Promise<string> {
    const attempt = (): Promise<string> => this.freezeFrame(parent, index, remote, depth)
    try {
      // Frames come, go and move on while we work, which the protocol reports as an error of its own.
      return await attempt().catch((error) => (error instanceof UserError ? Promise.reject(error) : attempt()))
    } catch (error) {
      if (error instanceof TooManyBytes || error instanceof MachineError) throw error
      const note = `A frame could not be captured. ${messageOf(error)}`
      this.notes.add(note)
      return this.kept.add(Buffer.from(`<!doctype html>${HEAD}<p>${escapeText(note)}`), 'html')
    }
  }

  private async freezeFrame(
    parent: FrameWorld,
    index: number,
    remote: Map<string, DevToolsSession>,
    depth: number,
  ): Promise<string> {
    const freeze = async (world: FrameWorld, within: Map<string, DevToolsSession>): Promise<string> => {
      const [{ exceeded }, serialised] = await this.read(world)
      if (!serialised) throw exceeded === 'nodes' ? tooManyNodes() : tooDeep()
      return serialised.base.startsWith('chrome-error:')
        ? 'about:blank'
        : this.document(world, serialised, within, depth)
    }
    const { objectId } = await parent.evaluate(
      `frameElements[${index}].checkVisibility() ? frameElements[${index}] : null`,
    )
    const frameId = objectId && (await parent.session.send('DOM.describeNode', { objectId })).node.frameId
    if (!frameId) return 'about:blank'
    if (depth > MAX_FRAME_DEPTH || ++this.frames > MAX_FRAMES) {
      throw new UserError(`A copy holds at most ${MAX_FRAMES} frames, ${MAX_FRAME_DEPTH} deep.`)
    }
    const session = remote.get(frameId)
    if (!session) return freeze(await FrameWorld.open(parent.session, frameId), remote)
    return withRemoteFrames(session, async (within) => freeze(await FrameWorld.open(session), within))
  }
}

/** The page that a tab shows, with its frozen copy. `saved` finds the files of a saved page; a live one needs none. */
export async function freeze(tab: Tab, world: FrameWorld, url: string, saved?: FindResource): Promise<Snapshot> {
  // A live page may have moved on since it settled.
  if (!saved) await checkPage(world)
  const freezer = new Freezer(saved)
  const [measurement, serialised] = await freezer.read(world)
  const page = toPage(measurement, url)
  const document = await withRemoteFrames(tab, (remote) => freezer.document(world, serialised as Serialised, remote, 0))
  if (tab.failure) throw tab.failure
  return { page, document, files: freezer.kept.files, notes: [...freezer.notes] }
}
