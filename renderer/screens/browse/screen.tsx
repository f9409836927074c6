import { ArrowLeft, ArrowRight, Camera, FolderOpen, Globe, KeyRound, RotateCw, X } from 'lucide-react'
import { type ReactNode, useEffect, useState } from 'react'
import type { LiveState } from '../../../main/browser/live-state.ts'
import { api, useEvent } from '../../api/api.ts'
import { useDrop } from '../../files/drop.tsx'
import { pickFiles } from '../../files/pick.tsx'
import { useCommands } from '../../shell/commands.ts'
import { show } from '../../shell/state.ts'
import { StatusItem } from '../../shell/status.tsx'
import { useTask } from '../../shell/tasks.tsx'
import { Button, IconButton } from '../../ui/button.tsx'
import { describeKeys } from '../../ui/keys.tsx'
import { Divider, Toolbar } from '../../ui/layout.tsx'
import { Empty, Failure, Loading, ProgressBar } from '../../ui/states.tsx'
import { toast, toastError } from '../../ui/toasts.tsx'
import { oneAtATime } from '../one-at-a-time.ts'
import { BrowseTools, RecordingBar } from '../webs/recording/browse-tools.tsx'
import { AddressBar } from './address-bar.tsx'
import { LivePage } from './live-page.tsx'
import { openLoginsDialog } from './logins-dialog.tsx'
import { PageDialog } from './page-dialog.tsx'
import './browse.css'

const capture = oneAtATime(async (): Promise<void> => {
  const { pageId, title, duplicate, notes } = await api.browse.capture()
  show({ pageId })
  toast(duplicate ? `“${title}” is in the workspace already.` : [`Captured “${title}”.`, ...notes].join(' '), {
    label: 'Label it',
    run: () => show({ screen: 'label', pageId }),
  })
})

/** Saved pages have nothing to browse, so they go straight into the workspace. */
async function openFiles(sources: string[]): Promise<void> {
  if (sources.length === 0) return
  const { pages, problems } = await api.transfer.import({ sources })
  for (const { kind, source, message } of problems) {
    const text = `${source.split(/[\\/]/).at(-1)}: ${message}`
    if (kind === 'failed') toastError(text)
    else if (kind === 'note') toast(text)
  }
  if (pages.length > 0) show({ screen: 'label', pageId: pages[0] })
}

async function openSaved(): Promise<void> {
  const extensions = ['html', 'htm', 'xhtml', 'mhtml', 'mht', 'webarchive', 'gz']
  await openFiles(await pickFiles({ title: 'Open a saved page', multiple: true, extensions }))
}

export default function BrowseScreen(): ReactNode {
  const [state, setState] = useState<LiveState>()
  useDrop('Drop to open', openFiles)
  useEvent('liveChanged', setState)
  useEffect(() => void api.browse.state().then(setState), [])
  return state ? <Browser {...state} /> : <Loading />
}

function Browser({ url, title, loading, canGoBack, canGoForward, error, dialog }: LiveState): ReactNode {
  const capturing = useTask('capture') !== undefined
  const canCapture = Boolean(url) && !error && !capturing
  const back = (): Promise<void> => api.browse.step(-1)
  const forward = (): Promise<void> => api.browse.step(1)
  const reload = (): Promise<void> => api.browse.reload()
  useCommands(
    [
      { id: 'browse.capture', title: 'Capture the page', keys: 'mod+Enter', enabled: canCapture, run: capture },
      { id: 'browse.open', title: 'Open a saved page…', keys: 'mod+o', run: openSaved },
      { id: 'browse.logins', title: 'Stay logged in…', run: openLoginsDialog },
      { id: 'browse.back', title: 'Back', keys: 'mod+[', enabled: canGoBack, run: back },
      { id: 'browse.forward', title: 'Forward', keys: 'mod+]', enabled: canGoForward, run: forward },
      { id: 'browse.reload', title: 'Reload the page', keys: ['mod+r', 'F5'], enabled: Boolean(url), run: reload },
    ].map((command) => ({ ...command, whileTyping: true })),
  )

  return (
    <>
      <Toolbar>
        <IconButton icon={ArrowLeft} label="Back" keys="mod+[" disabled={!canGoBack} onClick={back} />
        <IconButton icon={ArrowRight} label="Forward" keys="mod+]" disabled={!canGoForward} onClick={forward} />
        {loading ? (
          <IconButton icon={X} label="Stop loading" onClick={() => api.browse.stop()} />
        ) : (
          <IconButton icon={RotateCw} label="Reload" keys="mod+r" disabled={!url} onClick={reload} />
        )}
        <AddressBar url={url} />
        <IconButton icon={KeyRound} label="Stay logged in" onClick={openLoginsDialog} />
        <IconButton icon={FolderOpen} label="Open a saved page" keys="mod+o" onClick={openSaved} />
        <Divider />
        <BrowseTools hasPage={Boolean(url) && !error} />
        <Divider />
        <Button
          variant="primary"
          icon={Camera}
          title={`Add a frozen copy to the workspace (${describeKeys('mod+Enter')})`}
          disabled={!canCapture}
          onClick={capture}
        >
          Capture
        </Button>
      </Toolbar>
      <RecordingBar url={url} />
      {(loading || capturing) && (
        <div className="browse-progress">
          <ProgressBar label={capturing ? 'Capturing' : 'Loading'} />
        </div>
      )}
      {error && <Failure title="This page could not be shown" error={error} retry={reload} />}
      {!error && url && <LivePage />}
      {!error && !url && (
        <Empty
          icon={Globe}
          title="Browse to a page, and capture it"
          actions={
            <Button icon={FolderOpen} onClick={openSaved}>
              Open a saved page…
            </Button>
          }
        >
          Type an address above, or drop saved HTML or MHTML here. A capture keeps the page as you see it, without
          scripts, cookies or anything that you typed.
        </Empty>
      )}
      {dialog && <PageDialog {...dialog} />}
      <StatusItem>
        <span className="truncate">{error ? '' : title}</span>
      </StatusItem>
    </>
  )
}
