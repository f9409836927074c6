// Is the window quick on 5,000 pages? Build first. Usage: npx tsx test/bench/workspace.ts [FOLDER TO KEEP IT IN]
import { cpSync, existsSync, readdirSync, statSync, symlinkSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { decode } from '../../main/api/protocol.ts'
import { Workspace } from '../../main/workspace/workspace.ts'
import { CONTEXT_OPTIONS, goTo, withWorkbench } from '../support/workbench.ts'
import { makeLargeWorkspace } from './large-workspace.ts'

const PAGES = 5000
const LAUNCHES = 5
const TURNS = 50
// The pace, which is quicker than a labeller's: a look at the page, then an arrow and a category's key in turn.
const LOOK_MILLISECONDS = 1000
const KEY_MILLISECONDS = 200
const LABELS_A_PAGE = 4
/** The browser times an event until its frame is on the display, in steps of 8 ms, and tells of none shorter. */
const SHORTEST_EVENT = 16

/** A page is ready when it is on show and ranked. */
const READY = `document.querySelector('.frozen-page[data-ready=true]') &&
  document.querySelector('.label-progress[data-ranked=true]')`
const LISTED = `document.querySelector('.label-progress')?.textContent.includes('to do')`
const TITLE = `document.querySelector('.label-title h2').textContent`
const LABELLED = `document.querySelector('.label-progress').textContent.match(/[0-9,]+ of /)[0]`

/** Gives the page's time once the first frame in which `condition` holds has been painted. */
const painted = (condition) => `new Promise((resolve) => {
  const end = performance.now() + 20000
  const look = () => ${condition}
    ? scheduler.postTask(() => resolve(performance.now()), { priority: 'user-blocking' })
    : performance.now() > end ? resolve(Infinity) : requestAnimationFrame(look)
  requestAnimationFrame(look)
})`

/** From the key's own time stamp until `value` has changed. */
async function timeKey(page, key, value) {
  await page.evaluate(`{
    const before = ${value}
    window.timing = new Promise((resolve) => addEventListener('keydown', ({ timeStamp }) => {
      ${painted(`${READY} && ${value} !== before`)}.then((time) => resolve({ timeStamp, painted: time - timeStamp }))
    }, { once: true, capture: true }))
    undefined
  }`)
  await page.keyboard.press(key)
  return page.evaluate('window.timing')
}

function report(name, times) {
  if (!times.length) return
  const at = (share) => Math.round(times.toSorted((a, b) => a - b)[Math.ceil(share * times.length) - 1])
  const tail = times.length >= 20 ? `95th percentile ${at(0.95)} ms, ` : ''
  console.log(`${name}: median ${at(0.5)} ms, ${tail}slowest ${at(1)} ms, of ${times.length}`)
}

await withWorkbench({ workspace: 'empty' }, async (first, workbench) => {
  const browser = first.context().browser()
  await first.close()
  const kept = resolve(process.argv[2] ?? join(workbench.scratch, 'made'))
  Object.assign(process.env, { PAGEWALK_HOME: workbench.home, PAGEWALK_LOOPBACK_ONLY: '1' })
  if (!existsSync(kept)) await makeLargeWorkspace('../shared/data/modern', kept, PAGES)
  // Labelling a copy leaves the next run the same pages.
  const folder = join(workbench.scratch, 'large')
  for (const name of ['workspace.json', 'pages', 'labels'])
    cpSync(join(kept, name), join(folder, name), { recursive: true })
  symlinkSync(join(kept, 'files'), join(folder, 'files'), 'junction')
  await (await Workspace.open(folder)).prefer({ labeller: 'labeller-a' })
  const logs = readdirSync(join(folder, 'labels')).map((name) => statSync(join(folder, 'labels', name)).size)
  console.log(`${PAGES} pages, ${Math.round(logs.reduce((a, b) => a + b) / 1e6)} MB of label logs`)
  workbench.workspace = folder

  /** From the start of the command, in a browser that is running already. */
  async function open(page) {
    await page.goto('about:blank')
    await workbench.stop()
    const start = Date.now()
    await workbench.start()
    await page.goto(workbench.address, { waitUntil: 'commit' })
    const when = async (condition) =>
      (await page.evaluate(`${painted(condition)}.then((time) => time + performance.timeOrigin)`)) - start
    return { ranked: await when(READY), listed: await when(LISTED) }
  }

  async function reportLaunches(name, nextPage) {
    const launches = []
    while (launches.length < LAUNCHES) launches.push(await open(await nextPage()))
    for (const [part, until] of Object.entries({ ranked: 'a ranked page', listed: 'the list of all pages' }))
      report(
        `open ${name}, to ${until}`,
        launches.map((launch) => launch[part]),
      )
  }

  let page = first
  // A new context has no stored rows, no files and no compiled scripts.
  await reportLaunches('with an empty cache', async () => {
    await page.context().close()
    page = await (await browser.newContext(CONTEXT_OPTIONS)).newPage()
    return page
  })
  await goTo(page, 'Pages')
  // By doubt, all the copies of one page would come in a row.
  await page.getByLabel('Order').selectOption('oldest')
  await page.waitForTimeout(LOOK_MILLISECONDS)
  let isTraining = false
  page.on('websocket', (socket) =>
    socket.on('framereceived', ({ payload }) => {
      if (payload.includes('runningModelChanged')) isTraining = decode(payload).payload.training
    }),
  )
  await reportLaunches('again', () => page)

  // The first page is the one that was last edited, and has all its labels.
  await page.waitForTimeout(LOOK_MILLISECONDS)
  await timeKey(page, 'Enter', TITLE)
  await page.evaluate(`{
    window.shown = []
    new PerformanceObserver((list) => shown.push(...list.getEntriesByName('keydown').map((entry) => entry.toJSON())))
      .observe({ type: 'event', durationThreshold: ${SHORTEST_EVENT} })
  }`)
  const [turns, keys, keysInTraining] = [[], [], []]
  for (let turn = 0; turn < TURNS; turn++) {
    await page.waitForTimeout(LOOK_MILLISECONDS)
    for (let press = 1; press <= LABELS_A_PAGE; press++) {
      await page.keyboard.press('ArrowDown')
      await page.waitForTimeout(KEY_MILLISECONDS)
      keys.push(await timeKey(page, `${press}`, LABELLED))
      if (isTraining) keysInTraining.push(keys.at(-1))
      await page.waitForTimeout(KEY_MILLISECONDS)
    }
    turns.push(await timeKey(page, 'Enter', TITLE))
  }
  const pace = (LOOK_MILLISECONDS + 2 * LABELS_A_PAGE * KEY_MILLISECONDS) / 1000
  console.log(`At ${pace} s and ${LABELS_A_PAGE} labels a page, while the other pages are ranked for the queue:`)
  await page.waitForTimeout(LOOK_MILLISECONDS)
  const shown = await page.evaluate('window.shown')
  const displayed = ({ timeStamp, painted }) =>
    Math.max(painted, shown.find(({ startTime }) => Math.abs(startTime - timeStamp) < 1)?.duration ?? SHORTEST_EVENT)
  for (const [name, presses] of Object.entries({
    'accept the rest, to the next page with its predictions': turns,
    'category key, to its label': keys,
    'the same while the model trains': keysInTraining,
  })) {
    report(
      `${name}, painted`,
      presses.map(({ painted }) => painted),
    )
    report('  and on the display', presses.map(displayed))
  }
})
