import type { ByCategory } from '../../scheme/categories.ts'
import { escapeXml } from '../../xml.ts'
import { captionOf, flatAbout, type GraphFile, type GraphNode, NODE_ATTRIBUTES } from './graph-file.ts'

/** The colours of the workbench's overlay. */
const COLOURS: ByCategory<number[]> = {
  content: [0, 114, 178],
  related: [0, 158, 115],
  navigation: [204, 121, 167],
  advertisement: [213, 94, 0],
  form: [232, 197, 0],
}

function nodeElement(node: GraphNode, meanRank: number): string {
  const [red, green, blue] = COLOURS[node.category]
  const values = NODE_ATTRIBUTES.filter(([, , read]) => read(node) !== undefined).map(
    ([name, , read]) => `<attvalue for="${name}" value="${escapeXml(String(read(node)))}"/>`,
  )
  // Gephi's y axis points up, and a page's down.
  return `      <node id="${node.id}" label="${escapeXml(captionOf(node))}">
        <attvalues>${values.join('')}</attvalues>
        <viz:color r="${red}" g="${green}" b="${blue}"/>
        <viz:position x="${node.x}" y="${-node.y}" z="0"/>
        <viz:size value="${(2 + 6 * Math.sqrt(node.rank / meanRank)).toFixed(2)}"/>
      </node>\n`
}

export function* gexf({ about, nodes, edgesFrom }: GraphFile): Generator<string> {
  const description = flatAbout(about).map(([name, value]) => `${name}: ${value}`)
  const meanRank = nodes.reduce((sum, { rank }) => sum + rank, 0) / nodes.length || 1
  yield `<?xml version="1.0" encoding="UTF-8"?>
<gexf xmlns="http://gexf.net/1.3" xmlns:viz="http://gexf.net/1.3/viz" version="1.3">
  <meta><creator>Pagewalk</creator><description>${escapeXml(description.join('; '))}</description></meta>
  <graph defaultedgetype="directed">
    <attributes class="node">\n`
  for (const [name, type] of NODE_ATTRIBUTES) yield `      <attribute id="${name}" title="${name}" type="${type}"/>\n`
  yield '    </attributes>\n    <nodes>\n'
  for (const node of nodes) yield nodeElement(node, meanRank)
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
