import { type Address, addressOf, elementsOf, setContains, splitAddress } from '../../../../engine/webs/hpt.ts'
import { CHOICES, GRAMMAR } from '../../../../engine/webs/hptl/grammar.ts'
import { writeHptl } from '../../../../engine/webs/hptl/write.ts'
import { templatesOf } from '../../../../engine/webs/web.ts'
import { api } from '../../../api/api.ts'
import { openTemplate } from '../state.ts'
import { elementName, templateName } from '../wording.ts'
import { monaco } from './monaco.ts'
import { type Spot, spansOf, spotAfter } from './spans.ts'

// What Monaco knows of HPTL. Its help comes from the grammar that the schema is written from.

type Model = monaco.editor.ITextModel
type Suggestion = Omit<monaco.languages.CompletionItem, 'range'>

const { CompletionItemKind: Kind, CompletionItemInsertTextRule: Rule } = monaco.languages
const HPTL = { language: 'xml', scheme: 'hptl' }

export function uriOf(template: number, role: 'draft' | 'saved'): monaco.Uri {
  return monaco.Uri.from({ scheme: HPTL.scheme, path: `/${role}/${template}.hpt.xml` })
}

const templateOf = (uri: monaco.Uri): number => Number.parseInt(uri.path.split('/')[2], 10)
const spotAt = (model: Model, position: monaco.IPosition): Spot =>
  spotAfter(model.getValue().slice(0, model.getOffsetAt(position)))

/** The name, number or address at a position. */
function tokenAt(model: Model, { lineNumber, column }: monaco.IPosition): { text: string; range: monaco.Range } {
  const line = model.getLineContent(lineNumber)
  let [start, end] = [column - 1, column - 1]
  while (/[\w.-]/.test(line[start - 1] ?? '')) start--
  while (/[\w.-]/.test(line[end] ?? '')) end++
  return { text: line.slice(start, end), range: new monaco.Range(lineNumber, start + 1, lineNumber, end + 1) }
}

async function addressSuggestions(model: Model): Promise<Suggestion[]> {
  return templatesOf(await api.webs.web())
    .filter(({ id }) => id !== templateOf(model.uri))
    .flatMap((hpt) =>
      elementsOf(hpt.root)
        .filter((element) => element.isDestination || element === hpt.root)
        .map((element) => ({
          label: { label: addressOf(hpt, element), description: `${templateName(hpt)}: ${elementName(element)}` },
          kind: Kind.Reference,
          insertText: addressOf(hpt, element),
        })),
    )
}

async function suggestionsAt(model: Model, spot: Spot, afterBracket: boolean): Promise<Suggestion[]> {
  if (spot.kind === 'element') {
    const id = spansOf(model.getValue()).reduce((most, span) => Math.max(most, span.id || 0), 0) + 1
    return (GRAMMAR[spot.parent ?? '']?.children ?? []).map((name) => {
      const { help, attributes, children } = GRAMMAR[name]
      const required = attributes
        .filter((rule) => rule.required)
        .map((rule, at) => ` ${rule.name}="${rule.name === 'id' ? id : `$${at + 1}`}"`)
      const insertText = `${afterBracket ? '' : '<'}${name}${required.join('')}${children.length ? `>$0</${name}>` : '$0/>'}`
      return { label: name, kind: Kind.Class, documentation: help, insertText, insertTextRules: Rule.InsertAsSnippet }
    })
  }
  const rules = GRAMMAR[spot.element]?.attributes ?? []
  if (spot.kind === 'attribute') {
    return rules
      .filter(({ name }) => !spot.present.includes(name))
      .map(({ name, help, type }) => ({
        label: name,
        kind: Kind.Property,
        detail: type,
        documentation: help,
        insertText: `${name}="$1"`,
        insertTextRules: Rule.InsertAsSnippet,
        command: { id: 'editor.action.triggerSuggest', title: '' },
      }))
  }
  const type = rules.find(({ name }) => name === spot.attribute)?.type ?? 'string'
  if (type === 'address') return addressSuggestions(model)
  return (CHOICES[type] ?? []).map((value) => ({ label: value, kind: Kind.EnumMember, insertText: value }))
}

monaco.languages.registerCompletionItemProvider(HPTL, {
  triggerCharacters: ['<', '"'],
  async provideCompletionItems(model, position) {
    const { range } = tokenAt(model, position)
    const afterBracket = model.getLineContent(range.startLineNumber)[range.startColumn - 2] === '<'
    const suggestions = await suggestionsAt(model, spotAt(model, position), afterBracket)
    return { suggestions: suggestions.map((suggestion) => ({ ...suggestion, range })) }
  },
})

monaco.languages.registerHoverProvider(HPTL, {
  provideHover(model, position) {
    const { text, range } = tokenAt(model, position)
    const spot = spotAt(model, range.getStartPosition())
    const name = spot.kind === 'value' ? spot.attribute : text
    const rule =
      spot.kind === 'element' ? GRAMMAR[name] : GRAMMAR[spot.element]?.attributes.find((one) => one.name === name)
    return rule?.help ? { range, contents: [{ value: `**${name}**` }, { value: rule.help }] } : undefined
  },
})

monaco.languages.registerDefinitionProvider(HPTL, {
  async provideDefinition(model, position) {
    const spot = spotAt(model, position)
    if (spot.kind !== 'value' || !['contains', 'nextElement', 'equivalentTo'].includes(spot.attribute)) return undefined
    const { text } = tokenAt(model, position)
    const own = templateOf(model.uri)
    const [template, id] = spot.attribute === 'contains' ? [own, Number(text)] : splitAddress(text as Address)
    let target = model
    if (template !== own) {
      const saved = await api.webs.text(template).catch(() => undefined)
      if (saved === undefined) return undefined
      // Monaco previews a definition from a model, so the other template needs one for the moment.
      target =
        monaco.editor.getModel(uriOf(template, 'saved')) ??
        monaco.editor.createModel('', 'xml', uriOf(template, 'saved'))
      if (target.getValue() !== saved) target.setValue(saved)
    }
    const span = spansOf(target.getValue()).find((one) => one.id === id)
    return span && { uri: target.uri, range: monaco.Range.fromPositions(target.getPositionAt(span.start)) }
  },
})

monaco.editor.registerEditorOpener({
  openCodeEditor(source, uri, place) {
    const target = monaco.editor.getModel(uri)
    if (!target || !place || target === source.getModel()) return false
    const offset = target.getOffsetAt('lineNumber' in place ? place : monaco.Range.getStartPosition(place))
    openTemplate(templateOf(uri), spansOf(target.getValue()).find(({ start }) => start === offset)?.id)
    return true
  },
})

monaco.languages.registerDocumentFormattingEditProvider(HPTL, {
  async provideDocumentFormattingEdits(model) {
    const { hpt } = await api.webs.check(templateOf(model.uri), { text: model.getValue(), base: model.getValue() })
    if (!hpt) return []
    setContains(hpt.root)
    return [{ range: model.getFullModelRange(), text: writeHptl(hpt) }]
  },
})
