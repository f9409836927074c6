import { type Page, viewportOf } from '../page/page.ts'
import { area } from '../page/rect.ts'
import { ancestorsOf, contains, leavesOf } from '../page/tree.ts'

/**
 * The elements to hide so as to reach what lies under a node: the outermost fixed or sticky box around it (else the
 * nearest positioned one), with any blank backdrop that dims the page behind it.
 */
export function bannerAround(page: Page, node: number): number[] {
  const { nodes } = page
  const leaves = leavesOf(page, 0).length
  // A page built like an application is one fixed box, which is no banner.
  const around = [node, ...ancestorsOf(page, node)].filter((id) => leavesOf(page, id).length < 0.9 * leaves)
  const positioned = (pattern: RegExp) => (id: number) => pattern.test(nodes[id].style?.position ?? '')
  const banner = around.findLast(positioned(/fixed|sticky/)) ?? around.find(positioned(/absolute/))
  if (banner === undefined) return []
  const { width, height } = viewportOf(page)
  const backdrops = [...nodes.keys()].filter((id) => {
    const { style, rect } = nodes[id]
    const dims = style?.position === 'fixed' && style.background && rect && area(rect) > 0.9 * width * height
    return dims && !contains(page, banner, id) && !leavesOf(page, id).length
  })
  return [banner, ...backdrops]
}
