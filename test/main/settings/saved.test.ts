import { join } from 'node:path'
import { expect, it } from 'vitest'
import { checkSettings, DEFAULT_SETTINGS } from '../../../engine/methods/settings.ts'
import { chosenRanker } from '../../../main/workspace/analyses.ts'
import { adoptSettings, saveSettings } from '../../../main/workspace/saved-settings.ts'
import { openAs, scratchFolder } from '../../support/workspaces.ts'

async function study() {
  const workspace = await openAs(join(scratchFolder(), 'study'), 'labeller-a')
  const save = (damping) => saveSettings(workspace, 'mine', damping && checkSettings({ damping }))
  await save(0.1)
  return { workspace, save, damping: async () => (await chosenRanker(workspace)).settings.damping }
}

it('follows settings that are replaced, but not those that take the name after a colleague deleted them', async () => {
  const { workspace, save, damping } = await study()
  await adoptSettings(workspace, 'mine')
  await save(0.2)
  expect(await damping()).toBe(0.2)
  for (const settings of [null, { damping: 0.3 }])
    await workspace.record([{ type: 'settings', name: 'mine', settings }], {
      labeller: { name: 'labeller-b', kind: 'person' },
    })
  expect(await damping()).toBe(DEFAULT_SETTINGS.damping)
  await adoptSettings(workspace, 'mine')
  expect(await damping()).toBe(0.3)
})

it('follows a preference that holds a name alone, until those settings are deleted', async () => {
  const { workspace, save, damping } = await study()
  await workspace.prefer({ settings: 'mine' })
  expect(await damping()).toBe(0.1)
  await save(null)
  await save(0.3)
  expect(await damping()).toBe(DEFAULT_SETTINGS.damping)
})
