import type { ReactNode } from 'react'
import type { Device } from '../../../engine/handheld/devices.ts'
import { FIRST_PART } from '../../../engine/handheld/reduced-page.ts'
import type { Lead, PaneRequest, PaneView } from '../../../main/preview/pane.ts'
import type { Costs } from '../../../main/preview/views.ts'
import { percent } from '../../ui/format.ts'
import { DeviceFrame } from './device-frame.tsx'
import { followLink, openWebPage, partKey, turnTo, useChoices, usePreview, useSource } from './state.ts'
import { loadTime, withUnit } from './units.ts'
import { usePane } from './use-pane.ts'

const MEASURES: { key: keyof Costs; name: string; hint: string; text(value: number): string }[] = [
  { key: 'bytes', name: 'Bytes', hint: 'All parts, with their pictures', text: (value) => withUnit(value, 'B') },
  { key: 'pixels', name: 'Pixels', hint: 'The area of the page as laid out', text: (value) => withUnit(value, 'px') },
  {
    key: 'screens',
    name: 'Screens',
    hint: 'Screenfuls to scroll through, at a size that can be read',
    text: (value) => value.toFixed(1),
  },
  { key: 'taps', name: 'Taps to story', hint: 'Each tap follows a link, zooms in or turns a screen', text: String },
  {
    key: 'seconds',
    name: 'Load time',
    hint: "Until the first part is there, at the device's bandwidth",
    text: loadTime,
  },
]

function comparison(key: keyof Costs, costs: Costs, original: Costs | undefined): string | undefined {
  if (key === 'taps') return costs.tapsOnSite ? `(${costs.tapsOnSite} on the site)` : undefined
  const share = (costs[key] ?? 0) / (original?.[key] ?? 0)
  return Number.isFinite(share) ? `(${share < 0.005 ? '<1%' : percent(share)})` : undefined
}

function describeDevice({ width, height, pixelRatio, greys, kilobitsPerSecond }: Device): string {
  const screen = `${width}×${height}${pixelRatio > 1 ? ` at ${pixelRatio}×` : ''}`
  return [screen, ...(greys ? [`${greys} greys`] : []), withUnit(kilobitsPerSecond * 1000, 'bit/s')].join('\n')
}

/** The original, the reduced page and the personal web on one device, with what each costs. */
export function DeviceRow({ device }: { device: Device }): ReactNode {
  const { rotated, shown } = useChoices()
  const { webPath, parts, rounds } = usePreview()
  const source = useSource()
  const key = partKey(device.id, source)
  const part = parts[key] ?? FIRST_PART

  const request = (view: PaneView | undefined): PaneRequest | undefined => view && { device, rotated, view }
  const follow = (own: (path: string) => void) => (lead: Lead) =>
    'url' in lead ? followLink(lead.url) : own(lead.path)
  const turn = follow((path) => turnTo(key, path))
  const columns = [
    { name: 'Original', pane: usePane(request(source && { kind: 'original', source }), rounds.original, turn) },
    {
      name: 'Reduced page',
      pane: usePane(request(source && { kind: 'reduced', source, shown, part }), rounds.reduced, turn),
    },
    {
      name: 'Personal web',
      pane: usePane(request({ kind: 'web', path: webPath }), rounds.web, follow(openWebPage)),
    },
  ]
  const held = rotated ? { ...device, width: device.height, height: device.width } : device

  return (
    <table className="handheld-row card">
      <caption className="visually-hidden">{device.name}</caption>
      <thead>
        <tr>
          <td />
          {columns.map(({ name }) => (
            <th key={name} scope="col">
              {name}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        <tr className="handheld-frames">
          <th scope="row">
            <strong>{device.name}</strong>
            <p className="small">{describeDevice(held)}</p>
          </th>
          {columns.map(({ name, pane }) => (
            <td key={name}>
              <DeviceFrame device={held} name={name} pane={pane} placeholder="Choose a page, or type an address." />
            </td>
          ))}
        </tr>
        {MEASURES.map(({ key, name, hint, text }) => (
          <tr key={key} className="handheld-cost">
            <th scope="row" title={hint}>
              {name}
            </th>
            {columns.map(({ name, pane: { shot } }, at) => (
              <td key={name} className="number">
                {shot?.costs[key] === undefined ? '–' : text(shot.costs[key])}{' '}
                <span className="muted small">
                  {shot && comparison(key, shot.costs, at === 1 ? columns[0].pane.shot?.costs : undefined)}
                </span>
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  )
}
