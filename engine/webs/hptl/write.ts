import { UserError } from '../../errors.ts'
import { escapeXml } from '../../xml.ts'
import type { Annotated, Hpt, HptElement } from '../hpt.ts'
import { GRAMMAR, HPTL_VERSION, REGION_NAMES } from './grammar.ts'
import { MAX_HPTL_BYTES, TOO_LARGE } from './xml.ts'

const DECIMAL = new Intl.NumberFormat('en', { useGrouping: false, maximumFractionDigits: 20 })

function quote(value: unknown): string {
  if (typeof value === 'number') return DECIMAL.format(value)
  // Paths are full of ">", which XML allows in an attribute and people read more easily as it is.
  return escapeXml(Array.isArray(value) ? value.join(' ') : String(value)).replaceAll('&gt;', '>')
}

/** Writes XML by the grammar, an element to a line. */
export class MarkupWriter {
  private readonly lines = ['<?xml version="1.0" encoding="UTF-8"?>']
  private indent = ''

  /** Writes the values that the grammar gives the element, and any namespace declarations and schema hints. */
  element(name: string, values: Annotated & object, writeChildren?: () => void): void {
    const all = values as Record<string, unknown>
    const names = GRAMMAR[name].attributes.map((rule) => rule.name)
    const attributes = [...names, ...Object.keys(all).filter((key) => key === 'xmlns' || key.includes(':'))]
      .filter((key) => all[key] !== undefined)
      .map((key) => ` ${key}="${quote(all[key])}"`)
    this.notes(values.notes)
    const opening = this.lines.push(`${this.indent}<${name}${attributes.join('')}`)
    this.indent += '  '
    writeChildren?.()
    this.notes(values.closingNotes)
    this.indent = this.indent.slice(2)
    const empty = this.lines.length === opening
    this.lines[opening - 1] += empty ? '/>' : '>'
    if (!empty) this.lines.push(`${this.indent}</${name}>`)
  }

  private notes(notes: string[] = []): void {
    for (const note of notes) this.lines.push(this.indent + note)
  }

  finish(trailingNotes?: string[]): string {
    this.notes(trailingNotes)
    const text = `${this.lines.join('\n')}\n`
    // It could not be read back.
    if (new TextEncoder().encode(text).length > MAX_HPTL_BYTES) throw new UserError(TOO_LARGE)
    return text
  }
}

/** The name of the element in HPTL. */
function markupName(element: HptElement): string {
  const name = (element.kind === 'region' ? element.tag : element.kind).toUpperCase()
  return element.kind !== 'region' || REGION_NAMES.includes(name) ? name : 'REGION'
}

export function writeHptl(hpt: Hpt): string {
  const writer = new MarkupWriter()
  const write = (element: HptElement): void => {
    const values = element.kind === 'region' ? { ...element, ...element.html } : element
    writer.element(markupName(element), values, () => {
      if (element.kind === 'region') element.children.forEach(write)
      if (element.kind === 'dynamic') for (const sample of element.samples) writer.element('SAMPLE', sample)
    })
  }
  const values = { ...hpt, ...hpt.declarations, version: hpt.salt === undefined ? 1 : HPTL_VERSION }
  writer.element('HPT', values, () => write(hpt.root))
  return writer.finish(hpt.trailingNotes)
}
