import { Archive, Download, Globe, Network, Plus, RefreshCw, Upload } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { type PersonalWeb, templateById } from '../../../engine/webs/web.ts'
import { api } from '../../api/api.ts'
import { useDrop } from '../../files/drop.tsx'
import { useCommands } from '../../shell/commands.ts'
import { show } from '../../shell/state.ts'
import { useTask } from '../../shell/tasks.tsx'
import { Button } from '../../ui/button.tsx'
import { Dialog } from '../../ui/dialog.tsx'
import { Segmented } from '../../ui/fields.tsx'
import { Spacer, Toolbar } from '../../ui/layout.tsx'
import { Empty, Loaded } from '../../ui/states.tsx'
import { backUpWeb, checkSites, exportWeb, importPaths, importWeb } from './actions.ts'
import { AddDialog } from './adding/add-dialog.tsx'
import { Editor } from './editor/editor.tsx'
import { Leaving } from './leaving.tsx'
import { ReadingTools } from './reading/reading-tools.tsx'
import { useWeb, useWebs } from './state.ts'
import { TodayView } from './today.tsx'
import { Trees } from './tree/trees.tsx'
import { Visits } from './visits.tsx'
import './webs.css'

const VIEWS = [
  { value: 'today', label: 'Today' },
  { value: 'tree', label: 'Entry points' },
  { value: 'visits', label: 'Visits' },
] as const

const TRANSFERS = {
  Export: { title: 'Export a personal web', run: exportWeb, about: <Leaving /> },
  Backup: {
    title: 'Private backup',
    run: backUpWeb,
    about: (
      <p>
        Every template, whole and readable: all that your pages showed, such as your name where you were signed in, and
        the last articles that you read. Keep it to yourself, and use Export to share. Visits and history are not in it.
      </p>
    ),
  },
  Import: {
    title: 'Import a personal web',
    run: importWeb,
    about: (
      <p>
        Its entry points are added to yours, or updated if you have imported them before. Destinations that you added
        stay, and a damaged web is refused whole.
      </p>
    ),
  },
}

async function startRecording(): Promise<void> {
  await api.webs.record(true)
  show({ screen: 'browse' })
}

export default function WebsScreen(): ReactNode {
  const state = useWeb()
  const template = useWebs((webs) => webs.template)
  useDrop('Import a personal web', importPaths)
  return (
    <Loaded state={state}>
      {(web) => {
        const hpt = template === undefined ? undefined : templateById(web, template)
        return hpt ? <Editor key={hpt.id} web={web} saved={hpt} /> : <Overview web={web} />
      }}
    </Loaded>
  )
}

function Overview({ web }: { web: PersonalWeb }): ReactNode {
  const view = useWebs((webs) => webs.view)
  const [transfer, setTransfer] = useState<keyof typeof TRANSFERS>()
  const [adding, setAdding] = useState(false)
  const empty = !web.entryPoints.length
  const canCheck = useTask('check-sites') === undefined && !empty
  useCommands([
    { id: 'webs.add', title: 'Add sites to the personal web…', run: () => setAdding(true) },
    {
      id: 'webs.check',
      title: 'Check that the sites still have every destination',
      enabled: canCheck,
      run: checkSites,
    },
    { id: 'webs.export', title: 'Export the personal web…', enabled: !empty, run: () => setTransfer('Export') },
    {
      id: 'webs.backup',
      title: 'Save a private backup of the personal web…',
      enabled: !empty,
      run: () => setTransfer('Backup'),
    },
    { id: 'webs.import', title: 'Import a personal web…', run: () => setTransfer('Import') },
  ])
  const choose = (kind: 'zip' | 'folder') => () => {
    setTransfer(undefined)
    return transfer && TRANSFERS[transfer].run(kind)
  }

  return (
    <>
      <Toolbar title="Personal web">
        <Segmented label="View" value={view} options={VIEWS} onChange={(next) => useWebs.setState({ view: next })} />
        <Button icon={Plus} onClick={() => setAdding(true)}>
          Add sites…
        </Button>
        <Spacer />
        <ReadingTools empty={empty} />
      </Toolbar>
      {view === 'tree' && (
        <Toolbar>
          <Button
            icon={RefreshCw}
            disabled={!canCheck}
            title="Load each page and look for its destinations"
            onClick={checkSites}
          >
            Check the sites
          </Button>
          <Spacer />
          <Button variant="quiet" icon={Upload} onClick={() => setTransfer('Import')}>
            Import…
          </Button>
          <Button variant="quiet" icon={Download} disabled={empty} onClick={() => setTransfer('Export')}>
            Export…
          </Button>
          <Button variant="quiet" icon={Archive} disabled={empty} onClick={() => setTransfer('Backup')}>
            Private backup…
          </Button>
        </Toolbar>
      )}
      {view === 'today' && !empty && <TodayView />}
      {view === 'visits' && <Visits />}
      {view === 'tree' && !empty && <Trees web={web} />}
      {view !== 'visits' && empty && (
        <Empty
          icon={Network}
          title="Your personal web is empty"
          actions={
            <>
              <Button variant="primary" icon={Plus} onClick={() => setAdding(true)}>
                Add a site by its address…
              </Button>
              <Button icon={Globe} onClick={startRecording}>
                Browse with recording on
              </Button>
            </>
          }
        >
          A personal web is the parts of your sites that you really read. Pagewalk learns it from the links that you
          follow, or you can point at a region and follow it. It stays on this computer, and holds nothing that you
          type.
        </Empty>
      )}
      {adding && <AddDialog onClose={() => setAdding(false)} />}
      {transfer && (
        <Dialog
          title={TRANSFERS[transfer].title}
          width={520}
          onClose={() => setTransfer(undefined)}
          onSubmit={choose('zip')}
          actions={
            <>
              <Button onClick={choose('folder')}>Folder…</Button>
              <Button type="submit" variant="primary">
                Zip file…
              </Button>
            </>
          }
        >
          {TRANSFERS[transfer].about}
        </Dialog>
      )}
    </>
  )
}
