// The part of the library that needs Node: `import … from 'pagewalk/node'`.
export { Capturer } from './browser/capturer.ts'
export { openChromium } from './hosts/chromium/browser.ts'
export { loadRanker } from './ranking/ranker.ts'
export { readSources } from './sources/read.ts'
export type { PageSource, SavedPage } from './sources/saved-page.ts'
