import type { Ranker } from '../../engine/methods/rank.ts'
import { rankRoles } from '../../engine/methods/roles.ts'
import type { Page } from '../../engine/page/page.ts'
import { segmentPage } from '../../engine/segment/segment.ts'
import { type Judged, judge } from '../../engine/webs/judged.ts'

export function judgePage(page: Page, ranker: Ranker): Judged {
  const segmented = segmentPage(page)
  return judge(segmented, rankRoles(segmented, ranker))
}
