import { join } from 'node:path'
import { expect, it } from 'vitest'
import { guideVersions } from '../../../engine/labels/guide.ts'
import { hiddenNodes } from '../../../engine/labels/page-state.ts'
import { summarise } from '../../../engine/labels/summary.ts'
import { truthOf } from '../../../engine/labels/truth.ts'
import { chosenRanker, preparedPage } from '../../../main/workspace/analyses.ts'
import { Workspace } from '../../../main/workspace/workspace.ts'
import { scratchFolder, spell, spellLabels } from '../../support/workspaces.ts'

// The fixture holds every kind of event. It stands for what users have stored, so it is never written again.
it('opens a workspace of version 1, whole', async () => {
  scratchFolder()
  const workspace = await Workspace.open(join(import.meta.dirname, '../../fixtures/workspace-1'))
  expect(workspace.damage).toEqual([])
  expect(workspace.store.records.size).toBe(2)
  expect(workspace.pages()).toMatchObject([{ title: 'Ferry', site: 'news.example' }])

  const [{ id, leaves }] = workspace.pages()
  const { page, files, document, thumbnail } = await workspace.readSnapshot(id)
  expect(Buffer.from(files.get(document)).toString()).toContain('The ferry')
  expect(thumbnail.length).toBeGreaterThan(0)

  const events = workspace.eventsOn(id)
  const spelt = await Promise.all(['labeller-a', 'labeller-b', 'rules'].map((name) => spellLabels(workspace, id, name)))
  expect(spelt).toEqual(['nncc.c.', '..r....', '......f'])
  expect(spell(page, truthOf(page, events))).toBe('nncc.c.')
  expect(summarise(events, leaves, workspace.scheme)).toMatchObject({
    work: [{ name: 'labeller-a', status: 'done' }, { name: 'labeller-b' }, { name: 'rules', kind: 'model' }],
    flags: [{ note: 'Is the heading a link?' }],
    assignment: { to: ['labeller-a', 'labeller-b'], blind: true },
    disputes: 0,
  })
  expect(hiddenNodes(events, 'labeller-a').map((node) => page.nodes[node].tag)).toEqual(['form'])
  expect(events.filter(({ type }) => type === 'group')).toHaveLength(1)
  expect(guideVersions(workspace.history).at(-1).text).toContain('Headlines are content.')

  await workspace.prefer({ settings: 'strict' })
  expect((await chosenRanker(workspace)).settings.threshold).toBe(0.00001)
  const { segmented, prepared } = await preparedPage(workspace, id)
  expect(prepared.rank().categories).toHaveLength(segmented.blocks.length)
})
