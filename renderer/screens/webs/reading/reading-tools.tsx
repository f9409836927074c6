import { BookDown, QrCode } from 'lucide-react'
import type { ReactNode } from 'react'
import { useTask } from '../../../shell/tasks.tsx'
import { Button } from '../../../ui/button.tsx'
import { exportForReading } from './export-dialog.tsx'
import { openServeDialog } from './serve-dialog.tsx'

/** The ways to read the personal web away from the window. */
export function ReadingTools({ empty }: { empty: boolean }): ReactNode {
  const isExporting = useTask('reading') !== undefined
  return (
    <>
      <Button
        icon={BookDown}
        disabled={empty || isExporting}
        title="An EPUB, an offline site or feeds"
        onClick={exportForReading}
      >
        Export for reading…
      </Button>
      <Button icon={QrCode} title="Read it on a phone or another device" onClick={openServeDialog}>
        Serve…
      </Button>
    </>
  )
}
