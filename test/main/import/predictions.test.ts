import { spawnSync } from 'node:child_process'
import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, it } from 'vitest'
import { adviceOf } from '../../../engine/assist/advice.ts'
import { classifyPage } from '../../../engine/methods/classify.ts'
import { prepareRanking } from '../../../engine/methods/rank.ts'
import { parsePage } from '../../../engine/page/parse.ts'
import { NONE } from '../../../engine/scheme/categories.ts'
import { PAPER_SCHEME } from '../../../engine/scheme/paper-scheme.ts'
import { packageRoot } from '../../../main/paths.ts'
import { loadRanker } from '../../../main/ranking/ranker.ts'
import { pageMatcher } from '../../../main/sources/page-names.ts'
import { readPredictionFile } from '../../../main/sources/prediction-file.ts'
import { evaluate, train } from '../../../main/training/jobs.ts'
import { preparedPage } from '../../../main/workspace/analyses.ts'
import { mergeWorkspace } from '../../../main/workspace/merge.ts'
import { writeUnder } from '../../support/archives.ts'
import { runCliIn } from '../../support/cli.ts'
import { articleHtml, parseSaved, siteUrl, writeGoldPage } from '../../support/labelled-sites.ts'
import { list, segmentHtml } from '../../support/labelling.ts'
import { writeShop } from '../../support/shop-pages.ts'
import { runImport } from '../../support/transfer.ts'
import { addStory, labelTag, openAs, scratchFolder } from '../../support/workspaces.ts'

const BODY = '/html[1]/body[1]'
const quiet = () => {}
const fileWith = (text) => writeUnder(scratchFolder(), 'predictions', text)
const lines = (...pages) => fileWith(pages.map((page) => JSON.stringify(page)).join('\n'))
const all = (category) => [{ paths: [BODY], category }]

async function study() {
  const workspace = await openAs(scratchFolder(), 'tester')
  await addStory(workspace, 'Ferry')
  await addStory(workspace, 'Buses')
  const [ferry, buses] = ['Ferry', 'Buses'].map((name) => workspace.pages().find(({ url }) => url.endsWith(name)))
  const bring = (file, predictions = 'mine') => runImport(workspace, undefined, { sources: [file], predictions })
  return { workspace, ferry, buses, bring }
}

async function saidOf(workspace, { id }) {
  await workspace.prefer({ method: 'mine' })
  return [...new Set((await preparedPage(workspace, id)).prepared.rank().categories)]
}

describe('imported predictions', () => {
  it('are a method, are no labels, and say nothing of a page that they lack', async () => {
    const { workspace, ferry, buses, bring } = await study()
    const result = await bring(lines({ url: ferry.url, blocks: all('Form') }, { source: 'gone.html', blocks: [] }))
    expect([result.predicted, result.counts.unresolved, workspace.eventsOn(ferry.id)]).toEqual([1, 1, []])
    expect([await saidOf(workspace, ferry), await saidOf(workspace, buses)]).toEqual([['form'], [NONE]])
    await bring(lines({ page: ferry.id, blocks: all('related') }))
    expect(await saidOf(workspace, ferry)).toEqual(['related'])
    await expect(bring(lines({ url: ferry.url, blocks: [] }), 'Paper')).rejects.toThrow(/own methods/)
  })

  it('follow a page to the capture that took its place', async () => {
    const { workspace, ferry, buses, bring } = await study()
    await workspace.record([{ type: 'remove', page: ferry.id, removed: true, successor: buses.id }])
    await bring(lines({ page: ferry.id, blocks: all('form') }))
    expect(await saidOf(workspace, buses)).toEqual(['form'])
  })

  it('are scored on a single page if nothing is to be trained', async () => {
    const { workspace, ferry, bring } = await study()
    await labelTag(workspace, ferry.id, 'form', 'form')
    await bring(lines({ page: ferry.id, blocks: all('form') }))
    const { training, sets } = await evaluate({ folders: [workspace.folder], untrained: true }, parseSaved, quiet)
    expect([training, sets[0].blocks.methods.mine.macroF1.value]).toEqual(['none', 1])
  })

  it('come along in a merge', async () => {
    const { workspace, ferry, bring } = await study()
    await bring(lines({ url: ferry.url, blocks: all('form') }))
    const other = await openAs(scratchFolder(), 'other')
    await mergeWorkspace(other, workspace)
    expect(await saidOf(other, ferry)).toEqual(['form'])
    expect((await mergeWorkspace(other, workspace)).summary).toBe('There was nothing new.')
  })

  it('can be removed, in every copy, and imported again', async () => {
    const { workspace, ferry, bring } = await study()
    const file = lines({ url: ferry.url, blocks: all('form') })
    await bring(file)
    await bring(file, 'kept')
    const other = await openAs(scratchFolder(), 'other')
    await mergeWorkspace(other, workspace)
    await workspace.predictions.remove('mine')
    await workspace.refresh()
    await mergeWorkspace(workspace, other)
    await mergeWorkspace(other, workspace)
    for (const { predictions } of [workspace, other, await openAs(workspace.folder, 'tester')])
      expect(predictions.list()).toMatchObject([{ name: 'kept', pages: 1 }])
    await bring(file)
    expect(await saidOf(workspace, ferry)).toEqual(['form'])
  })

  it('keep their own answers until a label spreads over them', async () => {
    const segmented = segmentHtml(list('menu', ['One', 'Two', 'Three', 'Four', 'Five']))
    const blocks = [{ paths: [BODY], category: 'content', scores: { content: 0.4, form: 0.6 } }]
    const prepared = prepareRanking(segmented, {
      ...(await loadRanker()),
      method: 'mine',
      outside: { blocks, edges: [] },
    })
    const plain = prepared.rank()
    expect(new Set(plain.categories)).toEqual(new Set(['content']))
    const advice = adviceOf(prepared, plain, new Map([[0, 'navigation']]), new Map(), PAPER_SCHEME)
    expect(advice[2]).toMatchObject({ category: 'navigation', spread: 'page' })
  })

  it.skipIf(spawnSync('python3', ['--version']).error)(
    'go out and come back as the manual says',
    async () => {
      const folder = scratchFolder()
      const workspace = await openAs(join(folder, 'study'), 'tester')
      await addStory(workspace)
      await labelTag(workspace, workspace.pages()[0].id, 'body', 'navigation')
      const docs = join(packageRoot, 'docs')
      writeFileSync(join(folder, 'predict.py'), readFileSync(join(docs, 'examples', 'predict.py')))
      const script = /```sh\n([^`]+)\n```/.exec(readFileSync(join(docs, 'predictions.md'), 'utf8'))[1]
      let printed = ''
      for (const [program, ...args] of script.split('\n').map((line) => line.split(' '))) {
        if (program === 'pagewalk') printed += (await runCliIn(folder, ...args)).stdout
        else expect(spawnSync(program, args, { cwd: folder }).status).toBe(0)
      }
      expect(printed).toMatch(/Predictions for 1 page added.*\nmine +precision.*gold \\ mine/s)
    },
    60_000,
  )
})

describe('a file of predictions', () => {
  const blocksIn = async (text) => (await readPredictionFile(fileWith(text), PAPER_SCHEME))[0].on().blocks

  it('is read as a spreadsheet saves it', async () => {
    const text = `\ufeffMy run\r\n\r\nPage;Path;Category;Confidence;depth\r\na.html; ${BODY} ;form;0,75;2\r\n;;;;\r\n`
    expect(await blocksIn(text)).toEqual([
      { paths: [BODY], category: 'form', confidence: 0.75, features: { depth: 2 } },
    ])
  })

  it.each([
    ['page,path,category\na,p,form', /Line 2.*XPath/],
    ['page;path;category;size\na;/html;form;1.500\na;/html;form;2,5', /Line 2.*decimal commas/],
    ['page,paths,label_origin,label\na,/html,given,form', /no column “category”/],
    ['page,category\na,form', /columns page, path and category/],
    ['{"source":"a","blocks":[{"paths":["/html"],"label":"form"}]}', /Entry 1.*no “category”/],
  ])('is refused with the cause: %j', (text, cause) => expect(blocksIn(text)).rejects.toThrow(cause))

  it('names a page by the end of its path, or by its address', () => {
    const pages = [{ source: 'a/index' }, { source: 'b/index', url: 'https://b.example/' }]
    const named = pageMatcher(pages)
    expect(named({ source: 'C:\\set\\.\\a\\index.html.gz' })).toEqual([pages[0]])
    expect(named({ source: 'https://b.example/#top' })).toEqual([pages[1]])
    expect(named({ source: 'c/index.html' })).toEqual([])
  })
})

describe('evaluate --predictions', () => {
  const scored = (folder, file, more = {}) =>
    evaluate({ folders: [folder], predictions: new Map([['mine', file]]), ...more }, parseSaved, quiet)

  it('scores a built-in method’s output as that method, and trains nothing on pages that the model has seen', async () => {
    const folder = scratchFolder()
    const ranker = await loadRanker({ method: 'paper' })
    const pages = [0, 1].map((site) => {
      writeGoldPage(folder, `page${site}`, articleHtml(site), siteUrl(site))
      return {
        source: `../elsewhere/page${site}.html`,
        blocks: classifyPage(parsePage(articleHtml(site)), ranker).blocks,
      }
    })
    const base = join(scratchFolder(), 'model.json')
    await train({ folders: [folder], out: base }, parseSaved, quiet)
    const { sets, training } = await scored(folder, lines(...pages), { base, asItIs: true })
    const { methods } = sets[0].blocks
    expect([training, Object.keys(methods)]).toEqual(['none', ['paper', 'mine']])
    expect(methods.mine.macroF1.value).toBeCloseTo(methods.paper.macroF1.value)
  })

  it('takes what is not listed for no category, under a sparse scheme', async () => {
    const folder = writeShop(scratchFolder(), [0])
    const gold = readdirSync(folder).find((name) => name.endsWith('.gold.json'))
    const { atoms } = JSON.parse(readFileSync(join(folder, gold), 'utf8'))
    const blocks = atoms.map(({ path, label }) => ({ paths: [path], category: label }))
    const { sets } = await scored(folder, lines({ source: gold.replace('.gold.json', '.html'), blocks }))
    expect(sets[0].blocks.methods.mine.macroF1.value).toBe(1)
  })

  it('counts a page that the file lacks as missed, and refuses a file that fits none', async () => {
    const folder = scratchFolder()
    for (const site of [0, 1]) writeGoldPage(folder, `page${site}`, articleHtml(0), siteUrl(site))
    const { sets, notes } = await scored(folder, lines({ source: 'page0.html', blocks: all('content') }))
    expect(sets[0].blocks.methods.mine.categories.content.recall.value).toBeCloseTo(0.5)
    expect(notes.join()).toMatch(/no predictions for 1 page.*page1/)
    await expect(scored(folder, lines({ source: 'other.html', blocks: [] }))).rejects.toThrow(/names none/)
  })
})
