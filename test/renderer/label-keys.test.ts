import { join } from 'node:path'
import { describe, expect, it, onTestFinished } from 'vitest'
import { selectionOf } from '../../engine/assist/selection.ts'
import { flagsOf, statusOf } from '../../engine/labels/page-state.ts'
import { PipedWindow, startMain } from '../support/piped-window.ts'
import { addStory, labelTag, openAs, scratchFolder, spellLabels } from '../support/workspaces.ts'

async function setUp(prepare = async (_workspace) => {}) {
  const workspace = await openAs(join(scratchFolder(), 'study'), 'labeller-a')
  const ids = [await addStory(workspace, 'Ferry'), await addStory(workspace, 'Bridge')]
  await prepare(workspace)
  const main = startMain(workspace)
  onTestFinished(() => main.app.close())
  const window = new PipedWindow(main)
  window.show(ids[0])
  const { editor, outbox } = window
  return {
    ...window,
    window,
    workspace,
    ids,
    pick: (...blocks) => editor.pick(selectionOf(blocks)),
    label: (category) => outbox.inTurn(() => editor.label(category, workspace.scheme)),
    shown: () => window.session.current.sheet.verdicts.map(({ label }) => label?.category[0] ?? '.').join(''),
    stored: () => spellLabels(workspace, ids[0]),
  }
}

async function openWindow(prepare?) {
  const opened = await setUp(prepare)
  await opened.window.settle()
  await opened.window.wait()
  return opened
}

describe('the keys of the Label screen', () => {
  it.each([undefined, 'before', 'after'])('undo a toast’s own edit and no later one (failure: %s)', async (failure) => {
    const { window, session, editor, ids, pick, label, shown, stored } = await openWindow()
    const anchor = { node: 0, leaves: [0, 1], path: '', quote: '' }
    const event = { type: 'label', page: ids[0], anchor, category: 'form', origin: 'accepted' }
    editor.recordElsewhere(session.current, [event], 'Labelled.')
    pick(2)
    label('content')
    await window.settle((call) => (call === 'record' ? failure : undefined))
    expect(shown()).toMatch(/^f\.c/)
    window.toasts.at(-1).action.run()
    expect(shown()).toMatch(/^\.\.c/)
    await window.settle()
    expect(await stored()).toBe('..c....')
  })

  it.each(['before', 'after'])('neither select nor accept blocks that were hidden %s selecting', async (when) => {
    const { window, session, editor, view, pick, label, stored } = await openWindow()
    pick(0)
    label('form')
    if (when === 'before') view.setState({ off: ['form'] })
    pick(0, 2)
    if (when === 'after') view.setState({ off: ['form'] })
    expect(session.state.getState().selection.blocks).toEqual([2])
    editor.acceptSelection()
    await window.settle()
    expect(await stored()).toMatch(/^f\.\w\.{4}$/)
  })

  it('keep a flag’s block when its note is edited, unless it is to move', async () => {
    const { session, editor, pick } = await openWindow()
    const flag = (block, note, atSelection) => {
      pick(block)
      editor.flag(note, atSelection)
      const [{ anchor }] = flagsOf(session.current.events)
      return anchor.quote
    }
    expect([flag(0, 'An ad?', true), flag(1, 'No ad', false), flag(1, 'This', true)]).toEqual(['Home', 'Home', 'Town'])
  })

  it('act on the block that was clicked before them, while an undo is slow', async () => {
    const { window, workspace, ids, outbox, editor, pick, label, stored } = await openWindow()
    await labelTag(workspace, ids[0], 'form', 'form')
    outbox.inTurn(() => editor.travel('undo'))
    pick(0)
    label('navigation')
    pick(2)
    label('content')
    await window.settle()
    expect(await stored()).toBe('n.c....')
  })

  it('take an edit back once, though that is sent again after another window has redone it', async () => {
    const { window, workspace, ids, outbox, stored } = await openWindow()
    outbox.revert((await labelTag(workspace, ids[0], 'form', 'form')).id)
    await window.settle((call) => (call === 'revert' ? 'after' : undefined))
    await workspace.redo()
    await window.wait()
    await window.settle()
    expect([await stored(), outbox.state.getState().unsaved]).toEqual(['......f', []])
  })

  it('find their labels on a page that is turned back to before the next has come', async () => {
    const { window, trail, pick, label, shown } = await openWindow()
    pick(0)
    label('form')
    await trail.goTo('next')
    for (const wanted of ['record', 'history']) {
      await window.wait()
      const at = () => window.calls.findIndex(({ name }) => name === wanted)
      while (at() >= 0) await window.serve(at())
      while (window.incoming.length) await window.receive()
    }
    await trail.goTo('previous')
    expect(shown()).toMatch(/^f/)
  })

  it('go on to the next page even before the list of pages has come', async () => {
    const { window, session, outbox, editor, shell, ids } = await setUp()
    while (!session.current) {
      const at = window.calls.findIndex(({ name }) => name !== 'rows')
      await (window.incoming.length ? window.receive() : at < 0 ? window.wait() : window.serve(at))
    }
    await window.wait()
    outbox.inTurn(() => editor.skip())
    await window.settle()
    expect([shell.pageId, window.toasts]).toEqual([ids[1], []])
  })

  it.each([false, true])('show the next page at once, but not with advice once it is blind (%s)', async (blind) => {
    const { window, workspace, ids, session, trail, editor } = await openWindow()
    trail.loadAhead()
    await window.settle()
    if (blind) await workspace.record([{ type: 'assign', page: ids[1], to: ['labeller-a'], blind }])
    await window.settle()
    await trail.goTo('next')
    expect([session.current.contents.record.id, Boolean(session.current.advice)]).toEqual([ids[1], !blind])
    await editor.finish(false)
    expect(statusOf(session.current.events, 'labeller-a')).toBe('new')
  })

  it('do not finish a sparse page as having nothing, when its ranking fails at the last moment', async () => {
    const sparse = (workspace) => workspace.changeScheme({ type: 'scheme', sparse: true })
    const { window, workspace, ids, outbox, editor, pick, label } = await openWindow(sparse)
    pick(0)
    label('form')
    outbox.inTurn(() => editor.finish(true))
    await window.settle((call) => (call === 'advise' ? 'before' : undefined))
    expect(statusOf(workspace.eventsOn(ids[0]), 'labeller-a')).toBe('started')
  })
})
