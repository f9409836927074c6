import { join } from 'node:path'
import { expect, it } from 'vitest'
import { dropBlindMistakes } from '../../../main/workspace/blind.ts'
import { measureDoubts } from '../../../main/workspace/doubts.ts'
import { addStory, openAs, scratchFolder } from '../../support/workspaces.ts'

it('gives neither the mistakes nor the doubt of a blind page, even once it is done', async () => {
  const workspace = await openAs(join(scratchFolder(), 'study'), 'labeller-a')
  const [blind, plain] = [await addStory(workspace, 'Ferry'), await addStory(workspace, 'Bridge')]
  await workspace.record([{ type: 'assign', page: blind, to: ['labeller-a', 'labeller-b'], blind: true }])
  await workspace.record([{ type: 'status', page: blind, status: 'done' }])
  const learned = { mistakes: [{ page: blind }, { page: plain }] }
  dropBlindMistakes(workspace, { sets: [{ blocks: { methods: { learned } } }] })
  expect(learned.mistakes).toEqual([{ page: plain }])
  expect([...(await measureDoubts(workspace, [blind, plain])).doubts.keys()]).toEqual([plain])
})
