import { expect, onTestFinished, test } from 'vitest'
import { DEVICES } from '../../../engine/handheld/devices.ts'
import { USER_AGENT } from '../../../main/fetch/user-agent.ts'
import { serveRoutes, useBrowser } from '../../support/browser.ts'

const { capturer } = useBrowser()

test('a captured page, its pictures and its frames are told that Pagewalk asks', async () => {
  const agents = []
  const note = (html) => (request, response) => {
    agents.push(request.headers['user-agent'])
    response.writeHead(200, { 'content-type': 'text/html', 'cache-control': 'no-store' }).end(html)
  }
  const routes = { '/picture': note(''), '/frame': note('<p>Ebb') }
  const { url, port, close } = await serveRoutes(routes)
  onTestFinished(close)
  routes['/'] = note(`<p>Tides<img src="/picture"><iframe src="http://localhost:${port}/frame"></iframe>`)
  await capturer.page({ address: url })
  expect(agents.splice(0)).toEqual([USER_AGENT, USER_AGENT, USER_AGENT])
  await capturer.page({ address: url }, DEVICES[0])
  expect(agents[0].split(' Pagewalk/')).toEqual([DEVICES[0].userAgent, expect.stringMatching(/^\d/)])
})
