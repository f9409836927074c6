import { join } from 'node:path'
import { setImmediate } from 'node:timers/promises'
import fc from 'fast-check'
import { describe, expect, it, vi } from 'vitest'
import { selectionOf } from '../../engine/assist/selection.ts'
import { flagsOf } from '../../engine/labels/page-state.ts'
import { blockLabels, leafLabels } from '../../engine/labels/resolve.ts'
import { createService } from '../../main/api/services/label.ts'
import { segmentedPage } from '../../main/workspace/analyses.ts'
import { addStory, openAs, scratchFolder } from '../support/workspaces.ts'

const pipe = vi.hoisted(() => ({ label: {}, toasts: [] }))
vi.mock('../../renderer/api/api.ts', () => ({ api: { label: pipe.label }, onEvent: () => () => {} }))
vi.mock('../../renderer/store/queue.ts', () => ({ pageQueue: () => [] }))
vi.mock('../../renderer/store/workspace.ts', () => ({
  useWorkspace: { getState: () => ({}), subscribe: () => () => {} },
  workspaceUpdated: async () => {},
}))
vi.mock('../../renderer/ui/toasts.tsx', () => ({ toast: (_, action) => pipe.toasts.push(action), toastError() {} }))

/** The real service over a real folder, behind a pipe that can fail before or after a write. */
async function startMain() {
  const workspace = await openAs(join(scratchFolder(), 'study'), 'labeller-a')
  const id = await addStory(workspace)
  const segmented = await segmentedPage(workspace, id)
  const service = createService({ workspace } as never)
  const disk = { is: 'up' }
  const writing =
    (write) =>
    async (...args) => {
      const { is } = disk
      const result = is !== 'down' && (await write(...args))
      if (is !== 'up') throw new Error('The disk is away.')
      return result
    }
  const advice = {
    via: 'test',
    blocks: segmented.blocks.map((_, block) => ({
      category: block < 2 ? 'navigation' : 'content',
      scores: { content: 1 },
    })),
  }
  Object.assign(pipe.label, service, {
    history: async (page) => service.history(page),
    advise: async () => advice,
    record: writing(service.record),
    revert: writing(service.revert),
  })
  const stored = () =>
    blockLabels(segmented, leafLabels(segmented.page, workspace.eventsOn(id), 'labeller-a')).map(
      (label) => label?.category,
    )
  return { workspace, service, id, disk, stored }
}

/** Loads the Label screen's code afresh, as a reload does. */
async function openWindow(id) {
  vi.resetModules()
  const session = await import('../../renderer/screens/label/session.ts')
  const edits = await import('../../renderer/screens/label/edits.ts')
  const view = await import('../../renderer/screens/label/view-options.ts')
  const { show } = await import('../../renderer/shell/state.ts')
  show({ pageId: id })
  session.follow()
  while (!session.currentPage()?.advice) await setImmediate()
  const { outbox } = session
  const key = (action) => Promise.resolve(outbox.inTurn(action)).catch(() => {})
  return {
    ...session,
    ...edits,
    ...view,
    key,
    pick: (...blocks) => key(() => session.choose(selectionOf(blocks))),
    pause: () => key(() => outbox.flush()),
    shown: () => session.currentPage().sheet.verdicts.map(({ label }) => label?.category),
  }
}

/** What the keys would do if each waited for the one before. An edit that is withdrawn cannot be redone. */
class Model {
  done = []
  undone = []
  unsaved = 0
  stuck = false

  labels(count) {
    return Array.from(
      { length: count },
      (_, at) => this.done.findLast(({ block }) => block === at)?.category ?? undefined,
    )
  }

  label(block, category) {
    if ((this.labels(block + 1)[block] ?? null) === category) return
    this.done.push({ block, category })
    this.undone = []
    if (this.stuck) this.unsaved++
  }

  undo() {
    if (this.unsaved) {
      this.unsaved--
      this.done.pop()
    } else if (this.done.length) this.undone.push(this.done.pop())
  }

  redo() {
    if (this.undone.length) this.done.push(this.undone.pop())
  }
}

const labelKey = fc.record({ block: fc.nat(1), category: fc.constantFrom('content', 'form', null) })
const keys = fc.array(fc.oneof(labelKey, labelKey, fc.constantFrom('undo', 'undo', 'redo')), { maxLength: 7 })
const bursts = fc.array(
  fc.record({ keys, disk: fc.constantFrom('up', 'up', 'down', 'silent'), reload: fc.boolean() }),
  { minLength: 2, maxLength: 5 },
)

describe('the keys of the Label screen', () => {
  it('do the same at any speed, through failures and reloads', async () => {
    const property = fc.asyncProperty(bursts, async (bursts) => {
      const { id, disk, stored } = await startMain()
      const model = new Model()
      let window = await openWindow(id)
      let hasWithdrawn = false
      for (const burst of bursts) {
        disk.is = burst.disk
        model.stuck = burst.disk !== 'up'
        let hasEdited = false
        for (const key of burst.keys) {
          if (typeof key === 'object') {
            window.pick(key.block)
            window.key(() => window.label(key.category))
            model.label(key.block, key.category)
            hasEdited ||= model.unsaved > 0
          } else if (!model.stuck || (key === 'undo' && model.unsaved) || !hasEdited) {
            hasWithdrawn ||= model.unsaved > 0
            window.key(() => window.travel(key))
            model[key]()
          }
        }
        await window.pause()
        const expected = model.labels(stored().length)
        expect(window.shown()).toEqual(expected)
        // The status bar says "Saved" when nothing waits.
        if (!window.outbox.state.getState().unsaved.length) expect(stored()).toEqual(expected)
        disk.is = 'up'
        model.unsaved = 0
        await window.pause()
        expect([stored(), window.shown(), window.outbox.state.getState().unsaved]).toEqual([expected, expected, []])
        if (!burst.reload) continue
        window = await openWindow(id)
        expect(window.shown()).toEqual(expected)
        // The log alone does not say which of its undone edits were withdrawn, so a new window may redo them.
        if (hasWithdrawn) return
      }
    })
    await fc.assert(property, { seed: 11, numRuns: 30 })
  })

  it('undo a toast’s own edit, saved or not, and no later one', async () => {
    for (const is of ['up', 'down']) {
      const { id, disk, stored } = await startMain()
      const window = await openWindow(id)
      disk.is = is
      const anchor = { node: 0, leaves: [0, 1], path: '', quote: '' }
      const event = { type: 'label', page: id, anchor, category: 'form', origin: 'accepted' }
      window.recordElsewhere(window.currentPage(), [event], 'Labelled.')
      window.pick(2)
      window.label('content')
      await window.pause()
      expect(window.shown().slice(0, 3)).toEqual(['form', undefined, 'content'])
      pipe.toasts.at(-1).run()
      expect(window.shown().slice(0, 3)).toEqual([undefined, undefined, 'content'])
      disk.is = 'up'
      await window.pause()
      expect(stored()).toEqual(window.shown())
      expect(stored().filter(Boolean)).toEqual(['content'])
    }
  })

  it.each(['before', 'after'])('neither select nor accept blocks that were hidden %s selecting', async (when) => {
    const { id, stored } = await startMain()
    const window = await openWindow(id)
    if (when === 'before') window.toggleCategory('navigation')
    window.pick(0, 1, 2)
    if (when === 'after') window.toggleCategory('navigation')
    expect(window.useSession.getState().selection.blocks).toEqual([2])
    window.acceptSelection()
    await window.pause()
    expect(stored().slice(0, 3)).toEqual([undefined, undefined, 'content'])
  })

  it('keep a flag’s block when its note is edited, unless it is to move', async () => {
    const window = await openWindow((await startMain()).id)
    const flag = (block, note, atSelection) => {
      window.pick(block)
      window.flag(note, atSelection)
      const [{ anchor }] = flagsOf(window.currentPage().events)
      return anchor.quote
    }
    expect([flag(0, 'An ad?', true), flag(1, 'No ad', false), flag(1, 'This', true)]).toEqual(['Home', 'Home', 'Town'])
    await window.pause()
  })
})
