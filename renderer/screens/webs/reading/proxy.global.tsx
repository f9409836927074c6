import { RadioTower } from 'lucide-react'
import { type ReactNode, useEffect } from 'react'
import { api } from '../../../api/api.ts'
import { useCommands } from '../../../shell/commands.ts'
import { Button } from '../../../ui/button.tsx'
import { exportForReading } from './export-dialog.tsx'
import { openServeDialog } from './serve-dialog.tsx'
import { useProxy } from './state.ts'

/** Shows on every screen that the proxy is listening. */
export default function ProxyStatus(): ReactNode {
  const audience = useProxy(({ state }) => state?.audience)
  useCommands([
    { id: 'handheld.serve', title: 'Serve or publish my personal web…', group: 'File', run: openServeDialog },
    { id: 'handheld.export', title: 'Export my personal web for reading…', group: 'File', run: exportForReading },
  ])
  // A window that loads afresh asks only if there may be a proxy, which keeps every other launch short.
  useEffect(() => {
    api.serving
      .isOn()
      .then(async (isOn) => isOn && useProxy.setState({ state: await api.handheld.proxy() }))
      .catch(console.error)
  }, [])
  if (!audience || audience === 'nobody') return null
  return (
    <Button variant="quiet" icon={RadioTower} onClick={openServeDialog}>
      {audience === 'network' ? 'Serving to the network' : 'Serving on this computer'}
    </Button>
  )
}
