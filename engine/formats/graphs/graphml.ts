import { escapeXml } from '../../xml.ts'
import { type Attribute, captionOf, flatAbout, type GraphFile, nodeAttributes } from './graph-file.ts'

const GRAPH_TYPES: Record<string, string> = { string: 'string', number: 'double', boolean: 'boolean' }

/** A name as an XML name token, which ids must be. Different names stay different. */
const idOf = (name: string): string => name.replace(/[^\w-]/gu, (mark) => `.${mark.codePointAt(0)}.`)

function key(name: string, owner: string, type: string): string {
  return `  <key id="${idOf(name)}" for="${owner}" attr.name="${escapeXml(name)}" attr.type="${type}"/>\n`
}

function data(name: string, value: unknown): string {
  return value === undefined ? '' : `<data key="${idOf(name)}">${escapeXml(String(value))}</data>`
}

export function* graphml({ about, scheme, nodes, edgesFrom }: GraphFile): Generator<string> {
  const attributes: Attribute[] = [
    ...nodeAttributes(scheme),
    ['x', 'double', ({ x }) => x],
    ['y', 'double', ({ y }) => y],
  ]
  yield '<?xml version="1.0" encoding="UTF-8"?>\n<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n'
  for (const [name, value] of flatAbout(about)) yield key(name, 'graph', GRAPH_TYPES[typeof value])
  for (const [name, type] of [['label', 'string'], ...attributes]) yield key(name, 'node', type)
  yield `${key('weight', 'edge', 'double')}  <graph id="${idOf(about.graph)}" edgedefault="directed">\n`
  for (const [name, value] of flatAbout(about)) yield `    ${data(name, value)}\n`
  for (const node of nodes) {
    const values = attributes.map(([name, , read]) => data(name, read(node))).join('')
    yield `    <node id="${node.id}">${data('label', captionOf(node))}${values}</node>\n`
  }
  for (const { id } of nodes)
    yield edgesFrom(id)
      .map(
        ({ target, weight }) =>
          `    <edge source="${id}" target="${target}"><data key="weight">${weight}</data></edge>\n`,
      )
      .join('')
  yield '  </graph>\n</graphml>\n'
}
