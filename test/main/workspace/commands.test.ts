import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { expect, it } from 'vitest'
import { runCliIn } from '../../support/cli.ts'
import { addStory, labelTag, openAs, scratchFolder } from '../../support/workspaces.ts'

it('merges workspaces that imported the same page apart, and measures their agreement', async () => {
  const root = scratchFolder()
  for (const [name, heading] of Object.entries({ a: 'content', b: 'navigation' })) {
    const workspace = await openAs(join(root, name), `labeller-${name}`)
    const id = await addStory(workspace)
    for (const [tag, category] of Object.entries({ nav: 'navigation', p: 'content', h1: heading })) {
      await labelTag(workspace, id, tag, category)
    }
  }
  expect(await runCliIn(root, 'agreement', 'a')).toMatchObject({ status: 1, stderr: expect.stringContaining('No two') })
  expect((await runCliIn(root, 'merge', 'a', 'b', '--into', 'both')).stdout).toBe(
    'a: Added 1 page and 3 edits (by labeller-a).\nb: Added 3 edits (by labeller-b).\n',
  )
  // Five of six leaves alike, where chance gives half.
  expect((await runCliIn(root, 'agreement', 'both')).stdout).toMatch(
    /\ncontent( +\d){6} +0\.667\nrelated( +0){6} +–\n[\s\S]*kappa: 0\.667\n/,
  )
})

it('makes no workspace when a source is mistyped', async () => {
  const root = scratchFolder()
  const { status, stderr } = await runCliIn(root, 'merge', 'nowhere', '--into', 'new')
  expect([status, stderr, existsSync(join(root, 'new'))]).toEqual([
    1,
    expect.stringContaining('not a workspace'),
    false,
  ])
})
