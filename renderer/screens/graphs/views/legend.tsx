import type { ReactNode } from 'react'
import type { LegendEntry } from '../draw/legend.ts'
import { usePalette } from './painted.tsx'

export function Legend({ entries, drawn }: { entries: LegendEntry[]; drawn: string }): ReactNode {
  const { colourOf, muted } = usePalette()
  return (
    <ul className="graphs-legend grow muted" aria-label="Colour shows a block’s category, and size its rank">
      {entries.map(({ text, radius, name, opacity, line }) => (
        <li key={`${name} ${radius} ${text}`}>
          <span
            style={{
              width: 2 * radius,
              height: line ? 3 : 2 * radius,
              borderRadius: line ? 0 : undefined,
              background: name ? colourOf(name) : muted,
              opacity,
            }}
          />
          <bdi className="truncate" title={text}>
            {text}
          </bdi>
        </li>
      ))}
      {drawn && (
        <li title="The rest is in the edges that the filter leaves out, and in those from a block to itself">
          <span style={{ width: 14, height: 1, background: muted }} />
          {drawn}
        </li>
      )}
    </ul>
  )
}
