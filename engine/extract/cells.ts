import { gridOf } from '../clean-html/grid.ts'
import { type CleanElement, type CleanNode, element, isElement, textOf } from '../clean-html/tree.ts'

const BOXES = /^(p|h\d|blockquote|ul|ol|li|dl|dt|dd|figure|figcaption|div|table|caption|tr|th|td)$/

/** A cell's paragraphs, items and lines of code as lines, since a row of text or Markdown can hold no boxes. */
function cellLines(cell: CleanElement): CleanNode[][] {
  const lines: CleanNode[][] = [[]]
  let bullet = ''
  const add = (node: CleanNode): void => {
    lines[lines.length - 1].push(...(bullet ? [bullet] : []), node)
    bullet = ''
  }
  const visit = (parent: CleanElement): void => {
    parent.children.forEach((node, at) => {
      if (typeof node === 'string' || !(BOXES.test(node.tag) || node.tag === 'br' || node.tag === 'pre')) {
        add(node)
        return
      }
      lines.push([])
      if (node.tag === 'li') bullet = parent.tag === 'ol' ? `${Number(parent.attrs.start ?? 1) + at}. ` : '• '
      if (node.tag !== 'pre') visit(node)
      else for (const line of textOf(node).split('\n')) if (line.trim()) lines.push([element('code', [line])])
      lines.push([])
    })
  }
  visit(cell)
  return lines.filter((line) => line.length > 0)
}

/** Tables as Markdown can write them: captions go before them, and cells hold only lines. */
export function withFlatCells(nodes: CleanNode[]): CleanNode[] {
  return nodes.flatMap((node): CleanNode[] => {
    if (typeof node === 'string') return [node]
    if (node.tag === 'td' || node.tag === 'th')
      return [{ ...node, children: cellLines(node).flatMap((line, at) => (at ? [element('br'), ...line] : line)) }]
    const [first, ...rest] = node.children
    return isElement(first, 'caption')
      ? [element('p', first.children), { ...node, children: withFlatCells(rest) }]
      : [{ ...node, children: withFlatCells(node.children) }]
  })
}

function onOneLine(node: CleanNode): CleanNode {
  if (typeof node === 'string') return node.replaceAll('\t', ' ')
  return node.tag === 'br' ? ' ' : { ...node, children: node.children.map(onOneLine) }
}

/** A row for plain text: one line, with a tab before every column but the first, be it empty or spanned. */
function tabbedRow(cells: CleanElement[], above: CleanElement[] = []): CleanElement {
  const columns = Array.from(cells, (cell, column) => {
    const isOwn = cell && cell !== cells[column - 1] && cell !== above[column]
    const words = isOwn ? cellLines(cell).flatMap((line, at) => (at ? [' ', ...line] : line)) : []
    return [...(column ? ['\t'] : []), ...words.map(onOneLine)]
  })
  return element('tr', columns.flat())
}

export function withTabbedRows(nodes: readonly CleanNode[]): CleanNode[] {
  return nodes.map((node) => {
    if (typeof node === 'string') return node
    if (node.tag !== 'table') return { ...node, children: withTabbedRows(node.children) }
    const grid = gridOf(node.children.filter((child) => isElement(child, 'tr')))
    const captions = node.children.filter((child) => isElement(child, 'caption'))
    return { ...node, children: [...captions, ...grid.map((cells, row) => tabbedRow(cells, grid[row - 1]))] }
  })
}
