import { type ReactNode, type RefObject, useEffect, useState } from 'react'
import type { Choice } from '../../../engine/webs/choices.ts'
import { count } from '../../../engine/wording.ts'
import type { Today } from '../../../main/api/services/webs.ts'
import { api } from '../../api/api.ts'
import type { FrozenPageHandle, Highlight } from '../../frozen-page/frozen-page.tsx'
import './choosing.css'

/** These lie on pages, so they are the same in both themes. */
export const COLOURS = { destination: '#17703f', chosen: '#3b53c4', offered: '#7a8190' }

export interface Choosing {
  chosen: Choice | undefined
  choose(choice: Choice | undefined): void
  /** Chooses the region at a block of the page. */
  pick(block: number | undefined): Promise<void>
  highlights: Highlight[]
}

const same = (a: Choice, b: Choice | undefined): boolean => a.nodes[0] === b?.nodes[0]

/** Choosing a region of a page, from those that are proposed or by a click. */
export function useChoosing(today: Today | undefined, page: RefObject<FrozenPageHandle | null>): Choosing {
  const [held, setHeld] = useState<{ today?: Today; choice?: Choice }>({})
  const chosen = held.today === today ? held.choice : undefined
  const choose = (choice: Choice | undefined): void => setHeld({ today, choice })
  useEffect(() => {
    if (chosen) page.current?.reveal(chosen.nodes)
  }, [chosen, page])
  const offered = (today?.proposed ?? []).filter((choice) => !same(choice, chosen))
  return {
    chosen,
    choose,
    async pick(block) {
      if (today && block !== undefined)
        choose(await api.webs.choiceAt(today.document, today.segmented.blocks[block].leaves[0]))
    },
    highlights: [
      ...offered.map(({ nodes }) => ({ nodes, colour: COLOURS.offered, dashed: true })),
      ...(chosen ? [{ nodes: chosen.nodes, colour: COLOURS.chosen, fill: 0.1, caption: chosen.name }] : []),
    ],
  }
}

export function SampleLines({ lines }: { lines: string[] }): ReactNode {
  return (
    <ul className="webs-lines">
      {[...new Set(lines)].slice(0, 8).map((line) => (
        <li key={line} className="truncate" dir="auto">
          {line}
        </li>
      ))}
      {lines.length > 8 && <li className="muted">and {lines.length - 8} more</li>}
    </ul>
  )
}

/** The proposed regions and the chosen one, which shows what it holds. */
export function ChoiceList({ today, choosing: { chosen, choose } }: { today: Today; choosing: Choosing }): ReactNode {
  const choices =
    chosen && !today.proposed.some((choice) => same(choice, chosen)) ? [chosen, ...today.proposed] : today.proposed
  if (!choices.length)
    return <p className="muted">No list of stories stands out. Click a link or a box of text on the page.</p>
  return (
    <div className="card webs-choices">
      {choices.map((choice) => (
        <div key={choice.nodes[0]}>
          <button type="button" className="list-row" aria-pressed={same(choice, chosen)} onClick={() => choose(choice)}>
            <span className="grow truncate">{choice.name === 'Links' ? choice.lines[0] : choice.name}</span>
            <span className="small muted">{choice.marks.asText ? 'text' : count(choice.lines.length, 'link')}</span>
          </button>
          {chosen && same(choice, chosen) && <SampleLines lines={chosen.lines} />}
        </div>
      ))}
    </div>
  )
}
