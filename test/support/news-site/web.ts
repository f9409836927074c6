import { parsePage } from '../../../engine/page/parse.ts'
import { addressOf, elementsOf, type Hpt, setContains } from '../../../engine/webs/hpt.ts'
import { createTemplate } from '../../../engine/webs/mark.ts'
import type { PersonalWeb } from '../../../engine/webs/web.ts'
import { newsPage } from './pages.ts'
import { STORIES, type Story, topStories } from './stories.ts'

function templateOf(site: string, path: string, id: number, stories: Story[]): Hpt {
  const page = parsePage(newsPage({ day: 1, redesigned: false, assets: '/' }, path) ?? '', new URL(path, site).href)
  const marks = stories.map((story) => page.nodes.findIndex(({ attrs }) => attrs.href === story.path))
  return { ...createTemplate(page, marks).hpt, id }
}

/** A personal web of the news site: its top stories, and by the menu's static link the latest on transport. */
export function newsWeb(site: string): PersonalWeb {
  const transport = STORIES.filter(({ day, section }) => day <= 1 && section === 'Transport')
  const [front, section] = [templateOf(site, '/', 1, topStories(1)), templateOf(site, '/transport/', 2, transport)]
  const menuLink = elementsOf(front.root).find((element) => element.kind === 'static' && element.text === 'Transport')
  const nextElement = addressOf(section, section.root)
  Object.assign(menuLink ?? {}, { isDestination: true, frequency: 0.3, recency: 1, timeSpent: 4, nextElement })
  setContains(front.root)
  return {
    id: 'news-web',
    name: 'My web',
    entryPoints: [{ title: 'The Estuary Courier', templates: [front, section] }],
  }
}
