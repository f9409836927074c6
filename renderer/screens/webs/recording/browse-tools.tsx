import { Crosshair } from 'lucide-react'
import { type ReactNode, useEffect, useState } from 'react'
import { pageAddress } from '../../../../engine/webs/address.ts'
import { api } from '../../../api/api.ts'
import { useCommands } from '../../../shell/commands.ts'
import { Button } from '../../../ui/button.tsx'
import { Switch } from '../../../ui/fields.tsx'
import { FollowDialog } from './follow-dialog.tsx'
import { useRecording } from './state.ts'

const NOTES = {
  recorded: 'Recording. Links that you follow go into your personal web, under',
  withheld: 'This page is not recorded, because its address may hold something that you typed.',
  apart: 'This page is not recorded, because no link of your personal web led here.',
}

/** The recording switch and "follow this", for the Browse screen's toolbar. */
export function BrowseTools({ hasPage }: { hasPage: boolean }): ReactNode {
  const on = useRecording((state) => state.on)
  const [following, setFollowing] = useState(false)
  useEffect(() => () => void api.webs.lookAway().catch(() => {}), [])
  useCommands([
    { id: 'webs.follow', title: 'Follow a region of this page…', enabled: hasPage, run: () => setFollowing(true) },
  ])
  return (
    <>
      <Switch label="Record" checked={on} onChange={(checked) => api.webs.record(checked)} />
      <Button
        icon={Crosshair}
        disabled={!hasPage}
        title="Point at a region to keep in your personal web"
        onClick={() => setFollowing(true)}
      >
        Follow this…
      </Button>
      {following && <FollowDialog onClose={() => setFollowing(false)} />}
    </>
  )
}

/** Says under the toolbar what becomes of the present page. */
export function RecordingBar({ url }: { url: string }): ReactNode {
  const { on, entry, ...last } = useRecording()
  if (!on) return null
  const page = last.url && pageAddress(last.url) === pageAddress(url) ? last.page : undefined
  return (
    <div className="row recording-bar" data-page={page}>
      <span className="recording-dot" />
      <span className="grow truncate" role="status">
        {page ? NOTES[page] : 'Recording. What you type is never kept.'}
        {page === 'recorded' && ` “${entry}”.`}
      </span>
      {page && page !== 'recorded' && (
        <Button onClick={() => api.webs.keepAddress()}>Keep this address as an entry point</Button>
      )}
    </div>
  )
}
