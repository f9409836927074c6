import { DEVICES, deviceOfAgent } from '../../engine/handheld/devices.ts'
import type { Site } from '../proxy/site.ts'

const PANE = { ...deviceOfAgent('Tablet', DEVICES), pixelRatio: 1, partBytes: 4_000_000 }

/** A story of today's reading for the window, in one part and with its pictures inside. It counts as read. */
export async function readStory(site: Site, href: string): Promise<string> {
  const [name, search] = href.split('?')
  const query = new URLSearchParams(search)
  const answer = await site.answer(name, query, PANE)
  let html = Buffer.from(answer.bytes).toString()
  for (const [attribute, picture] of html.matchAll(/ src="([\w.-]+)"/g)) {
    const { status, type, bytes } = await site.answer(picture, new URLSearchParams(), PANE)
    if (status === 200)
      html = html.replace(attribute, ` src="data:${type};base64,${Buffer.from(bytes).toString('base64')}"`)
  }
  await site.noteRead(name, query, answer)
  return html
}
