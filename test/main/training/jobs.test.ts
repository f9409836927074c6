import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, it } from 'vitest'
import { prepareRanking } from '../../../engine/methods/rank.ts'
import { parsePage } from '../../../engine/page/parse.ts'
import { segmentPage } from '../../../engine/segment/segment.ts'
import { listModels } from '../../../main/ranking/model-files.ts'
import { loadRanker } from '../../../main/ranking/ranker.ts'
import { evaluateInWorker, trainInWorker } from '../../../main/training/in-worker.ts'
import { evaluate, train } from '../../../main/training/jobs.ts'
import { runCli } from '../../support/cli.ts'
import { articleHtml, parseSaved, siteUrl, writeGoldPage, writeGoldSites } from '../../support/labelled-sites.ts'
import { addStory, labelTag, openAs, scratchFolder } from '../../support/workspaces.ts'

const quiet = () => {}

function sites(count, relabel = undefined) {
  const folder = scratchFolder()
  return { folders: [writeGoldSites(join(folder, 'gold'), count, relabel)], out: join(folder, 'model.json') }
}

/** The categories of an unseen article's first paragraph and of its first quoted line. */
async function judge(model, url) {
  const segmented = segmentPage(parsePage(articleHtml(7), url))
  const { categories } = prepareRanking(segmented, await loadRanker({ model })).rank()
  return ['The brewery opened', 'Boots'].map(
    (start) => categories[segmented.blocks.findIndex(({ text }) => text.startsWith(start))],
  )
}

async function labelledWorkspace() {
  const workspace = await openAs(join(scratchFolder(), 'workspace'), 'labeller-a')
  for (const title of ['Ferry', 'Tram', 'Quay']) {
    const id = await addStory(workspace, title)
    await labelTag(workspace, id, 'nav', 'navigation')
    await labelTag(workspace, id, 'main', 'content')
  }
  return workspace
}

describe('train', () => {
  it('learns from scratch what no rule knows, alike for the same seed, and keeps no text or address', async () => {
    const request = { ...sites(7), fromScratch: true }
    const written = async (seed) => {
      await train({ ...request, seed }, parseSaved, quiet)
      return readFileSync(request.out, 'utf8')
    }
    const first = await written(1)
    expect(await judge(request.out, siteUrl(99))).toEqual(['content', 'advertisement'])
    expect(first).not.toMatch(/gazette|harbour|boots/i)
    expect(await written(1)).toBe(first)
    expect(await written(2)).not.toBe(first)
  })

  it('mends the shipped model on one’s own site, and leaves other sites alone', async () => {
    const request = sites(1)
    await train(request, parseSaved, quiet)
    expect(await judge(undefined, siteUrl(0))).toEqual(['content', 'content'])
    expect(await judge(request.out, siteUrl(0))).toEqual(['content', 'advertisement'])
    expect(await judge(request.out, siteUrl(99))).toEqual(['content', 'content'])
  })

  it('does not take unlabelled blocks for the one category that was labelled, and names those with none', async () => {
    const request = sites(4, (label) => label === 'advertisement' && label)
    const { notes } = await train(request, parseSaved, quiet)
    expect(await judge(request.out, siteUrl(0))).toEqual(['content', 'advertisement'])
    expect(notes.map((note) => /labelled (\w+)/.exec(note)[1])).toEqual(['content', 'related', 'navigation', 'form'])
  })

  it('refuses too few labels and writes nothing', async () => {
    const request = sites(1, (label) => label === 'form' && label)
    await expect(train(request, parseSaved, quiet)).rejects.toThrow(/Too few labels: 3 blocks/)
    await expect(train({ ...request, ...sites(2), fromScratch: true }, parseSaved, quiet)).rejects.toThrow(
      /from scratch needs at least/,
    )
    expect(existsSync(request.out)).toBe(false)
  })

  it.each([
    ['{"atoms": [', /page0\.gold\.json is not valid JSON/],
    ['{"atoms": [{"path": "/html", "label": "advert"}]}', /not a gold file\. At atoms\.0\.label/],
    ['{"atoms": [{"path": "/html/body/table", "label": "form"}]}', /No path in .* leads to a node/],
    ['{}', /neither “atoms” nor “text”/],
  ])('names what is wrong with the gold file %s', async (text, message) => {
    const request = sites(1)
    writeFileSync(join(request.folders[0], 'page0.gold.json'), text)
    await expect(train(request, parseSaved, quiet)).rejects.toThrow(message)
  })

  it('names a gold file whose page is missing', async () => {
    const request = sites(2)
    rmSync(join(request.folders[0], 'page1.html'))
    await expect(train(request, parseSaved, quiet)).rejects.toThrow(/page1\.gold\.json but no saved page/)
  })
})

describe('evaluate', () => {
  it('keeps each site in one fold, and lists the blocks behind each wrong cell', async () => {
    const { folders } = sites(4)
    writeGoldPage(folders[0], 'second', articleHtml(5), siteUrl(0))
    const progress = []
    const { folds, sets, curve, training } = await evaluate({ folders, folds: 2, curve: true }, parseSaved, (done) =>
      progress.push(done),
    )
    expect(training).toBe('adapted')
    expect(folds.flat()).toHaveLength(5)
    expect(folds[0].filter(({ site }) => folds[1].some((page) => page.site === site))).toEqual([])
    for (const { confusion, mistakes, macroF1 } of Object.values(sets[0].blocks.methods)) {
      const wrong = confusion.flatMap((row, gold) => row.filter((_, said) => said !== gold))
      expect(mistakes.reduce((sum, { weight }) => sum + weight, 0)).toBeCloseTo(
        wrong.reduce((sum, weight) => sum + weight),
      )
      expect(macroF1.low).toBeLessThanOrEqual(macroF1.high)
    }
    expect(sets[0].blocks.methods.paper.mistakes).toContainEqual(
      expect.objectContaining({ gold: 'advertisement', text: expect.stringMatching(/^Boots/) }),
    )
    expect(curve[0]).toEqual({ pages: 0, macroF1: sets[0].blocks.beforeTraining })
    expect(curve.at(-1).pages).toBe(2.5)
    expect(progress.every((done, at) => done >= (progress[at - 1] ?? 0) - 1e-9 && done <= 1)).toBe(true)
  })

  it('gives no score on a site that the model or a rival was trained on', async () => {
    const seen = sites(2)
    await train(seen, parseSaved, quiet)
    await expect(evaluate({ ...seen, base: seen.out, asItIs: true }, parseSaved, quiet)).rejects.toThrow(
      /trained on the sites of all/,
    )
    const { sets, notes } = await evaluate({ ...sites(3), asItIs: true, rivals: [seen.out] }, parseSaved, quiet)
    expect([sets[0].pages, notes]).toEqual([1, ['Not scored: 2 pages of sites that the model was trained on.']])
  })
})

describe('on a workspace', () => {
  it('trains in a worker into a file that is listed, and passes on a refusal', async () => {
    const { folder, modelsFolder } = await labelledWorkspace()
    const control = { signal: new AbortController().signal, report: quiet }
    await trainInWorker({ folders: [folder], out: join(modelsFolder, 'own.json') }, control)
    writeFileSync(join(modelsFolder, 'torn.json'), readFileSync(join(modelsFolder, 'own.json'), 'utf8').slice(0, 500))
    const listed = (await listModels(modelsFolder)).sort((a, b) => a.name.localeCompare(b.name))
    expect(listed[0].trainings[1]).toMatchObject({ pages: 3, sites: 1, blocks: { content: 6, navigation: 6 } })
    expect(listed[1].error).toMatch(/damaged.*it is cut short/)
    await expect(evaluateInWorker({ folders: [folder] }, control)).rejects.toThrow(/all of one site/)
  })

  it('says so when a damaged log has cost labels', async () => {
    const { folder, modelsFolder } = await labelledWorkspace()
    writeFileSync(join(folder, 'labels', 'torn.jsonl'), 'not an edit\n')
    const { notes } = await train({ folders: [folder], out: join(modelsFolder, 'own.json') }, parseSaved, quiet)
    expect(notes[0]).toContain('torn.jsonl')
  })

  it('stops when cancelled, and leaves no model', async () => {
    const { folder, modelsFolder } = await labelledWorkspace()
    const stop = new AbortController()
    const training = trainInWorker(
      { folders: [folder], out: join(modelsFolder, 'own.json') },
      { signal: stop.signal, report: () => stop.abort() },
    )
    await expect(training).rejects.toThrow(/abort/i)
    expect(await listModels(modelsFolder)).toEqual([])
  })

  it('prints the tables of the three methods from the command line', async () => {
    const { folder } = await labelledWorkspace()
    const out = join(folder, 'scores.json')
    const { status, stdout } = await runCli('evaluate', folder, '--model', 'datasets/model/model.json', '--out', out)
    expect(status).toBe(0)
    for (const method of ['learned', 'learned, walk off', 'paper', 'tree'])
      expect(stdout).toMatch(new RegExp(`^${method} +precision`, 'm'))
    expect(JSON.parse(readFileSync(out, 'utf8'))).toMatchObject({ version: 1, training: 'none' })
  })
})
