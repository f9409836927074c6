import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { UserError } from '../../../engine/errors.ts'
import { writeUnder } from '../../support/archives.ts'
import { useBrowser } from '../../support/browser.ts'
import { allLabels, runImport, transferWorkspaces } from '../../support/transfer.ts'
import { labelTag, openAs } from '../../support/workspaces.ts'

const { capturer } = useBrowser()
const FORMATS = ['jsonl', 'label-studio', 'web-annotation']
const short = async (workspace) => (await allLabels(workspace)).map((label) => label.split('|').slice(0, 5).join('|'))

it.each(FORMATS)('brings every label back from %s with its author and time, and only once', async (format) => {
  const { labelled, bare, exportAs } = await transferWorkspaces(capturer)
  const sources = [await exportAs(format)]
  expect((await runImport(bare, capturer, { sources })).problems).toEqual([])
  expect(await allLabels(bare)).toEqual(await allLabels(labelled))
  expect(await allLabels(bare)).toHaveLength(15)
  for (const workspace of [bare, labelled]) expect((await runImport(workspace, capturer, { sources })).labels).toBe(0)
})

it('takes a category that was changed in the file, but keeps one that was changed here since', async () => {
  const { folder, id, labelled, exportAs } = await transferWorkspaces(capturer)
  const text = readFileSync(await exportAs('jsonl'), 'utf8').replaceAll('"category":"form"', '"category":"Related "')
  await labelTag(labelled, id, 'nav', 'content')
  const result = await runImport(labelled, capturer, {
    sources: [writeUnder(folder, 'a.jsonl', Buffer.from(`\ufeff${text}`, 'utf16le'))],
  })
  expect(result.problems).toMatchObject([{ kind: 'note', message: expect.stringMatching(/newer ones stay/) }])
  expect(await short(labelled)).toEqual(
    expect.arrayContaining(['input|related|labeller-a|person|accepted', 'Town|content|labeller-a|person|given']),
  )
})

it('lists what does not resolve, and takes the rest', async () => {
  const { folder, bare, exportAs } = await transferWorkspaces(capturer)
  const line = JSON.parse(readFileSync(await exportAs('jsonl'), 'utf8'))
  const labels = [
    { path: '/html/body/nav/a[2]', category: 'navigation' },
    { path: '/html/body/table', category: 'content' },
    { path: '/html/body/main/h1', quote: 'Another headline', category: 'content' },
    { path: '/html/body/main', category: 'footer' },
  ]
  const lines = [
    { ...line, labels },
    { ...line, page: { url: 'https://other.example/' } },
    { ...line, version: 2 },
  ]
  const file = writeUnder(folder, 'a.jsonl', lines.map((line) => JSON.stringify(line)).join('\r\n'))
  const { problems } = await runImport(bare, capturer, { sources: [file] })
  expect(problems.map(({ kind, source, message }) => `${kind} ${source}: ${message}`)).toEqual([
    'unresolved a.jsonl, line 1, /html/body/table: The page shows nothing with this path and quote.',
    'unresolved a.jsonl, line 1, /html/body/main/h1: The page shows nothing with this path and quote.',
    'unresolved a.jsonl, line 1, /html/body/main: The scheme has no category "footer".',
    expect.stringMatching(/line 2: The workspace does not have the page https:\/\/other.example/),
    expect.stringMatching(/entry 3: It comes from a newer version/),
  ])
  expect(await short(bare)).toEqual(['Town|navigation|a.jsonl|person|imported'])
})

describe('Label Studio', () => {
  it('writes paths and code point offsets that select the labelled text in a browser', async () => {
    const [task] = JSON.parse(readFileSync(await (await transferWorkspaces(capturer)).exportAs('label-studio'), 'utf8'))
    const values = task.annotations.flatMap(({ result }) => result.map(({ value }) => value)).filter(({ text }) => text)
    const select = (html, values) => {
      const { body } = new DOMParser().parseFromString(html, 'text/html')
      for (const br of body.querySelectorAll('br')) br.append('\n')
      const at = (path) => body.ownerDocument.evaluate(`.${path}`, body).iterateNext()
      return values.map(({ start, end, endOffset, globalOffsets }) => {
        const range = new Range()
        range.setStart(at(start), 0)
        range.setEnd(at(end), [...at(end).data].slice(0, endOffset).join('').length)
        return [range.toString(), [...body.textContent].slice(globalOffsets.start, globalOffsets.end).join('')]
      })
    }
    const expression = `(${select})(${JSON.stringify(task.data.html)}, ${JSON.stringify(values)})`
    const { result } = await capturer.withSavedTab((tab) =>
      tab.send('Runtime.evaluate', { expression, returnByValue: true }),
    )
    expect(result.value).toEqual(values.map(({ text }) => [text, text].map((same) => same.replace(', 50%', ',\n50%'))))
    expect(values.map(({ text }) => text)).toContain(`▣It's "back", 50% faster than Home.`)
  })

  it('brings a task’s page with it, and reads older names, offsets and users', async () => {
    const { folder } = await transferWorkspaces(capturer)
    const result = (value, more = {}) => ({ value: { startOffset: 0, ...value }, ...more })
    const [h1, p] = ['/h1[1]/text()[1]', '/p[1]']
    const task = {
      id: 7,
      data: { page: '<h1>😀 News</h1><p>One <b>two</b> three</p><ul><li>Menu</ul>' },
      annotations: [
        {
          completed_by: 3,
          created_at: '2024-05-01T10:00:00.123456Z',
          result: [
            result({ start: h1, end: h1, endOffset: 6, htmllabels: ['Content'] }, { origin: 'prediction' }),
            result({ start: p, end: p, startOffset: 4, endOffset: 13, labels: ['related'] }),
            result({
              start: '/gone',
              end: '/gone',
              globalOffsets: { start: 19, end: 23 },
              hypertextlabels: ['navigation'],
            }),
            result({ start: p, end: p, endOffset: 1, hypertextlabels: ['form'] }),
            result({ choices: ['good'] }),
          ],
        },
        { was_cancelled: true, result: [result({ start: p, end: p, endOffset: 13, labels: ['form'] })] },
      ],
      predictions: [{ result: [result({ start: p, end: p, endOffset: 13, labels: ['form'] })] }],
    }
    const workspace = await openAs(join(folder, 'empty'), 'labeller-c')
    const { added, problems } = await runImport(workspace, capturer, {
      sources: [writeUnder(folder, 'tasks.json', JSON.stringify([task]))],
    })
    expect(added).toBe(1)
    expect(problems.map(({ message }) => message)).toEqual([
      expect.stringMatching(/no more than half/),
      'It is not a labelled range of HTML.',
    ])
    expect(await short(workspace)).toEqual([
      ' three|related|Label Studio user 3|person|imported',
      'Menu|navigation|Label Studio user 3|person|imported',
      'two|related|Label Studio user 3|person|imported',
      '😀 News|content|Label Studio user 3|person|accepted',
    ])
  })
})

it('follows the selectors of other tools’ Web Annotations, and never guesses', async () => {
  const { folder, bare } = await transferWorkspaces(capturer)
  const annotation = (bodyValue, selector) => ({
    type: 'Annotation',
    bodyValue,
    creator: { type: 'Software', name: 'tool' },
    target: { source: 'https://saved.example/#x', selector },
  })
  const items = [
    annotation('navigation', { type: 'CssSelector', value: 'nav > a:nth-of-type(2)' }),
    annotation('content', { type: 'FragmentSelector', value: 'sum' }),
    annotation('related', { type: 'TextQuoteSelector', exact: 'Home', prefix: 'Loose text' }),
    annotation('content', [
      { type: 'XPathSelector', value: '/html/body/form' },
      { type: 'TextQuoteSelector', exact: 'The ferry 😀 runs' },
    ]),
    annotation('form', { type: 'TextQuoteSelector', exact: 'Home' }),
    annotation('form', { type: 'CssSelector', value: 'p' }),
  ]
  const file = writeUnder(folder, 'a.json', JSON.stringify({ type: 'AnnotationCollection', first: { items } }, null, 2))
  const { problems } = await runImport(bare, capturer, { sources: [file] })
  expect(problems.map(({ message }) => message)).toEqual([
    'The page has its quote more than once.',
    'The page has no single node that the selector names.',
  ])
  expect(await short(bare)).toEqual(
    ['=1+1|content', 'Home|related', 'The ferry 😀 runs|content', 'Town|navigation'].map(
      (label) => `${label}|tool|model|imported`,
    ),
  )
})

it.each(FORMATS)('answers any value in any field of %s with labels or a sentence', async (format) => {
  const { folder, bare, exportAs } = await transferWorkspaces(capturer)
  // The first copy of what repeats is enough, and a task without its page id would start the browser.
  const trimmed = (key, value) =>
    /^(blocks|predictions|stamp|featureNames)$/.test(key) ? undefined : Array.isArray(value) ? value.slice(0, 2) : value
  const sample = JSON.parse(readFileSync(await exportAs(format), 'utf8'), trimmed)
  const refusing = { snapshot: () => Promise.reject(new UserError('No browser.')) }
  await fc.assert(
    fc.asyncProperty(fc.nat(), fc.jsonValue({ maxDepth: 1 }), async (place, replacement) => {
      let fields = 0
      JSON.stringify(sample, (_, value) => ++fields && value)
      let at = 0
      const text = JSON.stringify(sample, (_, value) => (at++ === 1 + (place % (fields - 1)) ? replacement : value))
      const { problems } = await runImport(bare, refusing, { sources: [writeUnder(folder, 'a.json', text)] })
      for (const { message } of problems)
        expect(message).not.toMatch(/Cannot read|is not a function|is not iterable|Invalid time/)
    }),
    { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 40) },
  )
})
