import { join } from 'node:path'
import { expect, it } from 'vitest'
import { labelEvents } from '../../../engine/labels/label-events.ts'
import { loadRanker } from '../../../main/ranking/ranker.ts'
import { scoreSettings } from '../../../main/settings/score.ts'
import { describeEvaluation } from '../../../main/training/describe-evaluation.ts'
import { evaluate } from '../../../main/training/jobs.ts'
import { addStory, labelTag, openAs, scratchFolder } from '../../support/workspaces.ts'

it('scores state their share of accepted predictions, and name the pages left out', async () => {
  const folder = join(scratchFolder(), 'study')
  const workspace = await openAs(folder, 'labeller-a')
  const [id, disputed] = [await addStory(workspace), await addStory(workspace, 'Disputed')]
  const page = await workspace.readPage(id)
  const nav = page.nodes.findIndex(({ tag }) => tag === 'nav')
  await workspace.record(labelEvents(id, page, [nav], 'navigation').map((each) => ({ ...each, origin: 'accepted' })))
  await labelTag(workspace, id, 'form', 'form')
  await labelTag(workspace, disputed, 'form', 'form')
  await labelTag(await openAs(folder, 'labeller-b'), disputed, 'form', 'content')

  const evaluation = await evaluate({ folders: [folder], asItIs: true }, undefined, () => {})
  const { acceptedShare, methods } = evaluation.sets[0].blocks
  const { navigation, form } = methods.learned.categories
  expect(acceptedShare).toBeCloseTo(navigation.support / (navigation.support + form.support))
  expect(describeEvaluation(evaluation)).toMatch(/Left out, .*“Disputed”.*\d+% of the gold is accepted/s)

  const scored = await scoreSettings(
    await openAs(folder, 'labeller-a'),
    [await loadRanker()],
    new AbortController().signal,
  )
  expect(scored.acceptedShare).toBeCloseTo(acceptedShare)
})
