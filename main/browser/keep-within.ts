import { UserError } from '../../engine/errors.ts'
import { isPrivateHost } from '../fetch/private-hosts.ts'
import { placeOf, type Reach } from '../fetch/reach.ts'
import type { Tab } from './tab.ts'

/** Does `work` in a tab whose requests, redirects included, go to no private place outside `reach`. */
export async function keepWithin<T>(tab: Tab, reach: Reach | undefined, work: () => Promise<T>): Promise<T> {
  if (!reach) return work()
  const { frame } = (await tab.send('Page.getFrameTree')).frameTree
  const verdicts = new Map<string, Promise<boolean>>()
  let refusal: UserError | undefined
  tab.on('Fetch.requestPaused', async ({ requestId, request, resourceType, frameId }) => {
    const url = new URL(request.url)
    if (!verdicts.has(url.hostname)) verdicts.set(url.hostname, isPrivateHost(url))
    const refused = !reach.includes(placeOf(url)) && (await verdicts.get(url.hostname))
    if (refused && resourceType === 'Document' && frameId === frame.id)
      refusal = new UserError(`${url.host} is a private address, to which a public site may not lead.`)
    const answer = refused
      ? tab.send('Fetch.failRequest', { requestId, errorReason: 'AccessDenied' })
      : tab.send('Fetch.continueRequest', { requestId })
    // The tab may have closed meanwhile.
    await answer.catch(() => {})
  })
  await tab.send('Fetch.enable', { patterns: [{ urlPattern: 'http*' }] })
  return work().finally(() => {
    if (refusal) throw refusal
  })
}
