import { expect, it } from 'vitest'
import { changesOf } from '../../../engine/inspect/changes.ts'
import { inspect } from '../../../engine/inspect/inspection.ts'
import { checkSettings } from '../../../engine/methods/settings.ts'
import { loadRanker } from '../../../main/ranking/ranker.ts'
import { pageOf, STORY } from '../../support/ranked-pages.ts'

it('finds the blocks that settings move, even on a page whose every block is labelled', async () => {
  const page = pageOf(STORY)
  const usual = await loadRanker({ method: 'paper' })
  const changed = {
    ...usual,
    settings: checkSettings({ features: { form: { fieldTag: -20, constant: 20, formTag: -20 } } }),
  }
  const labels = new Map(page.blocks.map(({ id }) => [id, 'content' as const]))
  const changes = changesOf(inspect(page, changed), usual)
  expect(changes.map(({ from }) => from)).toContain('form')
  expect(changesOf(inspect(page, changed, labels), usual)).toEqual(changes)
})
