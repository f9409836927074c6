import { join } from 'node:path'
import { describe, expect, it, vi } from 'vitest'
import { labelEvents } from '../../../engine/labels/label-events.ts'
import { checkSettings } from '../../../engine/methods/settings.ts'
import { loadRanker } from '../../../main/ranking/ranker.ts'
import { scoreSettings } from '../../../main/settings/score.ts'
import { addStory, labelTag, openAs, scratchFolder } from '../../support/workspaces.ts'

async function study() {
  const workspace = await openAs(join(scratchFolder(), 'study'), 'labeller-a')
  const id = await addStory(workspace)
  await addStory(workspace, 'Unlabelled')
  await labelTag(workspace, id, 'nav', 'navigation')
  await labelTag(workspace, id, 'form', 'form')
  const noForms = { features: { form: { fieldTag: -20, constant: 20, formTag: -20 } } }
  const rankers = await Promise.all(
    [{}, noForms].map((each) => loadRanker({ method: 'paper', settings: checkSettings(each) })),
  )
  return { workspace, id, rankers }
}

describe('scoring settings', () => {
  it('needs the chosen model’s file only for a method that reads it', async () => {
    const { workspace } = await study()
    const choice = { model: join(workspace.modelsFolder, 'gone.json'), scheme: workspace.scheme }
    const rankers = [await loadRanker({ ...choice, method: 'paper' })]
    expect((await scoreSettings(workspace, rankers, new AbortController().signal)).pages).toBe(1)
    await expect(loadRanker({ ...choice, method: 'learned' })).rejects.toThrow('There is no model file')
  })

  it('says so when the model knows none of the categories', async () => {
    const { workspace } = await study()
    const scheme = { sparse: true, categories: [{ ...workspace.scheme.categories[0], id: 'price', name: 'price' }] }
    vi.spyOn(workspace, 'scheme', 'get').mockReturnValue(scheme)
    const rankers = [await loadRanker({ scheme })]
    expect(await scoreSettings(workspace, rankers, new AbortController().signal)).toMatchObject({ unknownScheme: true })
  })

  it('ranks the labelled pages without seeds, and follows a change of labels', async () => {
    const { workspace, id, rankers } = await study()
    const score = () => scoreSettings(workspace, rankers, new AbortController().signal)
    const { pages, scores } = await score()
    expect([pages, ...scores.map(({ categories }) => categories.form.f1)]).toEqual([1, 1, 0])
    await labelTag(workspace, id, 'form', 'content')
    expect((await score()).scores[0].macroF1).toBe(0.5)
  })

  it('counts model-labelled labels only when asked', async () => {
    const { workspace, rankers } = await study()
    const id = await addStory(workspace, 'Tram')
    const page = await workspace.readPage(id)
    const events = labelEvents(id, page, [page.nodes.findIndex(({ tag }) => tag === 'h1')], 'content')
    await workspace.record(events, { labeller: { name: 'test labels', kind: 'model' } })
    const { signal } = new AbortController()
    expect(await scoreSettings(workspace, rankers, signal)).toMatchObject({ pages: 1, modelLabelled: 0 })
    expect(await scoreSettings(workspace, rankers, signal, { models: true })).toMatchObject({
      pages: 2,
      modelLabelled: 1,
    })
  })

  it('stops when it is cancelled', async () => {
    const { workspace, rankers } = await study()
    await expect(scoreSettings(workspace, rankers, AbortSignal.abort())).rejects.toThrow(/abort/i)
  })
})
