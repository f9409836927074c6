import type { Ranker } from '../../engine/methods/rank.ts'
import { type RoleRanking, rankRoles } from '../../engine/methods/roles.ts'
import type { Page } from '../../engine/page/page.ts'
import type { SegmentedPage } from '../../engine/segment/blocks.ts'
import { segmentPage } from '../../engine/segment/segment.ts'
import { type Judged, judge } from '../../engine/webs/judged.ts'

/** What a `Judged` is made of, as plain data that can pass between threads. */
export interface RankedPage {
  segmented: SegmentedPage
  ranking: RoleRanking
}

export function rankPage(page: Page, ranker: Ranker): RankedPage {
  const segmented = segmentPage(page)
  return { segmented, ranking: rankRoles(segmented, ranker) }
}

export function judgedBy({ segmented, ranking }: RankedPage): Judged {
  return judge(segmented, ranking)
}

export function judgePage(page: Page, ranker: Ranker): Judged {
  return judgedBy(rankPage(page, ranker))
}
