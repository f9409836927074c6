import { z } from 'zod'
import type { Listing, WebLink } from '../proxy/listings.ts'
import type { IssueSection, Story } from './issue.ts'

export type Contents = Pick<IssueSection, 'listings' | 'stories'>

/** The sections that the last export to this place wrote, by id. They stand in for what cannot be fetched. */
export type LastIssue = Map<string, Contents>

/** Lies beside the pictures that it names, in the folder or the book. */
export const LAST_ISSUE_FILE = '.pagewalk-issue.json'
const VERSION = 1
/** What the file calls a story's reduced page. */
const REDUCED_KEY = 'sheet'

const schema = z.object({
  version: z.literal(VERSION),
  sections: z.array(
    z.object({
      id: z.string(),
      listings: z.array(
        z.looseObject({ links: z.array(z.looseObject({ url: z.string() })), staleSince: z.coerce.date() }),
      ),
      stories: z.array(
        z.looseObject({
          id: z.uuid(),
          link: z.looseObject({ url: z.string() }),
          pictures: z.array(z.object({ name: z.string().regex(/^\w[\w.-]*$/), type: z.string() })),
        }),
      ),
    }),
  ),
})

/** Today's contents, with the last good text of each story, list and page that could not be read. */
export function mended(today: Contents, last: Contents): Contents {
  const isRead = ({ url }: WebLink): boolean => Boolean(today.stories.get(url)?.reduced)
  const listings = today.listings.flatMap((listing) => {
    const { template, element, dynamic, links, problem } = listing
    const ofPage = last.listings.filter((old) => dynamic && old.dynamic && old.template === template && !old.problem)
    const stand = (olds: Listing[]): Listing[] => (olds.length > 0 ? olds : [listing])
    if (problem) return element === undefined ? stand(ofPage) : listing
    if (links.length === 0 || links.some(isRead)) return listing
    return stand(
      ofPage.filter((old) => old.element === element && old.links.some(({ url }) => last.stories.get(url)?.reduced)),
    )
  })
  const stories: Contents['stories'] = new Map()
  for (const { url } of listings.flatMap(({ links }) => links)) {
    const [now, old] = [today.stories.get(url), last.stories.get(url)]
    const story = now?.reduced ? now : old?.reduced ? old : (now ?? old)
    if (story) stories.set(url, story)
  }
  return { listings, stories }
}

export function writeLastIssue(sections: IssueSection[], time: Date): string {
  return JSON.stringify({
    version: VERSION,
    sections: sections.map(({ id, listings, stories }) => ({
      id,
      listings: listings.map((listing) => ({ ...listing, staleSince: listing.staleSince ?? time })),
      stories: Array.from(stories.values(), ({ reduced, ...story }) => ({
        ...story,
        [REDUCED_KEY]: reduced,
        pictures: story.pictures.map(({ name, type }) => ({ name, type })),
      })),
    })),
  })
}

/** Empty if there is none that can be read, since it only repeats what the export holds. */
export async function readLastIssue(read: (name: string) => Promise<Uint8Array | undefined>): Promise<LastIssue> {
  const sections = await read(LAST_ISSUE_FILE)
    .then((bytes) => schema.parse(JSON.parse(new TextDecoder().decode(bytes))).sections)
    .catch(() => [])
  const last: LastIssue = new Map()
  for (const { id, listings, stories } of sections) {
    const whole: IssueSection['stories'] = new Map()
    for (const { [REDUCED_KEY]: reduced, ...story } of stories) {
      const pictures: Story['pictures'] = []
      for (const picture of story.pictures) {
        const bytes = await read(picture.name)
        if (bytes) pictures.push({ ...picture, bytes })
      }
      whole.set(story.link.url, { ...story, reduced, pictures } as unknown as Story)
    }
    last.set(id, { listings: listings as unknown as Listing[], stories: whole })
  }
  return last
}
