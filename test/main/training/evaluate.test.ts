import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, it } from 'vitest'
import { checkSettings } from '../../../engine/methods/settings.ts'
import { evaluate, train } from '../../../main/training/jobs.ts'
import { articleHtml, parseSaved, siteUrl, writeGoldPage, writeGoldSites } from '../../support/labelled-sites.ts'
import { scratchFolder } from '../../support/workspaces.ts'

const quiet = () => {}
const score = (folder, request = {}) => evaluate({ folders: [folder], asItIs: true, ...request }, parseSaved, quiet)

it('ranks with the settings that it is given, and records them', async () => {
  const folder = writeGoldSites(scratchFolder(), 2)
  const settings = checkSettings({
    features: { form: { fieldTag: -20, constant: 20, formTag: -20 } },
    learned: { damping: 0.99 },
  })
  const [usual, changed] = [await score(folder), await score(folder, { settings })]
  const [before, after] = [usual, changed].map(({ sets }) => sets[0].blocks.methods)
  expect([before.paper.categories.form.f1.value, after.paper.categories.form.f1.value]).toEqual([1, 0])
  expect(changed.settings).toEqual(settings)
})

describe('a page with no address of its own', () => {
  function unaddressed(article, url = '', wrap = (html) => html) {
    const folder = scratchFolder()
    writeGoldPage(folder, 'page', wrap(articleHtml(article)), url)
    const file = join(folder, 'page.html')
    writeFileSync(file, readFileSync(file, 'utf8').replace(/^<!--.*?-->/, ''))
    return folder
  }
  async function trained(folder) {
    const out = join(scratchFolder(), 'model.json')
    await train({ folders: [folder], out }, parseSaved, quiet)
    return { base: out }
  }
  const pagesScored = async (...request) => (await score(...request)).sets[0].pages

  it('is known by its text, and not by its lack of a template', async () => {
    expect(await pagesScored(unaddressed(0))).toBe(1)
    const model = await trained(unaddressed(0))
    expect(await pagesScored(unaddressed(1), model)).toBe(1)
    await expect(score(unaddressed(0), model)).rejects.toThrow('trained on')
  })

  it('is known by the address in its gold, or else by its template', async () => {
    const themed = (html) => html.replace('<main>', '<main class="container">')
    const model = await trained(unaddressed(0, siteUrl(0), themed))
    expect(await pagesScored(unaddressed(1, siteUrl(1), themed), model)).toBe(1)
    await expect(score(unaddressed(1, siteUrl(0)), model)).rejects.toThrow('trained on')
    await expect(score(writeGoldSites(scratchFolder(), 1), model)).rejects.toThrow('trained on')
    const byTemplate = await trained(unaddressed(0, '', themed))
    await expect(score(unaddressed(1, '', themed), byTemplate)).rejects.toThrow('trained on')
  })
})
