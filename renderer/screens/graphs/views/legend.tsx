import type { ReactNode } from 'react'
import type { LegendEntry } from '../draw/legend.ts'
import { usePalette } from './painted.tsx'

export function Legend({ entries }: { entries: LegendEntry[] }): ReactNode {
  const { colourOf, muted } = usePalette()
  return (
    <ul className="graphs-legend muted" aria-label="Colour shows a block’s category, and size its rank">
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
          {text}
        </li>
      ))}
    </ul>
  )
}
