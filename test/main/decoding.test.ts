import { readFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { describe, expect, it } from 'vitest'
import { UserError } from '../../engine/errors.ts'
import { DEVICES } from '../../engine/handheld/devices.ts'
import { PAPER_SCHEME } from '../../engine/scheme/paper-scheme.ts'
import { readCookieFile } from '../../main/fetch/cookie-file.ts'
import { robotRules } from '../../main/fetch/robots.ts'
import { deviceNamed } from '../../main/handheld/custom-devices.ts'
import { readLabelFile } from '../../main/import/label-file.ts'
import { loadSettings } from '../../main/settings/load.ts'
import { peekFile } from '../../main/sources/input-file.ts'
import { readListing } from '../../main/sources/listing.ts'
import { readPredictionFile } from '../../main/sources/prediction-file.ts'
import { goldFolderPages } from '../../main/training/gold-folder.ts'
import { readXmlFile } from '../../main/webs/files.ts'
import { readSites } from '../../main/webs/site-list.ts'
import { readSchemeFile } from '../../main/workspace/scheme-file.ts'
import { readAll, writeUnder } from '../support/archives.ts'
import { scratchFolder } from '../support/workspaces.ts'

const WORD = 'Fähre'
const ADDRESS = `https://a.example/${WORD}`
/** Text that a reader of HTML would take for the file's encoding. */
const META = '<meta charset=gbk>'
const XML = '<?xml version="1.0" encoding="UTF-8"?>\n'
const OPML = `${XML}<opml><body><outline text="A" htmlUrl="${ADDRESS}"/></body></opml>`

const json = (value) => JSON.stringify(value, null, 1)
const listing = (file) => readListing(readFileSync(file))
const predictions = (file) => readPredictionFile(file, PAPER_SCHEME)
const labels = async (file) => (await readLabelFile(await peekFile(file), PAPER_SCHEME).next()).value

async function gold(file) {
  writeUnder(dirname(file), 'a.html', '<p>A')
  const [read] = await goldFolderPages(dirname(file), PAPER_SCHEME, undefined)
  return (await read()).mainText
}

async function addresses(file) {
  const [page] = await readAll(file)
  if (page.error) throw new UserError(page.error)
  return page.address
}

const KINDS = [
  ['scheme.json', json({ categories: [{ guide: META, name: WORD }] }), readSchemeFile],
  ['a.gold.json', json({ text: META + WORD }), gold],
  ['settings.json', json({ words: { adWords: [META, WORD] } }), async (file) => (await loadSettings(file)).words],
  [
    'home/devices.json',
    json({ version: 1, devices: [{ ...DEVICES[0], id: 'a', name: WORD }] }),
    () => deviceNamed('a'),
  ],
  ['cookies.json', json([{ domain: 'a.example', name: META, value: WORD }]), readCookieFile],
  ['cookies.txt', `# Netscape\na.example\tFALSE\t/\tFALSE\t0\tid\t${WORD}\n`, readCookieFile],
  ['mine.jsonl', JSON.stringify({ source: WORD, blocks: [] }), predictions],
  ['mine.csv', `text,page,path,category\n${META},${WORD},/html[1],content\n`, predictions],
  [
    'labels.jsonl',
    JSON.stringify({ format: 'pagewalk-labels', version: 1, page: { url: ADDRESS }, labels: [] }),
    labels,
  ],
  ['list.csv', `title,url\n${META},${ADDRESS}\n`, addresses],
  ['sitemap.xml', `${XML}<urlset><url><loc>${ADDRESS}</loc></url></urlset>`, listing],
  ['feed.rss', `${XML}<rss version="2.0"><channel><item><link>${ADDRESS}</link></item></channel></rss>`, listing],
  ['feeds.opml', OPML, listing],
  ['sites.opml', OPML, readSites],
  ['bookmarks.html', `<!DOCTYPE NETSCAPE-Bookmark-file-1>\n<DL><DT><A HREF="${ADDRESS}">A</A></DL>`, readSites],
  ['1.hpt.xml', `${XML}<HPT name="${WORD}"/>`, readXmlFile],
]

describe.each(KINDS)('%s', (name, text, reader) => {
  const read = async (content) => JSON.stringify(await reader(writeUnder(scratchFolder(), name, content)))

  it.each([
    ['UTF-8', text],
    ['UTF-8 with a byte order mark, as Excel saves', `\ufeff${text.replaceAll('\n', '\r\n')}`],
    ['UTF-16, as PowerShell saves', Buffer.from(`\ufeff${text}`, 'utf16le')],
  ])('is read in %s', async (_, content) => {
    expect(await read(content)).toMatch(/Fähre|F%C3%A4hre/i)
  })

  it('is refused in a local code page, and not garbled', async () => {
    await expect(read(Buffer.from(text, 'latin1'))).rejects.toThrow(/not UTF-8.* Save .* as UTF-8/)
  })
})

it.each(KINDS.filter(([name]) => /json|sitemap|rss|opml/.test(name)))(
  '%s is refused if it is cut',
  async (name, text, read) => {
    const cut = text.slice(0, text.startsWith('<') ? text.lastIndexOf('<') : -1)
    await expect(read(writeUnder(scratchFolder(), name, cut))).rejects.toThrow('cut short')
  },
)

it('takes a table in a local code page if only unread cells suffer', async () => {
  const table = Buffer.from(`page,path,category,text\na.html,/html[1],content,${WORD}\n`, 'latin1')
  expect(await predictions(writeUnder(scratchFolder(), 'a.csv', table))).toMatchObject([{ source: 'a.html' }])
})

it('finds a page in folds.json however its name is composed', async () => {
  const folder = scratchFolder()
  const name = `shop/${WORD.normalize('NFD')}`
  writeUnder(folder, `${name}.html`, '<p>A')
  writeUnder(folder, `${name}.gold.json`, '{"text": "A"}')
  writeUnder(folder, 'folds.json', json([[], [`shop\\${WORD}`]]))
  const [read] = await goldFolderPages(folder, PAPER_SCHEME, undefined)
  expect((await read()).fold).toBe(1)
})

it.each(['utf8', 'utf16le'])('obeys a robots.txt in %s with a byte order mark', async (encoding) => {
  const bytes = Buffer.from('\ufeffUser-agent: *\r\nDisallow: /private\r\n', encoding)
  const { allows } = await robotRules(async () => ({ status: 200, headers: {}, bytes }))(ADDRESS)
  expect([allows(ADDRESS), allows('https://a.example/private')]).toEqual([true, false])
})
