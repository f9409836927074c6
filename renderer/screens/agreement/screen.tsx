import { EyeOff, GitMerge, Users } from 'lucide-react'
import type { ReactNode } from 'react'
import { create } from 'zustand'
import { count } from '../../../engine/wording.ts'
import type { Comparison, ComparisonOptions } from '../../../main/workspace/comparison.ts'
import { api } from '../../api/api.ts'
import { runCommand, useCommands } from '../../shell/commands.ts'
import { useScheme } from '../../store/scheme.ts'
import { useWorkspace } from '../../store/workspace.ts'
import { Button } from '../../ui/button.tsx'
import { Checkbox, Segmented } from '../../ui/fields.tsx'
import { Spacer, Toolbar } from '../../ui/layout.tsx'
import { Empty, Loaded, Loading } from '../../ui/states.tsx'
import { useAsync } from '../../ui/use-async.ts'
import { Measures } from './measures.tsx'
import { Settling } from './settling.tsx'
import './agreement.css'

type Tab = 'measures' | 'disagreements'

const useView = create<{ tab: Tab; options: ComparisonOptions }>(() => ({ tab: 'measures', options: {} }))

const OPTIONS = {
  blindOnly: 'Shared blind pages only',
  givenOnly: 'Without accepted predictions',
  models: 'With models’ labels',
} as const

export default function AgreementScreen(): ReactNode {
  const preferences = useWorkspace((state) => state.info?.preferences)
  if (!preferences) return <Loading />
  if (!preferences.blind) return <Agreement labeller={preferences.labeller} />
  return (
    <Empty
      icon={EyeOff}
      title="Blind mode is on"
      actions={<Button onClick={() => runCommand('workspace.blind')}>Turn blind mode off</Button>}
    >
      This screen would show you other people’s labels.
    </Empty>
  )
}

function NothingToCompare({ withheld, narrowed }: { withheld: number; narrowed: boolean }): ReactNode {
  const merge = (
    <Button icon={GitMerge} variant="primary" onClick={() => runCommand('workspace.merge')}>
      Merge a colleague’s copy…
    </Button>
  )
  return (
    <Empty icon={Users} title="Nothing to compare yet" actions={merge}>
      No two people have labelled the same part of a page{narrowed && ', within the options above'}.{' '}
      {withheld
        ? `Left out until you have finished labelling blind: ${count(withheld, 'shared page')}.`
        : 'Split the pages in Pages, give a colleague a copy of the workspace, and merge it when they are done.'}
    </Empty>
  )
}

function Agreement({ labeller }: { labeller: string }): ReactNode {
  const { tab, options } = useView()
  const scheme = useScheme()
  const rows = useWorkspace((state) => state.rows)
  const state = useAsync(() => api.agreement.compare(options), [options, rows, labeller, JSON.stringify(scheme)])
  const open = state.value?.disputed.reduce((total, page) => total + page.open, 0)
  const showTab = (next: Tab): void => useView.setState({ tab: next })
  useCommands([
    {
      id: 'agreement.measures',
      title: 'Show the measures',
      group: 'Agreement',
      keys: 'm',
      run: () => showTab('measures'),
    },
    {
      id: 'agreement.queue',
      title: 'Settle disagreements',
      group: 'Agreement',
      keys: 'd',
      run: () => showTab('disagreements'),
    },
  ])

  function body(comparison: Comparison): ReactNode {
    if (!comparison.leaves && (tab === 'measures' || !comparison.disputed.length)) {
      return (
        <NothingToCompare withheld={comparison.withheld} narrowed={Boolean(options.blindOnly || options.givenOnly)} />
      )
    }
    return tab === 'measures' ? (
      <Measures comparison={comparison} />
    ) : (
      <Settling pages={comparison.disputed} options={options} />
    )
  }

  return (
    <div className="column">
      <Toolbar title="Agreement">
        <Segmented
          label="View"
          value={tab}
          onChange={showTab}
          options={[
            { value: 'measures', label: 'Measures' },
            { value: 'disagreements', label: `Disagreements${open ? ` (${open.toLocaleString('en')})` : ''}` },
          ]}
        />
        <Spacer />
        <Button icon={GitMerge} onClick={() => runCommand('workspace.merge')}>
          Merge…
        </Button>
      </Toolbar>
      <div className="toolbar agreement-options">
        {(Object.keys(OPTIONS) as (keyof typeof OPTIONS)[]).map((key) => (
          <Checkbox
            key={key}
            label={OPTIONS[key]}
            checked={Boolean(options[key])}
            onChange={(checked) => useView.setState({ options: { ...options, [key]: checked } })}
          />
        ))}
      </div>
      <Loaded state={state} label="Comparing labels…">
        {body}
      </Loaded>
    </div>
  )
}
