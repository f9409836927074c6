import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from 'react'
import type { Problem } from '../../../../engine/webs/hptl/problem.ts'
import { useCommands } from '../../../shell/commands.ts'
import { Button } from '../../../ui/button.tsx'
import { describeKeys } from '../../../ui/keys.tsx'
import { uriOf } from './language.ts'
import { EDITOR_OPTIONS, monaco } from './monaco.ts'
import { spansOf } from './spans.ts'

interface XmlEditorProps {
  template: number
  text: string
  problems: Problem[]
  selected: number | undefined
  onChange(text: string): void
  onSelect(element: number | undefined): void
}

type Editor = monaco.editor.IStandaloneCodeEditor

/** The innermost element on the cursor's line or around it. */
function elementAtCursor(editor: Editor): number | undefined {
  const [model, position] = [editor.getModel(), editor.getPosition()]
  if (!model || !position) return undefined
  const column = Math.max(position.column, model.getLineFirstNonWhitespaceColumn(position.lineNumber))
  const offset = model.getOffsetAt({ lineNumber: position.lineNumber, column })
  return spansOf(model.getValue()).findLast(({ start, end }) => start <= offset && offset <= end)?.id
}

function goTo(editor: Editor, position: monaco.IPosition): void {
  editor.setPosition(position, 'api')
  editor.revealPositionInCenterIfOutsideViewport(position, monaco.editor.ScrollType.Immediate)
}

export default function XmlEditor({
  template,
  text,
  problems,
  selected,
  onChange,
  onSelect,
}: XmlEditorProps): ReactNode {
  const host = useRef<HTMLDivElement>(null)
  const [editor, setEditor] = useState<Editor>()
  // Typing can outrun rendering, so a text that came from here must not be put back.
  const typed = useRef(new Set<string>())
  const replacing = useRef(false)
  const changed = useEffectEvent(onChange)
  const moved = useEffectEvent(onSelect)
  const firstText = useEffectEvent(() => text)

  useEffect(() => {
    const model = monaco.editor.createModel(firstText(), 'xml', uriOf(template, 'draft'))
    model.setEOL(monaco.editor.EndOfLineSequence.LF)
    const options = { ...EDITOR_OPTIONS, model, ariaLabel: 'HPTL', wordBasedSuggestions: 'off', tabSize: 2 } as const
    // Tab moves on, as everywhere else in the window; formatting does the indenting.
    const made = monaco.editor.create(host.current as HTMLElement, { ...options, tabFocusMode: true })
    made.onDidChangeModelContent(() => {
      if (replacing.current) return
      typed.current.add(model.getValue())
      changed(model.getValue())
    })
    made.onDidChangeCursorPosition(
      ({ source }) => made.hasWidgetFocus() && source !== 'model' && !replacing.current && moved(elementAtCursor(made)),
    )
    setEditor(made)
    return () => {
      made.dispose()
      for (const one of monaco.editor.getModels()) if (one.uri.scheme === model.uri.scheme) one.dispose()
    }
  }, [template])

  useEffect(() => {
    const model = editor?.getModel()
    if (!editor || !model) return
    if (model.getValue() === text) typed.current.clear()
    else if (!typed.current.has(text)) {
      const view = editor.saveViewState()
      replacing.current = true
      model.pushEditOperations([], [{ range: model.getFullModelRange(), text }], () => null)
      editor.restoreViewState(view)
      replacing.current = false
    }
  }, [editor, text])

  useEffect(() => {
    const model = editor?.getModel()
    if (!model) return
    const markers = problems.map(({ line, message }) => {
      const at = Math.min(line, model.getLineCount())
      const range = new monaco.Range(at, model.getLineFirstNonWhitespaceColumn(at), at, model.getLineMaxColumn(at))
      return { ...range, message, severity: monaco.MarkerSeverity.Error }
    })
    monaco.editor.setModelMarkers(model, 'hptl', markers)
  }, [editor, problems])

  useEffect(() => {
    const model = editor?.getModel()
    if (!editor || !model || elementAtCursor(editor) === selected) return
    const span = spansOf(model.getValue()).find(({ id }) => id === selected)
    if (span) goTo(editor, model.getPositionAt(span.start))
  }, [editor, selected])

  const format = (): unknown => editor?.getAction('editor.action.formatDocument')?.run()
  useCommands([{ id: 'webs.format', title: 'Format the XML and renew “contains”', run: format }])
  return (
    <div className="column">
      <div ref={host} className="grow webs-monaco" />
      {problems.length > 0 && (
        <div className="scroll webs-problems" role="alert">
          {problems.slice(0, 20).map(({ line, message }) => (
            <button
              key={`${line} ${message}`}
              type="button"
              className="list-row small"
              onClick={() => {
                if (editor) goTo(editor, { lineNumber: line, column: 1 })
                editor?.focus()
              }}
            >
              <b>Line {line}</b> <span className="grow">{message}</span>
            </button>
          ))}
        </div>
      )}
      <div className="row small muted webs-hints">
        <span className="grow truncate">
          {describeKeys('mod+Space')} completes · F12 goes to an address · hover for help
        </span>
        <Button variant="quiet" title="Lay the XML out, and renew “contains”" onClick={format}>
          Format
        </Button>
      </div>
    </div>
  )
}
