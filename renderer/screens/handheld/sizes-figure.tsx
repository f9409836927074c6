import { max, median, scaleBand, scaleLinear } from 'd3'
import { ChartColumn } from 'lucide-react'
import type { CSSProperties, ReactNode } from 'react'
import { PAPER_SCHEME } from '../../../engine/scheme/paper-scheme.ts'
import { lookOf } from '../../../engine/scheme/scheme.ts'
import { count } from '../../../engine/wording.ts'
import type { PageSizes } from '../../../main/api/services/handheld.ts'
import { api } from '../../api/api.ts'
import { isBlind } from '../../store/page-filter.ts'
import { useWorkspace } from '../../store/workspace.ts'
import { percent } from '../../ui/format.ts'
import { Empty, Loaded } from '../../ui/states.tsx'
import { useAsync } from '../../ui/use-async.ts'
import { withUnit } from './units.ts'

const CONTENT_STYLE = { '--category': lookOf(PAPER_SCHEME, 'content').colour } as CSSProperties

const [WIDTH, HEIGHT] = [900, 190]
const MARGIN = { left: 62, right: 8, top: 10, bottom: 8 }

const CHARTS = [
  { measure: 'bytes', unit: 'B', title: '(a) Bytes of HTML' },
  { measure: 'pixels', unit: 'px', title: '(b) Pixels on a desktop' },
] as const

type ChartProps = (typeof CHARTS)[number] & { pages: PageSizes[]; onPick(pageId: string): void }

function Chart({ pages, measure, unit, title, onPick }: ChartProps): ReactNode {
  const sorted = pages.toSorted((a, b) => b[measure].page - a[measure].page)
  const right = Math.min(WIDTH - MARGIN.right, MARGIN.left + 110 * pages.length)
  const x = scaleBand(
    sorted.map(({ id }) => id),
    [MARGIN.left, right],
  ).padding(0.2)
  const y = scaleLinear([0, max(pages, (page) => page[measure].page) ?? 1], [HEIGHT - MARGIN.bottom, MARGIN.top]).nice(
    4,
  )
  const share = median(pages, (page) => page[measure].content / page[measure].page) ?? 0
  const summary = `The main content is a median ${percent(share)} of the page.`
  return (
    <figure className="card padded handheld-chart">
      <figcaption className="row">
        <strong>{title}</strong>
        <span className="muted grow">{summary}</span>
        <span className="handheld-key">Complete page</span>
        <span className="handheld-key" style={CONTENT_STYLE}>
          Main content
        </span>
      </figcaption>
      <svg viewBox={`0 0 ${WIDTH} ${HEIGHT}`} role="img" aria-label={`${title}. ${summary}`}>
        {y.ticks(4).map((tick) => (
          <g key={tick} transform={`translate(0 ${y(tick)})`}>
            <line x1={MARGIN.left} x2={WIDTH - MARGIN.right} />
            <text x={MARGIN.left - 8}>{withUnit(tick, unit)}</text>
          </g>
        ))}
        {sorted.map(({ id, title, [measure]: { page, content } }) => (
          <g key={id} className="handheld-bars" transform={`translate(${x(id)} 0)`} onPointerUp={() => onPick(id)}>
            <title>{`${title}\n${withUnit(content, unit)} of ${withUnit(page, unit)}`}</title>
            <rect width={x.bandwidth()} y={y(page)} height={y(0) - y(page)} />
            <rect width={x.bandwidth()} y={y(content)} height={y(0) - y(content)} style={CONTENT_STYLE} />
          </g>
        ))}
      </svg>
    </figure>
  )
}

/** Figure 2 of the Personal Webs paper, for the pages of the workspace. */
export function SizesFigure({ onPick }: Pick<ChartProps, 'onPick'>): ReactNode {
  const { rows, info } = useWorkspace()
  const ids = [...(rows?.values() ?? [])].flatMap((row) =>
    row.removed || !info || isBlind(row, info.preferences) ? [] : row.id,
  )
  const sizes = useAsync(() => api.handheld.sizes(ids), [ids.length])
  if (ids.length === 0) {
    return (
      <Empty icon={ChartColumn} title="No pages to measure">
        Capture or import some pages. Those that you are labelling blind are left out.
      </Empty>
    )
  }
  return (
    <Loaded state={sizes} label="Measuring the pages…">
      {(pages) => (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it.
        <div className="handheld-desk grow scroll stack padded" tabIndex={0}>
          <p>
            <strong>Complete pages and their main content</strong>{' '}
            <span className="muted">
              {count(pages.length, 'page')}, largest first. Click a bar to preview its page.
            </span>
          </p>
          {CHARTS.map((chart) => (
            <Chart key={chart.measure} {...chart} pages={pages} onPick={onPick} />
          ))}
        </div>
      )}
    </Loaded>
  )
}
