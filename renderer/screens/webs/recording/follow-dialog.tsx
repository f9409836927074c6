import { type ReactNode, useRef } from 'react'
import { shortAddress } from '../../../../engine/webs/headline-wording.ts'
import { splitAddress } from '../../../../engine/webs/hpt.ts'
import { api } from '../../../api/api.ts'
import { FrozenPage, type FrozenPageHandle } from '../../../frozen-page/frozen-page.tsx'
import { Button } from '../../../ui/button.tsx'
import { Dialog } from '../../../ui/dialog.tsx'
import { Loaded } from '../../../ui/states.tsx'
import { toast } from '../../../ui/toasts.tsx'
import { useAsync } from '../../../ui/use-async.ts'
import { ChoiceList, useChoosing } from '../choosing.tsx'
import { openTemplate } from '../state.ts'

export function FollowDialog({ onClose }: { onClose(): void }): ReactNode {
  const state = useAsync(() => api.webs.freezeLive(), [])
  const page = useRef<FrozenPageHandle>(null)
  const choosing = useChoosing(state.value, page)
  const { chosen } = choosing

  async function follow(): Promise<void> {
    if (!state.value || !chosen) return
    const address = await api.webs.follow(state.value.document, chosen.marks)
    onClose()
    toast(`You now follow “${chosen.name}”.`, { label: 'Show it', run: () => openTemplate(...splitAddress(address)) })
  }

  return (
    <Dialog
      title="Follow a region"
      width={1180}
      onClose={onClose}
      onSubmit={follow}
      actions={
        <>
          <span className="grow truncate muted">
            {state.value && `This keeps the address ${shortAddress(state.value.segmented.page.url)}`}
          </span>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="primary" disabled={!chosen}>
            Follow this
          </Button>
        </>
      }
    >
      <div className="webs-follow">
        <Loaded state={state} label="Reading the page…">
          {(today) => (
            <>
              <div className="stack scroll">
                <p className="muted">
                  Choose a list, or click any link or text on the page. What you follow is kept until you remove it.
                </p>
                <ChoiceList today={today} choosing={choosing} />
              </div>
              <div className="grow">
                <FrozenPage
                  ref={page}
                  document={today.document}
                  segmented={today.segmented}
                  highlights={choosing.highlights}
                  onPick={choosing.pick}
                />
              </div>
            </>
          )}
        </Loaded>
      </div>
    </Dialog>
  )
}
