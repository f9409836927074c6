import { FileJson } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { messageOf } from '../../engine/errors.ts'
import { PAPER_SCHEME } from '../../engine/scheme/paper-scheme.ts'
import { namesOf, type Scheme } from '../../engine/scheme/scheme.ts'
import { schemeSchema } from '../../engine/scheme/scheme-file.ts'
import { api } from '../api/api.ts'
import { pickFiles, pickSavePath } from '../files/pick.tsx'
import { Button } from '../ui/button.tsx'
import { CategoryChip } from '../ui/category.tsx'
import { Dialog } from '../ui/dialog.tsx'
import { Segmented, TextArea } from '../ui/fields.tsx'
import { SparseSwitch } from './sparse-switch.tsx'
import { typedNames } from './typed-names.ts'

const STARTS = [
  { value: 'paper', label: 'The paper’s five' },
  { value: 'both', label: 'The five and my own' },
  { value: 'own', label: 'My own' },
  { value: 'file', label: 'From a file' },
] as const

type Start = (typeof STARTS)[number]['value']

interface Choice {
  scheme?: Scheme
  problem?: string
}

function typedScheme(start: Start, text: string, sparse: boolean): Choice {
  const names = typedNames(text)
  if (start === 'own' && !names.length) return {}
  if (start === 'own' && names.length === 1 && !sparse)
    return { problem: 'With one category, every block would have it. Add another, or turn on Sparse.' }
  const categories = [...(start === 'both' ? PAPER_SCHEME.categories : []), ...names]
  const { data, error } = schemeSchema.safeParse({ sparse, categories })
  return { scheme: data, problem: error && `${error.issues[0].message}.` }
}

export function NewWorkspaceDialog({ onClose }: { onClose(): void }): ReactNode {
  const [start, setStart] = useState<Start>('paper')
  const [text, setText] = useState('')
  const [sparse, setSparse] = useState(false)
  const [read, setRead] = useState<Choice>({})
  const isTyped = start === 'both' || start === 'own'
  const { scheme, problem }: Choice = isTyped
    ? typedScheme(start, text, sparse)
    : start === 'file'
      ? read
      : { scheme: PAPER_SCHEME }

  async function chooseFile(): Promise<void> {
    const [file] = await pickFiles({ title: 'Choose a scheme.json', extensions: ['json'] })
    if (file)
      setRead(
        await api.scheme.read(file).then(
          (scheme) => ({ scheme }),
          (error) => ({ problem: messageOf(error) }),
        ),
      )
  }

  async function create(): Promise<void> {
    const folder = scheme && (await pickSavePath({ title: 'Name the new workspace’s folder', name: 'study' }))
    if (!folder) return
    await api.workspace.open(folder, true, start === 'paper' ? undefined : scheme)
    onClose()
  }

  const actions = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button type="submit" variant="primary" data-autofocus disabled={!scheme}>
        Choose its folder…
      </Button>
    </>
  )
  return (
    <Dialog title="New workspace" width={540} actions={actions} onSubmit={create} onClose={onClose}>
      <p className="muted">Which categories will you label with? You can change them at any time.</p>
      <Segmented<Start> label="Categories" value={start} options={STARTS} onChange={setStart} />
      {isTyped && (
        <>
          <TextArea
            label="Your categories"
            hint="A line for each, or commas between them."
            rows={5}
            value={text}
            onChange={setText}
          />
          <SparseSwitch checked={sparse} onChange={setSparse} />
        </>
      )}
      {start === 'file' && (
        <div className="row">
          <Button icon={FileJson} onClick={chooseFile}>
            Choose a scheme.json…
          </Button>
          {scheme?.sparse && <span className="muted">Sparse: most blocks have no category.</span>}
        </div>
      )}
      {scheme && (
        <div className="scheme-chips">
          {namesOf(scheme).map((name) => (
            <CategoryChip key={name} category={name} scheme={scheme} />
          ))}
        </div>
      )}
      {problem && (
        <p role="alert" className="scheme-problem">
          {problem}
        </p>
      )}
    </Dialog>
  )
}
