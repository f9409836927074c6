import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { describe, expect, it, onTestFinished } from 'vitest'
import { doesHarm } from '../../../engine/evaluation/prequential.ts'
import { finishEvent } from '../../../engine/labels/label-events.ts'
import { startingEvents } from '../../../engine/labels/scheme-changes.ts'
import { DEFAULT_SETTINGS } from '../../../engine/methods/settings.ts'
import { NONE } from '../../../engine/scheme/categories.ts'
import { PAPER_SCHEME } from '../../../engine/scheme/paper-scheme.ts'
import { checkScheme } from '../../../engine/scheme/scheme-file.ts'
import { Learner } from '../../../main/training/running/learner.ts'
import { progressOf } from '../../../main/training/running/progress.ts'
import { Trainer } from '../../../main/training/running/trainer.ts'
import { chosenRanker, modelFileInUse, preparedPage, rankerKey } from '../../../main/workspace/analyses.ts'
import { runningFiles, runningModel } from '../../../main/workspace/running-model.ts'
import { Workspace } from '../../../main/workspace/workspace.ts'
import { addStory, labelTag, openAs, scratchFolder } from '../../support/workspaces.ts'

const request = { labeller: 'labeller-a', settings: DEFAULT_SETTINGS }

async function study() {
  const workspace = await openAs(join(scratchFolder(), 'study'), 'labeller-a')
  await workspace.record(startingEvents(checkScheme({ sparse: true, categories: [{ name: 'headline' }] }, 'scheme')))
  const pages = []
  for (const title of ['Ferry', 'Tram', 'Quay', 'Mill']) pages.push(await addStory(workspace, title))
  async function finish(...places) {
    for (const at of places) {
      await labelTag(workspace, pages[at], 'h1', 'headline')
      await workspace.record([finishEvent(pages[at], workspace.scheme)])
    }
  }
  return { workspace, pages, finish }
}

function follow(workspace) {
  const news = []
  const trainer = new Trainer(workspace, (hasNewModel) => hasNewModel && news.push(hasNewModel))
  onTestFinished(() => trainer.close())
  return { trainer, news }
}

async function headline(workspace, id, visit = undefined) {
  const { segmented, prepared } = await preparedPage(workspace, id, visit)
  return prepared.rank().categories[segmented.blocks.findIndex(({ text }) => text === 'Mill')]
}

const trainedOn = async (workspace) => (await runningModel(workspace))?.edition.pages

describe('the running model', () => {
  it('comes into use on the next visit to a page, outlasts a restart, and yields to a chosen model', async () => {
    const { workspace, pages, finish } = await study()
    const { trainer, news } = follow(workspace)
    expect(await headline(workspace, pages[3], 'before')).toBe(NONE)
    await finish(0, 1)
    await trainer.request()
    expect(news).toHaveLength(1)
    expect(await headline(workspace, pages[3], 'before')).toBe(NONE)
    expect(await headline(workspace, pages[3], 'after')).toBe('headline')
    const reopened = await Workspace.open(workspace.folder)
    expect(await rankerKey(reopened)).toBe(await rankerKey(workspace))
    expect((await runningModel(reopened))?.model.stages).toHaveLength(1)
    await workspace.prefer({ model: '' })
    expect([await headline(workspace, pages[3]), await modelFileInUse(workspace)]).toEqual([NONE, undefined])
  })

  it('reads imported columns and terms, and still ranks a page that lacks them', async () => {
    const { workspace, pages, finish } = await study()
    const { trainer } = follow(workspace)
    await finish(0, 1)
    await trainer.request()
    const [heading, paragraph] = ['h1', 'p'].map((tag) => `/html[1]/body[1]/main[1]/${tag}[1]`)
    const blocks = [{ paths: [heading], features: { loud: 1 } }]
    // Only the first page has an edge, and the last has no entry at all.
    for (const [at, id] of pages.slice(0, 3).entries()) {
      const edges = at ? [] : [{ term: 'Leads to', paths: [heading, paragraph] as [string, string], weight: 1 }]
      await workspace.predictions.write('ideas', id, { blocks, edges }, workspace.scheme)
    }
    await workspace.refresh()
    await trainer.request()
    expect((await runningModel(workspace))?.model.stages[0].own).toEqual({ columns: ['loud'], terms: ['Leads to'] })
    expect((await preparedPage(workspace, pages[2])).prepared.graphs().graphs.headline.terms).toContain('Leads to')
    expect(await headline(workspace, pages[3])).toBe(NONE)
  })

  it('follows an undo and a change of scheme unasked', async () => {
    const { workspace, pages, finish } = await study()
    const { news } = follow(workspace)
    const soon = (read) => expect.poll(read, { timeout: 60_000 })
    await finish(0)
    await soon(() => trainedOn(workspace)).toEqual([pages[0]])
    await workspace.record([{ type: 'category', id: 'headline', name: 'title' }])
    await soon(() => news.length).toBe(2)
    expect((await runningModel(workspace))?.model.stages[0].scheme.categories[0].name).toBe('title')
    await workspace.record([{ type: 'undo', edit: workspace.history.editsOn(pages[0])[1].id }])
    await soon(() => trainedOn(workspace)).toBeUndefined()
    expect((await progressOf(workspace)).points).toEqual([])
  })

  it('stays as it was when a training fails, and recovers from that and from a damaged file', async () => {
    const { workspace, pages, finish } = await study()
    const { trainer } = follow(workspace)
    await finish(0)
    await trainer.request()
    const { model } = runningFiles(workspace.folder)
    rmSync(model)
    mkdirSync(model)
    await finish(1)
    await trainer.request()
    expect(trainer.state.failure).toContain(model)
    expect(await trainedOn(workspace)).toEqual([pages[0]])
    rmSync(model, { recursive: true })
    writeFileSync(model, '{')
    expect(await trainedOn(await Workspace.open(workspace.folder))).toBeUndefined()
    await trainer.request()
    expect([trainer.state.failure, await trainedOn(workspace)]).toEqual([undefined, pages.slice(0, 2)])
    expect(JSON.parse(readFileSync(model, 'utf8')).stages).toHaveLength(1)
    expect(dirname(model).startsWith(workspace.folder)).toBe(false)
  })

  it('is scored on each page before it learns from it, and not on blind pages', async () => {
    const { workspace, pages, finish } = await study()
    const learner = new Learner(workspace)
    for (const at of [0, 1]) {
      await finish(at)
      await learner.learn(request)
    }
    // Nothing so far says that a field can be a headline.
    await labelTag(workspace, pages[2], 'input', 'headline')
    await finish(2)
    await learner.learn(request)
    const scores = async () => (await progressOf(workspace)).points.map(({ running }) => running.toFixed(2))
    expect(await scores()).toEqual(['1.00', '0.80'])
    await workspace.record([{ type: 'assign', page: pages[1], to: ['labeller-a'], blind: true }])
    expect(await scores()).toEqual(['0.67'])
  })

  it('learns nothing from a page that the user has still to label blind', async () => {
    const { workspace, pages, finish } = await study()
    await workspace.record([{ type: 'assign', page: pages[1], to: ['labeller-a', 'labeller-b'], blind: true }])
    await finish(0, 1)
    const { trained } = await new Learner(workspace).learn({ ...request, labeller: 'labeller-b' })
    expect(trained?.edition.pages).toEqual([pages[0]])
  })

  it.each([
    { pages: 2, bytes: Infinity },
    { pages: Infinity, bytes: 1 },
  ])('keeps to the latest pages within the limits %o', async (limits) => {
    const { workspace, pages, finish } = await study()
    await finish(0, 1, 2)
    const { trained } = await new Learner(workspace, limits).learn(request)
    expect(trained?.edition).toMatchObject({ sampled: true, pages: pages.slice(limits.pages === 2 ? 1 : 2, 3) })
  })

  it('is held back once it has done worse than the shipped model on three pages', () => {
    const trial = (running, shipped) => ({
      page: '',
      trainedOn: 1,
      labels: 10,
      accepted: 0,
      running: [['content', running, 0, 10 - running]],
      shipped: [['content', shipped, 0, 10 - shipped]],
    })
    const harms = (pages, running, shipped) => doesHarm(Array(pages).fill(trial(running, shipped)), PAPER_SCHEME)
    expect([harms(2, 5, 9), harms(3, 5, 9), harms(3, 9, 9)]).toEqual([false, true, false])
  })
})

it('ranks by the default method while the chosen one cannot answer in the scheme', async () => {
  const { workspace } = await study()
  await workspace.prefer({ method: 'paper' })
  expect((await chosenRanker(workspace)).method).toBe('learned')
})
