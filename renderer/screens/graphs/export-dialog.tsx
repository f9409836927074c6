import { type ReactNode, useState } from 'react'
import type { GraphFormat } from '../../../engine/formats/graphs/formats.ts'
import { BASE, type GraphName } from '../../../engine/inspect/inspection.ts'
import { saveFile } from '../../files/pick.tsx'
import { ask } from '../../ui/ask.tsx'
import { Button } from '../../ui/button.tsx'
import { Dialog } from '../../ui/dialog.tsx'
import { Checkbox, Segmented, Select } from '../../ui/fields.tsx'
import { toastError } from '../../ui/toasts.tsx'
import { changeChart, rankChart } from './draw/charts.ts'
import { type Figure, figureAsPng, figureAsSvg } from './draw/figure.ts'
import { captioned, colourEntries } from './draw/legend.ts'
import { scalingNote } from './rounds.ts'
import { filterOf, useInspector } from './state.ts'
import { describeBlock, titleOf } from './words.ts'
import type { GraphSession } from './work/session.ts'

const CHART_SIZE = { width: 660, height: 300 }

const PICTURE_FORMATS = [
  { value: 'svg', label: 'SVG' },
  { value: 'png', label: 'PNG' },
] as const

const DATA_FORMATS = [
  { value: 'json', label: 'JSON' },
  { value: 'graphml', label: 'GraphML' },
  { value: 'gexf', label: 'GEXF' },
] as const

interface NamedFigure {
  /** For its file. */
  name: string
  label: string
  figure(): Figure | Promise<Figure>
}

/** In brackets, so that it is no category's name. */
const choiceOf = ({ name }: NamedFigure): string => `(figure ${name})`

function ExportDialog({
  session,
  figures,
  close,
}: {
  session: GraphSession
  figures: NamedFigure[]
  close(): void
}): ReactNode {
  const { worker, method, labels } = session
  const { categories } = session.analysis
  const filter = filterOf(useInspector.getState())
  const [what, setWhat] = useState(choiceOf(figures[0]))
  const [pictureFormat, setPictureFormat] = useState<'svg' | 'png'>('svg')
  const [dataFormat, setDataFormat] = useState<GraphFormat>('json')
  const [filtered, setFiltered] = useState(false)
  const [busy, setBusy] = useState(false)
  const named = figures.find((each) => choiceOf(each) === what)
  const figure = named?.figure

  async function save(): Promise<void> {
    const contents = figure
      ? await { svg: figureAsSvg, png: figureAsPng }[pictureFormat](await figure())
      : await worker.exportGraph(what, dataFormat, filtered ? filter : undefined, labels)
    const name = (named?.name ?? what).match(/[\p{L}\p{M}\p{N}]+/gu)?.join('-') ?? 'graph'
    await saveFile(`${method}-${name}.${figure ? pictureFormat : dataFormat}`, contents)
    close()
  }

  function onSubmit(): void {
    setBusy(true)
    save()
      .catch(toastError)
      .finally(() => setBusy(false))
  }

  const graphs = [...categories, BASE].map((value) => ({ value, label: `Data: ${titleOf(value)} graph` }))
  return (
    <Dialog
      title="Export"
      onClose={close}
      onSubmit={onSubmit}
      actions={
        <>
          <Button onClick={close}>Cancel</Button>
          <Button type="submit" variant="primary" disabled={busy}>
            {busy ? 'Exporting…' : 'Export'}
          </Button>
        </>
      }
    >
      <Select
        label="What to export"
        value={what}
        options={[...figures.map((each) => ({ value: choiceOf(each), label: each.label })), ...graphs]}
        onChange={setWhat}
      />
      {figure ? (
        <>
          <div>
            <Segmented
              label="Format"
              value={pictureFormat}
              options={PICTURE_FORMATS}
              onChange={(chosen) => setPictureFormat(chosen)}
            />
          </div>
          <p className="muted">On white whatever the theme. A page is drawn whole.</p>
        </>
      ) : (
        <>
          <div>
            <Segmented
              label="Format"
              value={dataFormat}
              options={DATA_FORMATS}
              onChange={(chosen) => setDataFormat(chosen)}
            />
          </div>
          <Checkbox
            label="Only the edges that pass the filter"
            checked={filtered}
            disabled={!filter}
            onChange={setFiltered}
          />
          <p className="muted">
            With each block’s position, rank, scores, category and your label, and the model, settings and seeds now in
            force.
          </p>
        </>
      )}
    </Dialog>
  )
}

/** Offers the view, the coloured page, the two charts and the data of any graph. */
export function askExport(
  session: GraphSession,
  graph: GraphName,
  block: number | undefined,
  { view, page }: Record<'view' | 'page', NamedFigure['figure']>,
): Promise<void> {
  const { analysis, segmented, method } = session
  const withBase = graph === BASE
  const figures: NamedFigure[] = [
    { name: `${graph}-${useInspector.getState().view}`, label: 'Figure: this view, as it is zoomed', figure: view },
    { name: 'page', label: 'Figure: the page, coloured by category', figure: page },
    {
      name: 'changes',
      label: 'Figure: change per round',
      figure: () =>
        captioned(
          { ...CHART_SIZE, paint: changeChart(analysis, withBase) },
          `Summed change of the ranks in each round${scalingNote(analysis) && ', scaled for labels'}, method ${method}`,
          colourEntries(withBase ? [...analysis.categories, BASE] : analysis.categories),
        ),
    },
  ]
  if (block !== undefined)
    figures.push({
      name: `block-${block}`,
      label: 'Figure: the selected block’s ranks',
      figure: () =>
        captioned(
          { ...CHART_SIZE, paint: rankChart(analysis, block) },
          `The ranks of “${describeBlock(segmented.blocks[block], 40)}”, method ${method}`,
          colourEntries(analysis.categories),
        ),
    })
  return ask<void>((close) => <ExportDialog session={session} figures={figures} close={() => close()} />)
}
