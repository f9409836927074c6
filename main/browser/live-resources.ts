import type { Protocol } from 'devtools-protocol'
import type { Resource } from '../sources/saved-page.ts'
import type { FindResource } from './frozen-files.ts'
import { fetchAgain } from './in-page/prepare.ts'
import type { FrameWorld } from './world.ts'

function resourcesOf(tree: Protocol.Page.FrameResourceTree, frameId: string): Protocol.Page.FrameResource[] {
  return tree.frame.id === frameId
    ? tree.resources
    : (tree.childFrames ?? []).flatMap((child) => resourcesOf(child, frameId))
}

/** The pictures, fonts and style sheets that a live frame has loaded, out of the browser's memory. */
export async function liveResources(world: FrameWorld): Promise<FindResource> {
  const { session, frameId } = world
  await session.send('Page.enable')
  const { frameTree } = await session.send('Page.getResourceTree')
  const loaded = new Map(resourcesOf(frameTree, frameId).map((resource) => [resource.url.split('#')[0], resource]))

  return async (url, isSheet): Promise<Resource | undefined> => {
    const resource = loaded.get(url.split('#')[0])
    if (!resource || resource.failed) return undefined
    // A sprite for `<use>` is listed as a resource of no particular type.
    if (!['Stylesheet', 'Image', 'Font'].includes(resource.type) && resource.mimeType !== 'image/svg+xml')
      return undefined
    const kept = await session.send('Page.getResourceContent', { frameId, url: resource.url }).catch(() => undefined)
    // The browser drops a font's bytes once it has decoded them. What cannot be had again, the copy goes without.
    const content = kept?.content ?? (await world.call(fetchAgain, resource.url).catch(() => undefined))
    if (!content) return undefined
    const bytes = Buffer.from(content, kept?.base64Encoded === false ? 'utf8' : 'base64')
    return { url, type: isSheet ? 'text/css' : resource.mimeType, bytes }
  }
}
