import type { Device } from '../../engine/handheld/devices.ts'
import { documentParts, FIRST_PART, type ReducedPage } from '../../engine/handheld/reduced-page.ts'
import type { WebLink } from '../proxy/listings.ts'
import { homeSheet, listingsSheet } from '../proxy/views.ts'
import type { Files } from './export-folder.ts'
import { type Issue, picturesOf, type Section } from './issue.ts'

const HOME = { label: 'Sites', href: 'index.html' }

function fileOf(stem: string, part = FIRST_PART): string {
  return part === FIRST_PART ? `${stem}.html` : `${stem}-${part}.html`
}

function filesOf(stem: string, sheet: ReducedPage, device: Device): [string, string][] {
  const parts = documentParts(sheet, device, (part) => fileOf(stem, part))
  return Array.from(parts, ([part, html]) => [fileOf(stem, part), html])
}

const stemOf = ({ entry }: Pick<Section, 'entry'>): string => `site${entry.templates[0].id}`

export function sectionPages(section: Section, device: Device): Files {
  const { entry, listings, stories } = section
  const stem = stemOf(section)
  const storyStem = (id: string): string => `${stem}-${id.slice(-12)}`
  const hrefOf = ({ url }: WebLink): string | undefined => {
    const story = stories.get(url)
    return story?.sheet ? fileOf(storyStem(story.id)) : story?.link.url
  }
  const exits = [{ label: 'Headlines', href: fileOf(stem) }, HOME]
  return new Map<string, string | Uint8Array>([
    ...picturesOf(section).map(({ name, bytes }) => [name, bytes] as const),
    ...[...stories.values()].flatMap(({ id, sheet }) =>
      sheet ? filesOf(storyStem(id), { ...sheet, exits }, device) : [],
    ),
    ...filesOf(stem, { ...listingsSheet(entry.title, listings, { hrefOf }), exits: [HOME] }, device),
  ])
}

export function homePages({ web }: Issue, device: Device): Files {
  return new Map(
    filesOf(
      'index',
      homeSheet(web, (entry) => fileOf(stemOf({ entry }))),
      device,
    ),
  )
}
