// Frames a second while panning each view of the Graphs screen. After `npm run build`:
// npx tsx test/bench/graph-panning.ts [PAGE], by default the page of `modern` with the most blocks.
import { join, resolve } from 'node:path'
import { chooseView, settled } from '../support/graphs.ts'
import { goTo, withWorkbench } from '../support/workbench.ts'

const file = resolve(process.argv[2] ?? '../shared/data/modern/stackoverflow-2.mhtml')
const SECONDS = 3

/** Moves the view in every frame of animation, and counts the frames in which its canvas was painted anew. */
const PAN = `async (canvas) => {
  const context = canvas.getContext('2d')
  let painted = false
  context.reset = () => { painted = true; CanvasRenderingContext2D.prototype.reset.call(context) }
  const { x, y, width, height } = canvas.getBoundingClientRect()
  const at = (turn) => ({ bubbles: true, cancelable: true, view: window, clientX: x + width / 2 + 40 * Math.sin(turn), clientY: y + height / 2 + 40 * Math.cos(turn) })
  const onPage = canvas.matches('.frozen-overlay')
  if (!onPage) canvas.dispatchEvent(new MouseEvent('mousedown', at(0)))
  const start = performance.now()
  let frames = 0
  for (let step = 1; performance.now() - start < ${SECONDS * 1000}; step++) {
    canvas.dispatchEvent(onPage ? new WheelEvent('wheel', { ...at(0), deltaY: 20 }) : new MouseEvent('mousemove', at(step / 10)))
    await new Promise(requestAnimationFrame)
    frames += painted
    painted = false
  }
  canvas.dispatchEvent(new MouseEvent('mouseup', at(0)))
  delete context.reset
  return { frames, seconds: (performance.now() - start) / 1000 }
}`

await withWorkbench({ workspace: 'workspace' }, async (page, workbench) => {
  page.setDefaultTimeout(120_000)
  await workbench.run('import', file, '--into', join(workbench.scratch, 'workspace'))
  await workbench.start(page)
  await goTo(page, 'Graphs')
  const browser = await page.context().browser().newBrowserCDPSession()
  const cpuSeconds = async () =>
    (await browser.send('SystemInfo.getProcessInfo')).processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0)
  console.log(
    await page.getByText(/page’s [\d,]+ blocks/).evaluate((line) => line.textContent.match(/[\d,]+ blocks/)[0]),
  )
  for (const method of ['Paper', 'Learned'])
    for (const graph of ['content', '(all)'])
      for (const view of ['On the page', 'Force', 'Matrix']) {
        await page.getByLabel('Method', { exact: true }).selectOption({ label: method })
        await chooseView(page, view, graph)
        await settled(page)
        const canvas = view === 'On the page' && graph !== '(all)' ? '.frozen-overlay' : '.graphs-canvas'
        const before = await cpuSeconds()
        const { frames, seconds } = await page.evaluate(`(${PAN})(document.querySelector('${canvas}'))`)
        const cost = (1000 * ((await cpuSeconds()) - before)) / frames
        const name = `${method}, ${graph === '(all)' ? 'six graphs' : 'one graph'}, ${view}`
        console.log(
          `${name.padEnd(34)}${(frames / seconds).toFixed(0)} frames a second, ${cost.toFixed(0)} ms of CPU a frame`,
        )
      }
})
