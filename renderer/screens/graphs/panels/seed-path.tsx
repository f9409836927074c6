import { ArrowDown, FileText } from 'lucide-react'
import type { ReactNode } from 'react'
import { show } from '../../../shell/state.ts'
import { describeLink, nameOf } from '../words.ts'
import { useSeedPath } from '../work/session.ts'
import { BlockRow } from './block-row.tsx'

/** The way from a label to the selected block, with the terms of each edge. */
export function SeedPathSteps(): ReactNode {
  const path = useSeedPath()
  if (!path) return null
  const { category, site, steps } = path
  return (
    <>
      <p>
        It follows your label <strong>{nameOf(category)}</strong> on {site ? 'another page of the site' : 'this page'}:
      </p>
      <ol className="graphs-list graphs-path" aria-label="Path from the label">
        {site && (
          <li>
            <button
              type="button"
              className="list-row graphs-row"
              title="Open that page"
              onClick={() => show({ pageId: site.from.page })}
            >
              <FileText size={16} aria-hidden />
              <span className="grow truncate" dir="auto">
                {site.from.title || 'Untitled page'}
              </span>
            </button>
            {site.from.text && (
              <p className="muted small" dir="auto">
                “{site.from.text}”
              </p>
            )}
          </li>
        )}
        {steps.map(({ block, terms }) => (
          <li key={block}>
            {terms.length > 0 && (
              <p className="muted small">
                <ArrowDown size={14} aria-hidden />
                {terms.map(describeLink).join(' · ')}
              </p>
            )}
            <BlockRow block={block}>{terms.length ? `#${block}` : 'your label'}</BlockRow>
          </li>
        ))}
      </ol>
    </>
  )
}
