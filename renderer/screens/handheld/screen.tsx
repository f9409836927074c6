import './handheld.css'
import { ArrowLeft, Camera, RotateCw, RotateCwSquare, Smartphone } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import type { Device } from '../../../engine/handheld/devices.ts'
import { api } from '../../api/api.ts'
import { useCommands } from '../../shell/commands.ts'
import { IconButton } from '../../ui/button.tsx'
import { Segmented } from '../../ui/fields.tsx'
import { Pane, Panes, Spacer, Toolbar } from '../../ui/layout.tsx'
import { Empty, Loaded } from '../../ui/states.tsx'
import { Tabs } from '../../ui/tabs.tsx'
import { useAsync } from '../../ui/use-async.ts'
import { BlocksPanel } from './blocks-panel.tsx'
import { ChoicesPanel } from './choices-panel.tsx'
import { DeviceRow } from './device-row.tsx'
import { PagePicker } from './page-picker.tsx'
import { saveScreenshots } from './screenshots.ts'
import { SizesFigure } from './sizes-figure.tsx'
import { go, goBack, useChoices, usePreview, useSource } from './state.ts'

const VIEWS = [
  { value: 'preview', label: 'Preview' },
  { value: 'sizes', label: 'Page sizes' },
] as const

const TABS = [
  { value: 'devices', label: 'Devices' },
  { value: 'blocks', label: 'Blocks' },
] as const

/** Most people read on one of today's devices, and only the first row is sure to be in view. */
function phonesFirst(devices: Device[]): Device[] {
  return devices.toSorted((a, b) => Number(b.layoutViewport) - Number(a.layoutViewport))
}

function PreviewTools(): ReactNode {
  const rotated = useChoices((choices) => choices.rotated)
  const canGoBack = usePreview(({ earlier }) => earlier.length > 0)
  const rotate = (): void => void useChoices.setState({ rotated: !rotated })
  const refresh = (): Promise<void> => api.handheld.refresh()
  const group = 'Handheld'
  useCommands([
    { id: 'handheld.back', title: 'Back', group, keys: 'alt+ArrowLeft', enabled: canGoBack, run: goBack },
    { id: 'handheld.refresh', title: 'Ask the sites again', group, keys: 'u', run: refresh },
    { id: 'handheld.rotate', title: 'Rotate the devices', group, keys: 'r', run: rotate },
    { id: 'handheld.screenshots', title: 'Save screenshots', group, keys: 's', run: saveScreenshots },
  ])
  return (
    <>
      <IconButton icon={ArrowLeft} label="Back" keys="alt+ArrowLeft" disabled={!canGoBack} onClick={goBack} />
      <IconButton icon={RotateCw} label="Ask the sites again" keys="u" onClick={refresh} />
      <PagePicker />
      <IconButton icon={RotateCwSquare} label="Rotate the devices" keys="r" aria-pressed={rotated} onClick={rotate} />
      <IconButton icon={Camera} label="Save screenshots" keys="s" onClick={saveScreenshots} />
    </>
  )
}

function Preview({ devices, onDevicesChanged }: { devices: Device[]; onDevicesChanged(): void }): ReactNode {
  const deviceIds = useChoices((choices) => choices.deviceIds)
  const source = useSource()
  const [tab, setTab] = useState<(typeof TABS)[number]['value']>('devices')
  const chosen = devices.filter(({ id }) => deviceIds.includes(id))
  return (
    <Panes id="handheld">
      <Pane id="frames" minSize={420}>
        <div className="column handheld-desk">
          {chosen.length === 0 ? (
            <Empty icon={Smartphone} title="No device is chosen">
              Tick a device to see the page on it.
            </Empty>
          ) : (
            // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it while no frame has a page.
            <div className="grow scroll stack padded" tabIndex={0}>
              {chosen.map((device) => (
                <DeviceRow key={device.id} device={device} />
              ))}
            </div>
          )}
        </div>
      </Pane>
      <Pane id="side" defaultSize={260} minSize={220}>
        <Tabs label="Preview settings" tabs={TABS} value={tab} onChange={(value) => setTab(value)}>
          {tab === 'devices' && <ChoicesPanel {...{ devices, onDevicesChanged }} />}
          {tab === 'blocks' && source && <BlocksPanel key={JSON.stringify(source)} source={source} />}
          {tab === 'blocks' && !source && <p className="padded muted">Choose a page to list its blocks.</p>}
        </Tabs>
      </Pane>
    </Panes>
  )
}

export default function HandheldScreen(): ReactNode {
  const devices = useAsync(() => api.handheld.devices().then(phonesFirst), [])
  const [view, setView] = useState<(typeof VIEWS)[number]['value']>('preview')
  function preview(pageId: string): void {
    go({ pageId, url: undefined })
    setView('preview')
  }
  return (
    <div className="column">
      <Toolbar>
        <Segmented label="View" options={VIEWS} value={view} onChange={(value) => setView(value)} />
        {view === 'preview' ? <PreviewTools /> : <Spacer />}
      </Toolbar>
      {view === 'sizes' ? (
        <SizesFigure onPick={preview} />
      ) : (
        <Loaded state={devices}>{(value) => <Preview devices={value} onDevicesChanged={devices.reload} />}</Loaded>
      )}
    </div>
  )
}
