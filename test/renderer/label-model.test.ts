import assert from 'node:assert/strict'
import { cpSync, mkdtempSync } from 'node:fs'
import { join } from 'node:path'
import { setImmediate } from 'node:timers/promises'
import fc from 'fast-check'
import { expect, it } from 'vitest'
import { leavesOfBlocks, selectionOf } from '../../engine/assist/selection.ts'
import { statusOf } from '../../engine/labels/page-state.ts'
import { meaningOf } from '../../engine/labels/scheme-state.ts'
import { leavesOf } from '../../engine/page/tree.ts'
import { NONE } from '../../engine/scheme/categories.ts'
import { Workspace } from '../../main/workspace/workspace.ts'
import { BROKEN, PipedWindow, startMain } from '../support/piped-window.ts'
import { addStory, openAs, scratchFolder } from '../support/workspaces.ts'

const LABELLER = 'labeller-a'
const LEAVES = 7

/** An edit of the model is a page, its leaves' new category ids (null clears), and whether it finishes the page. */
function stateOf(edits, page) {
  const own = edits.filter((edit) => edit.page === page)
  const leaves = Array.from({ length: LEAVES }, (_, at) => own.findLast(({ leaves }) => leaves.has(at))?.leaves.get(at))
  return { leaves: leaves.map((id) => id ?? null), finished: own.some(({ finishes }) => finishes) }
}

const idOf = ({ categories }, category) => categories.find(({ name }) => name === category)?.id ?? null

function stateOnScreen({ sheet: { segmented, labels }, scheme, events }) {
  const leaves = leavesOf(segmented.page, 0).map((leaf) => idOf(scheme, labels.get(leaf)?.category))
  return { leaves, finished: statusOf(events, LABELLER) === 'done' }
}

/** A line of a log, as an edit of the model. */
function editOf({ id, events }) {
  const leaves = new Map()
  for (const { anchor, category } of events.filter(({ type }) => type === 'label'))
    for (let at = anchor.leaves[0]; at < anchor.leaves[1]; at++) leaves.set(at, category)
  const page = [...new Set(events.map(({ page }) => page))].join()
  return { id, page, leaves, finishes: events.some(({ type }) => type === 'status') }
}

/** What a workspace should hold: two stacks of edits. */
class Study {
  done = []
  undone = []

  constructor(workspace) {
    this.workspace = workspace
    this.linesRead = workspace.history.edits.length
  }

  /** A step is an edit, an undo, a redo, or the taking back of one edit. Gives the edit that it is about. */
  take(step) {
    if (step.edit) {
      this.done.push(step.edit)
      this.undone = []
      return step.edit
    }
    const [from, to] = step.way === 'redo' ? [this.undone, this.done] : [this.done, this.undone]
    const edit = step.reverts ?? from.at(-1)
    if (!from.includes(edit)) return undefined
    to.push(...from.splice(from.indexOf(edit), 1))
    return edit
  }
}

/** Someone at a window. `owed` holds the steps that their keys have asked for, and that no log has yet. */
class Labeller {
  owed = []
  edits = []
  /** Whether news of another's change has yet to reach the screen. */
  isBehind = false
  faults = []

  constructor(main, study, page, storage) {
    Object.assign(this, { study, storage, window: new PipedWindow(main, storage) })
    this.window.outbox.state.subscribe(({ unsaved }) => {
      const { id, events } = unsaved.at(-1) ?? {}
      if (events && !this.edits.some((edit) => edit.id === id)) this.posted(id)
    })
    this.window.show(page)
  }

  expected(page) {
    const reverted = this.owed.map(({ reverts }) => reverts)
    const coming = this.owed.flatMap(({ edit }) => edit ?? [])
    const edits = [...this.study.done, ...coming].filter((edit) => !reverted.includes(edit))
    return stateOf(edits, page)
  }

  checkScreen() {
    const open = this.window.session.current
    if (open?.advice) assert.equal(open.advice.meaning, meaningOf(open.scheme), 'The advice is in another scheme.')
    if (open && !this.isBehind) assert.deepEqual(stateOnScreen(open), this.expected(open.contents.record.id))
  }

  /** The key that is running has made an edit, which is not painted yet. */
  posted(id) {
    const edit = { id, ...this.meant() }
    this.meant = undefined
    this.edits.push(edit)
    this.owed.push({ edit })
  }

  /** `edit` takes the open page and the selected blocks, and gives each block's new category. */
  mean(finishes, edit) {
    const { session, shell } = this.window
    const page = shell.pageId
    this.meant = () => {
      const open = session.current
      const { segmented } = open.sheet
      const order = leavesOf(segmented.page, 0)
      const leaves = edit(open, session.state.getState().selection.blocks).flatMap(([block, id]) =>
        leavesOfBlocks(segmented, [block]).map((leaf) => [order.indexOf(leaf), id]),
      )
      const { leaves: known } = stateOnScreen(open)
      return { page, finishes, leaves: new Map(leaves.filter(([at]) => !finishes || !known[at])) }
    }
  }

  press(key) {
    const { outbox, session, editor } = this.window
    const offered = session.current?.scheme ?? this.study.workspace.scheme
    if (key.block !== undefined) editor.pick(selectionOf([key.block]))
    const note = (error) => error.message === BROKEN || error.name === 'UserError' || this.faults.push(error)
    const run = () => {
      this.checkScreen()
      return this[key.is](key, offered)
    }
    try {
      Promise.resolve(outbox.inTurn(run)).catch(note)
    } catch (error) {
      note(error)
    }
  }

  label({ id }, offered) {
    const { session, editor } = this.window
    this.mean(false, (_, blocks) => blocks.map((block) => [block, id]))
    const edit = session.editable && this.meant()
    editor.label(offered.categories.find((category) => category.id === id)?.name ?? null, offered)
    assert(edit || this.meant, 'A key has edited a page that was not seen.')
    if (!edit) return
    const { leaves } = stateOnScreen(session.current)
    for (const at of edit.leaves.keys()) assert.equal(leaves[at], id, 'A key was not painted at once.')
  }

  async finish() {
    const { editor, shell } = this.window
    const page = shell.pageId
    this.mean(true, ({ sheet, scheme }) =>
      sheet.verdicts.flatMap(({ category }, block) =>
        category && category !== NONE ? [[block, idOf(scheme, category)]] : [],
      ),
    )
    await editor.finish(true)
    if (shell.pageId !== page && !this.isBehind) assert(this.expected(page).finished, 'An unfinished page was left.')
  }

  turn({ where }) {
    return this.window.trail.goTo(where)
  }

  async travel({ way }) {
    const { editor, outbox } = this.window
    const step = { way }
    this.owed.push(step)
    try {
      await editor.travel(way)
    } finally {
      this.owed = this.owed.filter((each) => each !== step)
    }
    if (way === 'redo' || step.wasSent) return
    // Saving is stuck, so undo has withdrawn the last edit, which may have reached the log all the same.
    const last = this.edits.findLast(({ isWithdrawn }) => !isWithdrawn)
    assert(!outbox.waiting().some(({ id }) => id === last.id), 'Undo did nothing.')
    last.isWithdrawn = true
    if (this.owed.some(({ edit }) => edit === last)) this.owed = this.owed.filter(({ edit }) => edit !== last)
    else this.owed.push({ reverts: last })
  }
}

/** Two workspaces with the same pages, and two windows. */
class World {
  linesChecked = 0

  static async open(template, pages) {
    const studies = []
    for (const _ of [0, 1]) {
      const folder = mkdtempSync(`${template}-`)
      cpSync(template, folder, { recursive: true })
      studies.push(new Study(await Workspace.open(folder)))
    }
    const world = Object.assign(new World(), { studies, pages, main: startMain(studies[0].workspace) })
    world.labellers = [world.arrive(pages[0]), world.arrive(pages[0])]
    await world.settle()
    return world
  }

  get study() {
    return this.studies.find(({ workspace }) => workspace === this.main.app.workspace)
  }

  arrive(page, storage = new Map()) {
    return new Labeller(this.main, this.study, page, storage)
  }

  reload(labeller) {
    const { window, study, storage } = labeller
    window.close()
    const next = this.arrive(window.shell.pageId, study === this.study ? storage : undefined)
    this.labellers[this.labellers.indexOf(labeller)] = next
  }

  /** Every line that a call adds to a log must be the step that its window owes next, in that window's workspace. */
  async serve(labeller, at, failure) {
    const { window, study: own } = labeller
    const { name, args } = window.calls[at]
    // Main has a page's history in memory, and cannot fail to give it.
    await window.serve(at, name === 'history' ? undefined : failure)
    const [step] = labeller.owed
    if (name === 'undo' || name === 'redo') {
      assert.equal(step.way, name, 'An undo or a redo has overtaken an edit.')
      step.wasSent = true
    }
    const lines = []
    for (const study of this.studies) {
      if (study !== this.study && ['record', 'revert', 'undo', 'redo'].includes(name)) await study.workspace.refresh()
      const fresh = study.workspace.history.edits.slice(study.linesRead)
      assert(study === own || !fresh.length, 'An edit has gone to the wrong workspace.')
      study.linesRead += fresh.length
      lines.push(...fresh)
    }
    const isAbout = step && (name === step.way || (name === 'revert' && step.reverts?.id === args[0]))
    if (!lines.length && (!isAbout || failure)) return
    assert(step, 'A line was written that no key asked for.')
    labeller.owed.shift()
    const edit = own.take(step)
    if (step.edit) assert.deepEqual(lines.map(editOf), [edit])
    else {
      const events = edit ? [{ type: step.way ?? 'undo', edit: edit.id }] : []
      assert.deepEqual(
        lines.flatMap(({ events }) => events),
        events,
      )
    }
    this.linesChecked += lines.length
    for (const other of this.labellers) other.isBehind ||= other !== labeller
  }

  async flow(labeller, most, failure = undefined) {
    const { window } = labeller
    for (let left = most; left > 0 && !window.isQuiet; left--) {
      if (window.incoming.length) await window.receive()
      else await this.serve(labeller, 0, /record|revert|undo|redo/.test(window.calls[0].name) ? failure : undefined)
      this.check()
    }
  }

  async changeScheme(change) {
    const { study } = this
    await study.workspace.changeScheme(change).catch((error) => assert.equal(error.name, 'UserError'))
    study.linesRead = study.workspace.history.edits.length
  }

  async act({ who, does, ...how }) {
    const labeller = this.labellers[who]
    const { window } = labeller
    if (does === 'press') labeller.press(how.key)
    else if (does === 'serve' && window.calls.length)
      await this.serve(labeller, how.at % window.calls.length, how.failure)
    else if (does === 'flow') await this.flow(labeller, how.most, how.failure)
    else if (does === 'wait') await window.wait()
    else if (does === 'reload') this.reload(labeller)
    else if (does === 'rename') await this.changeScheme({ type: 'edit', id: how.id, fields: { name: how.name } })
    else if (does === 'recut') await this.changeScheme({ type: 'scheme', sparse: !this.study.workspace.scheme.sparse })
    else if (does === 'switch')
      await this.main.app.setWorkspace(this.studies.find((study) => study !== this.study).workspace)
    await setImmediate()
    this.check()
  }

  check() {
    for (const labeller of this.labellers) {
      const { window, owed, faults } = labeller
      const { unsaved, acting } = window.outbox.state.getState()
      if (faults.length) throw faults[0]
      // The status bar says “Saved”.
      if (!unsaved.length && !acting) assert.deepEqual(owed, [], 'An edit that was shown as saved is in no log.')
      // An edit whose saving seemed to fail is shown until it is sent again, even if another window has undone it.
      if (window.isQuiet && !unsaved.length) labeller.isBehind = false
      if (!acting) labeller.checkScreen()
      if (window.session.current?.advice) window.trail.loadAhead()
      // Asked whether to leave unsaved edits behind, the labeller stays.
      if (window.wantsReload && !unsaved.length) this.reload(labeller)
      window.wantsReload = false
    }
  }

  /** All is well again, and time passes. */
  async settle() {
    for (let round = 0; round < 4; round++) {
      for (const who of [0, 1]) {
        await this.act({ who, does: 'wait' })
        await this.act({ who, does: 'flow', most: 1000 })
      }
    }
  }

  async checkEnd() {
    await this.settle()
    for (const { workspace, done } of this.studies) {
      const reopened = await Workspace.open(workspace.folder)
      for (const page of this.pages)
        assert.deepEqual(stateOf(reopened.history.editsOn(page).map(editOf), page), stateOf(done, page))
    }
    const { workspace, done } = this.study
    for (const { window, owed } of this.labellers) {
      const { pageId } = window.shell
      // “Try again”, after a page could not be read.
      if (window.session.state.getState().error?.message === BROKEN) window.session.open()
      await window.settle()
      const { current } = window.session
      const { info, rows, error } = window.mirror.state.getState()
      assert.deepEqual([owed, window.outbox.state.getState().unsaved, error], [[], [], undefined])
      assert.deepEqual(stateOnScreen(current), stateOf(done, pageId))
      assert.deepEqual(
        [info.folder, info.scheme, current.scheme],
        [workspace.folder, workspace.scheme, workspace.scheme],
      )
      assert.deepEqual(
        current.contents.segmented.blocks,
        (await this.main.services.label.contents(pageId)).segmented.blocks,
      )
      assert(current.advice || window.session.state.getState().rankError, 'The page was never ranked.')
      const finished = this.pages.map((page) => rows.get(page).work.some(({ status }) => status === 'done'))
      assert.deepEqual(
        finished,
        this.pages.map((page) => stateOf(done, page).finished),
      )
    }
  }
}

const weighted = (...choices) =>
  fc.oneof(...choices.map(([weight, fields]) => ({ weight, arbitrary: fc.record(fields) })))
const one = fc.constantFrom
const id = one('content', 'form')

const key = weighted(
  [8, { is: one('label'), block: one(0, 0, 1, 3, undefined), id: one('content', 'form', null) }],
  [4, { is: one('travel'), way: one('undo', 'undo', 'redo') }],
  [2, { is: one('finish') }],
  [3, { is: one('turn'), where: one('next', 'previous') }],
)
const who = one(0, 0, 0, 0, 1)
const failure = one(undefined, undefined, undefined, 'before', 'after')
const action = weighted(
  [36, { who, does: one('press'), key }],
  [8, { who, does: one('serve'), at: fc.nat(3), failure }],
  [24, { who, does: one('flow'), most: one(1, 2, 3, 5, 8, 100, 100), failure }],
  [12, { who, does: one('wait') }],
  [3, { who, does: one('rename'), id, name: one('content', 'form', 'other') }],
  [3, { who, does: one('reload', 'recut', 'switch') }],
)

it('saves what the keys meant, once and in order, whatever is slow, fails, reloads or changes', async () => {
  const template = join(scratchFolder(), 'study')
  const workspace = await openAs(template, LABELLER)
  const pages = []
  for (const title of ['Ferry', 'Bridge', 'Tunnel']) pages.push(await addStory(workspace, title))
  let lines = 0
  const property = fc.asyncProperty(fc.array(action, { maxLength: 120, size: 'max' }), async (actions) => {
    const world = await World.open(template, pages)
    try {
      for (const each of actions) await world.act(each)
      await world.checkEnd()
      lines += world.linesChecked
    } finally {
      await world.main.app.close()
    }
  })
  // Shrinking a failure takes minutes. For that, give its `path` and leave `endOnFailure` out.
  await fc.assert(property, { seed: 1, numRuns: 60, endOnFailure: true })
  expect(lines).toBeGreaterThan(100)
})
