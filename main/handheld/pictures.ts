import { isIcon } from '../../engine/clean-html/leaves.ts'
import { isUnloaded } from '../../engine/clean-html/pictures.ts'
import type { Device } from '../../engine/handheld/devices.ts'
import { NODE_STAMP, type Page, type Snapshot } from '../../engine/page/page.ts'
import { parsePage } from '../../engine/page/parse.ts'
import { referencesIn } from '../browser/css-references.ts'
import { frozenType } from '../browser/load-frozen.ts'
import type { PictureFile, PictureScaler, ScaledPicture } from './picture-scaler.ts'

/** The file that a picture node shows, if it can be had. */
export type FindPicture = (node: number) => Promise<PictureFile | undefined>

const MOST_PICTURES = 40

/** Reads a `data:` address, which involves no network. */
export async function dataFile(address: string): Promise<PictureFile | undefined> {
  if (!address.startsWith('data:')) return undefined
  const response = await fetch(address).catch(() => undefined)
  return (
    response && { type: response.headers.get('content-type') ?? '', bytes: Buffer.from(await response.arrayBuffer()) }
  )
}

export function frozenPictures({ page, document, files }: Snapshot): FindPicture {
  let sources: Map<number, string> | undefined
  const readSources = (): Map<number, string> => {
    const found = new Map<number, string>()
    const documents = [document]
    for (const name of documents) {
      for (const { tag, attrs } of parsePage(new TextDecoder().decode(files.get(name))).nodes) {
        const node = Number(attrs[NODE_STAMP])
        if (tag === 'img') found.set(node, attrs.src)
        // A frozen canvas has its pixels as its last background.
        else if (tag === 'canvas') found.set(node, [...referencesIn(attrs.style ?? '')].at(-1)?.address ?? '')
        else if (page.nodes[node + 1]?.tag === '#frame') documents.push(attrs.src)
      }
    }
    return found
  }
  return async (node) => {
    sources ??= readSources()
    if (isUnloaded(page, node)) return undefined
    const source = sources.get(node) ?? ''
    const bytes = files.get(source)
    return bytes ? { type: frozenType(source), bytes } : dataFile(source)
  }
}

/** The first of these pictures, made fit for the device, by node id. */
export async function scalePictures(
  page: Page,
  wanted: number[],
  find: FindPicture,
  scaler: PictureScaler,
  device: Device,
): Promise<Map<number, ScaledPicture>> {
  const widthOf = (node: number): number | undefined =>
    isIcon(page.nodes[node]) ? undefined : page.nodes[node].rect?.[2]
  const files = await Promise.all(wanted.slice(0, MOST_PICTURES).map(find))
  const found = files.flatMap((file, at) =>
    file ? [{ ...file, node: wanted[at], desktopWidth: widthOf(wanted[at]) }] : [],
  )
  const scaled = await scaler.scale(found, device)
  return new Map(scaled.flatMap((picture, at) => (picture ? [[found[at].node, picture]] : [])))
}

/** The pictures as a document refers to them. */
export function placePictures(
  pictures: Map<number, ScaledPicture>,
  srcOf: (picture: ScaledPicture) => string = ({ name }) => name,
): Map<number, { src: string; width: number; height: number }> {
  return new Map(
    Array.from(pictures, ([node, picture]) => [
      node,
      { src: srcOf(picture), width: picture.width, height: picture.height },
    ]),
  )
}
