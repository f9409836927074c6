import { type CleanNode, element, isElement, mapElements, textOf } from '../clean-html/tree.ts'

const SCRIPT = /([\^_])(?:\{([^{}^_]+)\}|([^\s{}^_]))/

/** Undefined if the TeX has a command, or more than one level. */
function typeset(tex: string): CleanNode[] | undefined {
  const [first, ...pieces] = tex.split(SCRIPT)
  const nodes: CleanNode[] = [first]
  for (let at = 0; at < pieces.length; at += 4)
    nodes.push(element(pieces[at] === '^' ? 'sup' : 'sub', [pieces[at + 1] ?? pieces[at + 2]]), pieces[at + 3])
  return tex.includes('\\') || nodes.some((node) => !isElement(node) && /[{}^_]/.test(node)) ? undefined : nodes
}

/** A formula that needs no more than raised and lowered letters is set with them. Any other stays TeX. */
export function withPlainFormulas(nodes: CleanNode[]): CleanNode[] {
  return mapElements(nodes, (node) => {
    const children = node.meaning?.kind === 'formula' && typeset(textOf(node).replace(/^\$+|\$+$/g, ''))
    return children ? element('i', children) : node
  })
}
