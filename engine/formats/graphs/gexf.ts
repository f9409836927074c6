import { lookOf, type Scheme } from '../../scheme/scheme.ts'
import { escapeXml } from '../../xml.ts'
import { type Attribute, captionOf, flatAbout, type GraphFile, type GraphNode, nodeAttributes } from './graph-file.ts'

function nodeElement(node: GraphNode, attributes: Attribute[], scheme: Scheme, meanRank: number): string {
  const { colour } = lookOf(scheme, node.category)
  const [red, green, blue] = [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16))
  const values = attributes
    .filter(([, , read]) => read(node) !== undefined)
    .map(([name, , read]) => `<attvalue for="${escapeXml(name)}" value="${escapeXml(String(read(node)))}"/>`)
  // Gephi's y axis points up, and a page's down.
  return `      <node id="${node.id}" label="${escapeXml(captionOf(node))}">
        <attvalues>${values.join('')}</attvalues>
        <viz:color r="${red}" g="${green}" b="${blue}"/>
        <viz:position x="${node.x}" y="${-node.y}" z="0"/>
        <viz:size value="${(2 + 6 * Math.sqrt(node.rank / meanRank)).toFixed(2)}"/>
      </node>\n`
}

export function* gexf({ about, scheme, nodes, edgesFrom }: GraphFile): Generator<string> {
  const attributes = nodeAttributes(scheme)
  const description = flatAbout(about).map(([name, value]) => `${name}: ${value}`)
  const meanRank = nodes.reduce((sum, { rank }) => sum + rank, 0) / nodes.length || 1
  yield `<?xml version="1.0" encoding="UTF-8"?>
<gexf xmlns="http://gexf.net/1.3" xmlns:viz="http://gexf.net/1.3/viz" version="1.3">
  <meta><creator>Pagewalk</creator><description>${escapeXml(description.join('; '))}</description></meta>
  <graph defaultedgetype="directed">
    <attributes class="node">\n`
  for (const [name, type] of attributes)
    yield `      <attribute id="${escapeXml(name)}" title="${escapeXml(name)}" type="${type}"/>\n`
  yield '    </attributes>\n    <nodes>\n'
  for (const node of nodes) yield nodeElement(node, attributes, scheme, meanRank)
  yield '    </nodes>\n    <edges>\n'
  for (const { id } of nodes)
    yield edgesFrom(id)
      .map(
        ({ target, weight }) =>
          `      <edge id="${id}-${target}" source="${id}" target="${target}" weight="${weight}"/>\n`,
      )
      .join('')
  yield '    </edges>\n  </graph>\n</gexf>\n'
}
