import { createHash } from 'node:crypto'
import { gzipSync } from 'node:zlib'
import { element } from '../../engine/clean-html/tree.ts'
import type { Device } from '../../engine/handheld/devices.ts'
import { type ReducedPage, wholeDocument } from '../../engine/handheld/reduced-page.ts'
import type { PictureFile } from '../handheld/picture-scaler.ts'
import { plainPage } from './views.ts'

/** A response that is ready to send to any number of readers. */
export interface Answer extends PictureFile {
  status: number
  etag: string
  gzipped?: Uint8Array
  title?: string
}

export function answerOf(file: PictureFile, status = 200): Answer {
  return { ...file, status, etag: `W/"${createHash('sha256').update(file.bytes).digest('base64url').slice(0, 16)}"` }
}

export function htmlAnswer(html: string, status = 200): Answer {
  const bytes = Buffer.from(html)
  return { ...answerOf({ type: 'text/html; charset=utf-8', bytes }, status), gzipped: gzipSync(bytes) }
}

export function messageAnswer(
  status: number,
  title: string,
  text: string,
  device: Device,
  exits: ReducedPage['exits'] = [],
): Answer {
  return htmlAnswer(wholeDocument(plainPage(title, [element('p', [text])], exits), device), status)
}
