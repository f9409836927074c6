import { UserError } from '../../engine/errors.ts'
import { type BundledFile, bundledPage } from './bundle.ts'
import { MAX_PARTS, tooManyParts } from './limits.ts'
import { BinaryPlist } from './plist.ts'
import type { SavedPage, Stated } from './saved-page.ts'
import { isHtmlType } from './text.ts'

function fileOf(plist: BinaryPlist, object: number | undefined): BundledFile {
  const fields = plist.dictionary(object)
  const type = plist.text(fields.get('WebResourceMIMEType'))
  const charset = plist.text(fields.get('WebResourceTextEncodingName'))
  return {
    location: plist.text(fields.get('WebResourceURL')),
    type: charset ? `${type}; charset=${charset}` : type,
    bytes: () => plist.data(fields.get('WebResourceData')),
  }
}

/** Safari's format: a main resource, its subresources, and an archive of the same kind for each frame. */
export function readWebarchive(bytes: Buffer, stated: Stated): SavedPage {
  const plist = new BinaryPlist(bytes)
  const files: BundledFile[] = []
  const archives = [plist.top]
  for (const archive of archives) {
    const fields = plist.dictionary(archive)
    files.push(fileOf(plist, fields.get('WebMainResource')))
    for (const resource of plist.array(fields.get('WebSubresources'))) files.push(fileOf(plist, resource))
    for (const frame of plist.array(fields.get('WebSubframeArchives'))) archives.push(frame)
    if (files.length + archives.length > MAX_PARTS) throw tooManyParts()
  }
  if (!isHtmlType(files[0].type)) throw new UserError('This property list is not a webarchive of an HTML page.')
  return bundledPage(files[0], files, stated)
}
