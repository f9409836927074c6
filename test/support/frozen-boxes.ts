import { NODE_STAMP, TEXT_STAMP } from '../../engine/page/page.ts'
import { finishLayout } from '../../main/browser/in-page/prepare.ts'
import { loadFrozen } from '../../main/browser/load-frozen.ts'
import { FrameWorld } from '../../main/browser/world.ts'

function stampedBoxes(nodeStamp, textStamp, enteredFrames) {
  const boxes = {}
  const roots = [[document, 0, 0]]
  for (const [root, x, y] of roots) {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_COMMENT)
    for (let node = walker.nextNode(); node; node = walker.nextNode()) {
      const range = node.ownerDocument.createRange()
      const isElement = node.nodeType === Node.ELEMENT_NODE
      if (!isElement && node.nextSibling) range.selectNodeContents(node.nextSibling)
      const { left, top, right, bottom } = (isElement ? node : range).getBoundingClientRect()
      if (node.shadowRoot) roots.push([node.shadowRoot, x, y])
      const stamp = isElement ? node.getAttribute(nodeStamp) : node.data.slice(textStamp.length)
      if (node.contentDocument && enteredFrames.includes(Number(stamp)))
        roots.push([node.contentDocument, x + left + node.clientLeft, y + top + node.clientTop])
      boxes[stamp] = [x + left, y + top, x + right, y + bottom]
    }
  }
  return boxes
}

/** The leaves whose captured box (the visible part) does not lie within their box in the frozen copy, to a pixel. */
export function displacedLeaves(capturer, snapshot) {
  return capturer.withSavedTab(async (tab) => {
    await loadFrozen(tab, snapshot)
    const world = await FrameWorld.open(tab)
    await world.call(finishLayout)
    const entered = snapshot.page.nodes.flatMap(({ tag, parent }) => (tag === '#frame' ? parent : []))
    const boxes = await world.call(stampedBoxes, NODE_STAMP, TEXT_STAMP, entered)
    return snapshot.page.nodes.flatMap(({ leaf, rect, tag }, id) => {
      if (!leaf) return []
      const [x, y, width, height] = rect
      const [left, top, right, bottom] = boxes[id] ?? []
      const inside = x > left - 1.5 && y > top - 1.5 && x + width < right + 1.5 && y + height < bottom + 1.5
      return inside ? [] : [{ id, tag, rect, frozen: boxes[id] }]
    })
  })
}
