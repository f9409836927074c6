import { strFromU8, unzipSync } from 'fflate'
import { expect, test } from 'vitest'
import { epubOf } from '../../../main/reading/epub.ts'
import { atomFeed } from '../../../main/reading/feeds.ts'
import { stableId } from '../../../main/reading/issue.ts'

const url = 'https://canal.example/gates'
const story = {
  id: stableId(url),
  title: 'New gates',
  link: { url },
  pictures: [],
  reduced: { language: { dir: 'ltr' }, body: ['Text'], folds: [], exits: [] },
  metadata: { authors: ['Oak & Iron', 'Writer Two'], date: '2024-05-04', description: '<b>' },
}
const entry = { title: 'Canal Post', templates: [{ id: 1, url }] }
const section = { id: stableId('site'), entry, listings: [], stories: new Map([[url, story]]) }
const issue = { web: { id: 'web', name: 'Mine' }, time: new Date(0), sections: [section] }

test("a feed's entry has its story's authors, date and summary", () => {
  expect(atomFeed(section, issue, '', {}).get('site1.atom')).toContain(`<author><name>Oak &amp; Iron</name></author>
<author><name>Writer Two</name></author>
<published>2024-05-04T12:00:00Z</published>
<summary>&lt;b&gt;</summary>`)
})

test("a book's chapter names its authors and date", () => {
  const chapter = strFromU8(unzipSync(epubOf(issue))['book/site1-1.xhtml'])
  expect(chapter).toContain('Oak &amp; Iron, Writer Two · 2024-05-04 · From')
})
