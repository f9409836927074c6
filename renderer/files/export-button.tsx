import { Download } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { type ReportTable, TABLE_FORMATS } from '../../engine/formats/report-table.ts'
import { type Figure, figureAsPng, figureAsSvg } from '../screens/graphs/draw/figure.ts'
import { Button, IconButton } from '../ui/button.tsx'
import { Dialog } from '../ui/dialog.tsx'
import { toastError } from '../ui/toasts.tsx'
import { saveFile } from './pick.tsx'

interface ExportButtonProps {
  /** What is exported, in a few plain words. It also names the file. */
  name: string
  table: ReportTable
  chart?: Figure
}

/** Saves a table of results, or its chart, in the format that the user picks. */
export function ExportButton({ name, table, chart }: ExportButtonProps): ReactNode {
  const [open, setOpen] = useState(false)
  const close = (): void => setOpen(false)

  function choice(title: string, extension: string, write: () => string | Promise<Blob>): ReactNode {
    const save = async (): Promise<void> => {
      close()
      await saveFile(`${name.toLowerCase().replaceAll(' ', '-')}.${extension}`, await write())
    }
    return (
      <Button key={extension} onClick={() => save().catch(toastError)}>
        {title}
      </Button>
    )
  }

  return (
    <>
      <IconButton icon={Download} label={`Export ${name}…`} onClick={() => setOpen(true)} />
      {open && (
        <Dialog title={`Export ${name}`} onClose={close}>
          <p className="muted">{table.caption}</p>
          <div className="row">
            <span className="grow">The table</span>
            {Object.entries(TABLE_FORMATS).map(([extension, { title, write }]) =>
              choice(title, extension, () => write(table)),
            )}
          </div>
          {chart && (
            <div className="row">
              <span className="grow">The chart</span>
              {choice('SVG', 'svg', () => figureAsSvg(chart))}
              {choice('PNG', 'png', () => figureAsPng(chart))}
            </div>
          )}
        </Dialog>
      )}
    </>
  )
}
