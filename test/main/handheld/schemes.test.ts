import { join } from 'node:path'
import { expect, it } from 'vitest'
import { checkScheme } from '../../../engine/scheme/scheme-file.ts'
import { categorise, categorisedPage } from '../../../main/handheld/labelled.ts'
import { loadRanker } from '../../../main/ranking/ranker.ts'
import { Workspace } from '../../../main/workspace/workspace.ts'
import { addStory, labelTag, scratchFolder } from '../../support/workspaces.ts'

it('a label on one leaf decides its ordinary block, in the workspace and on a fresh copy', async () => {
  const scheme = checkScheme({ sparse: true, categories: [{ name: 'sponsor', role: 'advertisement' }] }, 'scheme')
  const workspace = await Workspace.open(join(scratchFolder(), 'workspace'), { create: true, scheme })
  const id = await addStory(workspace)
  const roleOfStory = ({ segmented, roles }) =>
    roles[segmented.blocks.findIndex(({ text }) => text === 'The ferry runs again.')]
  expect(roleOfStory(await categorisedPage(workspace, id))).toBe('content')

  await labelTag(workspace, id, 'b', 'sponsor')
  expect(roleOfStory(await categorisedPage(workspace, id))).toBe('advertisement')
  const fresh = await categorise(await workspace.readPage(id), await loadRanker({ method: 'paper' }), workspace)
  expect(roleOfStory(fresh)).toBe('advertisement')
})
