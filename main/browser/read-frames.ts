import { MachineError, UserError } from '../../engine/errors.ts'
import { opens } from '../../engine/page/flat-tree.ts'
import { MAX_FRAME_DEPTH, MAX_FRAMES, mayHoldContent } from '../../engine/page/frames.ts'
import { parseFrames } from '../../engine/page/parse.ts'
import { savedFrames } from '../sources/saved-frames.ts'
import type { SavedPage } from '../sources/saved-page.ts'
import type { FramedMeasurement } from './in-page/frames.ts'
import { finishLayout, noteTypedText } from './in-page/prepare.ts'
import { loadSaved } from './load-saved.ts'
import { type MeasuredDocument, measureExpression, toDrafts } from './read-page.ts'
import { savedAddress } from './saved-markup.ts'
import type { DevToolsSession, Tab } from './tab.ts'
import { type Folds, unfoldForReading } from './unfold.ts'
import { FrameWorld } from './world.ts'

/** The sessions of the frames that live in other processes, by frame id. */
export type RemoteFrames = Map<string, DevToolsSession>

export async function withRemoteFrames<T>(
  session: DevToolsSession,
  work: (remote: RemoteFrames) => Promise<T>,
): Promise<T> {
  const remote: RemoteFrames = new Map()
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

/** Runs `work` in a frame of `parent`, whichever process it lives in. */
export async function inFrame<T>(
  parent: FrameWorld,
  frameId: string,
  remote: RemoteFrames,
  work: (world: FrameWorld, remote: RemoteFrames) => Promise<T>,
): Promise<T> {
  const session = remote.get(frameId)
  if (!session) return work(await FrameWorld.open(parent.session, frameId), remote)
  return withRemoteFrames(session, async (within) => work(await FrameWorld.open(session), within))
}

/** One document, without its frames. */
export async function measureDocument(world: FrameWorld, live: boolean, folds: Folds = {}): Promise<FramedMeasurement> {
  if (folds.unfolded) await unfoldForReading(world, live)
  if (!live) return world.read(`(${finishLayout})().then(() => ${measureExpression(false)}.measurement)`)
  await world.revealClosedRoots()
  return world.read(`((${noteTypedText})(), ${measureExpression(true)}.measurement)`)
}

/** The rows of the frames that may hold content. */
export function candidatesIn(measurement: FramedMeasurement): number[] {
  const drafts = measurement.frames.length ? toDrafts(measurement) : []
  return measurement.frames.map(({ node }) => node).filter((node) => mayHoldContent(drafts, node))
}

/** The document with those of its frames that may hold content. */
export async function measureWithFrames(top: FrameWorld, live: boolean, folds: Folds): Promise<MeasuredDocument> {
  let count = 0
  const read = async (world: FrameWorld, depth: number, known?: RemoteFrames): Promise<MeasuredDocument> => {
    const measurement = await measureDocument(world, live, folds)
    const frames = new Map<number, MeasuredDocument>()
    const readFrame = async (node: number, remote: RemoteFrames): Promise<void> => {
      const { objectId } = await world.evaluate(`framesByNode.get(${node})`)
      const { frameId } = (await world.session.send('DOM.describeNode', { objectId })).node
      if (!frameId || ++count > MAX_FRAMES) return
      frames.set(node, await inFrame(world, frameId, remote, (inner, within) => read(inner, depth + 1, within)))
    }
    const candidates = depth < MAX_FRAME_DEPTH ? candidatesIn(measurement) : []
    const readAll = async (remote: RemoteFrames): Promise<void> => {
      for (const node of candidates) {
        // A frame that has gone, or cannot be read, stays one block.
        await readFrame(node, remote).catch((error) => {
          if (error instanceof MachineError) throw error
        })
      }
    }
    if (candidates.length) await (known ? readAll(known) : withRemoteFrames(world.session, readAll))
    return { measurement, frames }
  }
  return read(top, 0)
}

/** Told from the saved markup, which costs far less than loading the frames. */
async function hasFrameToRead(measurement: FramedMeasurement, saved: SavedPage): Promise<boolean> {
  const candidates = candidatesIn(measurement)
  if (!candidates.length) return false
  const drafts = toDrafts(measurement)
  const addresses = candidates.map((node) => {
    const { attrs } = drafts[node]
    drafts[node].attrs = { ...attrs, src: savedAddress(attrs.src ?? '') }
    return drafts[node].attrs.src
  })
  const frames = parseFrames(drafts, await savedFrames(saved, addresses))
  return [...frames].some(([node, document]) => opens(drafts, node, document))
}

/** Loads a saved page, and again with its frames only if one of them seems to hold content. */
export async function measureSavedDocuments(tab: Tab, saved: SavedPage, folds: Folds): Promise<MeasuredDocument> {
  await loadSaved(tab, saved, { withFrames: false })
  const alone = { measurement: await measureDocument(await FrameWorld.open(tab), false, folds), frames: new Map() }
  if (!(await hasFrameToRead(alone.measurement, saved))) return alone
  try {
    await loadSaved(tab, saved)
  } catch (error) {
    // The page is good without its frames.
    if (error instanceof UserError && !(error instanceof MachineError)) return alone
    throw error
  }
  return measureWithFrames(await FrameWorld.open(tab), false, folds)
}
