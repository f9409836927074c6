import { FlaskConical } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Evaluation } from '../../../engine/evaluation/cross-validate.ts'
import { ExportButton } from '../../files/export-button.tsx'
import { Section } from '../../ui/layout.tsx'
import { Empty } from '../../ui/states.tsx'

export function Folds({ folds }: Pick<Evaluation, 'folds'>): ReactNode {
  if (!folds.length) return <Empty icon={FlaskConical} title="This evaluation trained nothing, so it has no folds" />
  const table = {
    caption: 'The pages that each fold was tested on.',
    columns: ['Fold', 'Page', 'Site', 'Page id'],
    rows: folds.flatMap((pages, index) => pages.map(({ page, name, site }) => [index + 1, name, site, page])),
  }
  return (
    <div className="model-report">
      <Section title="The sites that each fold was tested on" actions={<ExportButton name="folds" table={table} />}>
        <p className="muted">Its model was trained on all the others. The export lists every page with its fold.</p>
        <table className="table model-folds" aria-label="Folds">
          <thead>
            <tr>
              <th scope="col">Fold</th>
              <th scope="col" className="number">
                Pages
              </th>
              <th scope="col">Sites</th>
            </tr>
          </thead>
          <tbody>
            {folds.map((pages, index) => {
              // A page without an address is a site of its own, under its id.
              const sites = new Set(pages.map(({ page, name, site }) => (site === page ? name : site)))
              return (
                <tr key={index}>
                  <th scope="row">{index + 1}</th>
                  <td className="number">{pages.length}</td>
                  <td>{[...sites].sort().join(', ')}</td>
                </tr>
              )
            })}
          </tbody>
        </table>
      </Section>
    </div>
  )
}
