import { join } from 'node:path'
import { expect, it } from 'vitest'
import { createService } from '../../../main/api/services/agreement.ts'
import { addStory, labelTag, openAs, scratchFolder } from '../../support/workspaces.ts'

async function settledDispute() {
  const workspace = await openAs(join(scratchFolder(), 'study'), 'labeller-a')
  const service = createService({ workspace } as never)
  const id = await addStory(workspace)
  const first = await labelTag(workspace, id, 'h1', 'content')
  await workspace.prefer({ labeller: 'labeller-b' })
  await labelTag(workspace, id, 'h1', 'navigation')
  await service.settle(id, [2, 3], 'form')
  return { workspace, service, id, first }
}

it.each(['agree', 'are one'])('lists gold, to be opened again, when the labellers %s', async (how) => {
  const { workspace, service, id, first } = await settledDispute()
  await (how === 'agree'
    ? labelTag(workspace, id, 'h1', 'content')
    : workspace.record([{ type: 'undo', edit: first.id }]))
  expect(service.compare({}).disputed).toMatchObject([{ id, open: 0, settled: 1 }])
  expect(service.disagreements(id, {})).toMatchObject([{ leaves: [2, 3], gold: 'form' }])
  await service.settle(id, [2, 3], null)
  expect(service.compare({}).disputed).toEqual([])
})

it('tells nothing of a blind page that the labeller has still to finish', async () => {
  const { workspace, service, id } = await settledDispute()
  await workspace.record([{ type: 'assign', page: id, to: ['labeller-a', 'labeller-b'], blind: true }])
  expect(service.disagreements(id, {})).toEqual([])
})
