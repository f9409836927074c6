import { oneAtATime } from '../../one-at-a-time.ts'
import './serve.css'
import { type ReactNode, useState } from 'react'
import { encode } from 'uqr'
import { create } from 'zustand'
import { messageOf } from '../../../../engine/errors.ts'
import type { ProxyState } from '../../../../main/preview/window-proxy.ts'
import { api } from '../../../api/api.ts'
import { ask } from '../../../ui/ask.tsx'
import { Button } from '../../../ui/button.tsx'
import { Dialog } from '../../../ui/dialog.tsx'
import { Checkbox, Switch, TextField } from '../../../ui/fields.tsx'
import { Notice } from '../../../ui/states.tsx'
import { Tabs } from '../../../ui/tabs.tsx'
import { toastError } from '../../../ui/toasts.tsx'
import { Leaving } from '../leaving.tsx'
import { useProxy } from './state.ts'

const TABS = [
  { value: 'here', label: 'From this computer' },
  { value: 'server', label: 'From a server' },
] as const

/** What is typed and not yet in force. It outlives the tab and the dialog. */
const useTyped = create<{ hosts?: string; target?: string }>(() => ({}))

async function saveHosts(): Promise<void> {
  const { hosts } = useTyped.getState()
  if (hosts === undefined) return
  await api.handheld.allow(hosts)
  useProxy.setState({ state: await api.handheld.proxy() })
  useTyped.setState((typed) => (typed.hosts === hosts ? { hosts: undefined } : typed))
}

function Address({ address, children }: { address: string; children: ReactNode }): ReactNode {
  const { data, size } = encode(address, { border: 4, ecc: 'M' })
  const squares = data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : '')))
  return (
    <div className="serve-address">
      <svg viewBox={`0 0 ${size} ${size}`} role="img" aria-label="QR code of the address">
        <path d={squares.join('')} />
      </svg>
      <div className="stack grow">
        <TextField
          label="Address to read at"
          readOnly
          value={address}
          onChange={() => {}}
          onFocus={({ target }) => target.select()}
        />
        {children}
      </div>
    </div>
  )
}

type Attempt = (work: Promise<unknown>) => void

function ServeHere({
  state: { audience, address, allowed },
  attempt,
}: {
  state: ProxyState
  attempt: Attempt
}): ReactNode {
  const { hosts = allowed.join(', ') } = useTyped()
  return (
    <>
      <Switch
        label="Serve my personal web"
        checked={audience !== 'nobody'}
        onChange={(on) => attempt(api.handheld.serve(on ? 'this-machine' : 'nobody'))}
      />
      <Checkbox
        label="Let other devices on this network connect"
        checked={audience === 'network'}
        disabled={audience === 'nobody'}
        onChange={(on) => attempt(api.handheld.serve(on ? 'network' : 'this-machine'))}
      />
      {address && (
        <Address address={address}>
          <p className="muted small">
            {audience === 'network'
              ? 'Anyone on this network who has the address can read your web. It travels unencrypted.'
              : 'Only this computer can connect. To reach it from a phone, tick the box above.'}
          </p>
          <div>
            <Button onClick={() => attempt(api.handheld.renewSecret())}>Change the secret</Button>
          </div>
        </Address>
      )}
      <TextField
        label="Private hosts that your web may reach"
        placeholder="wiki.example.org, 192.168.1.20:8080"
        hint="Needed only where a public name leads to a private address, or a link to another private host."
        value={hosts}
        onChange={(hosts) => useTyped.setState({ hosts })}
        onBlur={() => attempt(saveHosts())}
        onKeyDown={({ key }) => key === 'Enter' && attempt(saveHosts())}
      />
    </>
  )
}

function Publish({ state, attempt }: { state: ProxyState; attempt: Attempt }): ReactNode {
  const { target = state.publishesTo ?? '' } = useTyped()
  const [busy, setBusy] = useState(false)
  const [address, setAddress] = useState<string>()
  function publish(): void {
    setBusy(true)
    setAddress(undefined)
    attempt(
      api.handheld
        .publish(target)
        .then(setAddress)
        .finally(() => setBusy(false)),
    )
  }
  return (
    <>
      <p className="muted">A server keeps serving while this computer is off. It gets no cookies.</p>
      <Leaving />
      <TextField
        label="Publishing address"
        placeholder="https://server.example/publish/…"
        hint="The server's owner makes it with: pagewalk serve add NAME"
        value={target}
        onChange={(target) => useTyped.setState({ target })}
        onKeyDown={({ key }) => key === 'Enter' && publish()}
      />
      <div>
        <Button variant="primary" disabled={busy || !target.trim()} onClick={publish}>
          {busy ? 'Publishing…' : 'Publish'}
        </Button>
      </div>
      {address && (
        <Address address={address}>
          <p className="muted small">Published. Publish again whenever your web has changed.</p>
        </Address>
      )}
    </>
  )
}

function ServeDialog({ onClose }: { onClose(): void }): ReactNode {
  const { state } = useProxy()
  const [tab, setTab] = useState<(typeof TABS)[number]['value']>('here')
  const [error, setError] = useState<unknown>()
  const attempt: Attempt = (work) => work.then(() => setError(undefined), setError)
  return (
    <Dialog title="Read your personal web on a device" width={560} onClose={onClose}>
      <Tabs label="Where it is served from" tabs={TABS} value={tab} onChange={(value) => setTab(value)}>
        <div className="stack serve-tab">
          {state && (tab === 'here' ? <ServeHere {...{ state, attempt }} /> : <Publish {...{ state, attempt }} />)}
          {error !== undefined && <Notice tone="danger">{messageOf(error)}</Notice>}
        </div>
      </Tabs>
    </Dialog>
  )
}

export const openServeDialog = oneAtATime(async (): Promise<void> => {
  useProxy.setState({ state: await api.handheld.proxy() })
  await ask<void>((answer) => <ServeDialog onClose={answer} />)
  await saveHosts().catch((error) => toastError(`The private hosts were not saved. ${messageOf(error)}`))
})
