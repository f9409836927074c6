import type { Device } from '../../engine/handheld/devices.ts'
import { documentParts, FIRST_PART, type ReducedPage } from '../../engine/handheld/reduced-page.ts'
import type { WebLink } from '../proxy/listings.ts'
import { originalOf } from '../proxy/originals.ts'
import { homePage, listingsPage } from '../proxy/views.ts'
import type { Files } from './export-folder.ts'
import { type Issue, type IssueSection, picturesOf } from './issue.ts'

const HOME = { label: 'Sites', href: 'index.html' }

function fileOf(stem: string, part = FIRST_PART): string {
  return part === FIRST_PART ? `${stem}.html` : `${stem}-${part}.html`
}

function filesOf(stem: string, reduced: ReducedPage, device: Device): [string, string][] {
  const parts = documentParts(reduced, device, (part) => fileOf(stem, part))
  return Array.from(parts, ([part, html]) => [fileOf(stem, part), html])
}

const stemOf = ({ entry }: Pick<IssueSection, 'entry'>): string => `site${entry.templates[0].id}`

export function sectionPages(section: IssueSection, device: Device): Files {
  const { entry, listings, stories } = section
  const stem = stemOf(section)
  const storyStem = (id: string): string => `${stem}-${id.slice(-12)}`
  const hrefOf = ({ url }: WebLink): string | undefined => {
    const story = stories.get(url)
    return story?.reduced ? fileOf(storyStem(story.id)) : story?.link.url
  }
  const exits = [{ label: 'Headlines', href: fileOf(stem) }, HOME]
  return new Map<string, string | Uint8Array>([
    ...picturesOf(section).map(({ name, bytes }) => [name, bytes] as const),
    ...[...stories.values()].flatMap(({ id, link, reduced }) =>
      reduced ? filesOf(storyStem(id), { ...reduced, exits: [originalOf(link.url), ...exits] }, device) : [],
    ),
    ...filesOf(stem, { ...listingsPage(entry.title, listings, { hrefOf }), exits: [HOME] }, device),
  ])
}

export function homePages({ web }: Issue, device: Device): Files {
  return new Map(
    filesOf(
      'index',
      homePage(web, (entry) => fileOf(stemOf({ entry }))),
      device,
    ),
  )
}
