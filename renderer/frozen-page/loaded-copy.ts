import { type Page, type Viewport, viewportOf } from '../../engine/page/page.ts'
import { area, type Rect } from '../../engine/page/rect.ts'
import { leavesOf } from '../../engine/page/tree.ts'
import type { Block } from '../../engine/segment/blocks.ts'
import { type Layout, measure, type Piece, piecesOf } from './measure.ts'
import { reveal } from './scroll.ts'
import { isDomElement, readStamps, type Stamps } from './stamps.ts'
import { PageView } from './view.ts'
import { rememberLengths } from './viewport-lengths.ts'

const FLOW_SAMPLES = 500
/** With this many screens of room, seeing more of the page matters more than seeing it exactly as it was captured. */
const OVERVIEW_ROOM = 1.5

/** A loaded frozen copy, and where its blocks are. It measures when asked, and again only after a change of layout. */
export class LoadedCopy {
  readonly document: Document
  readonly viewport: Viewport
  private readonly stamps: Stamps
  private blocks: readonly Block[] = []
  private hidden = new Map<HTMLElement, string | null>()
  private measured: Layout | undefined
  private blockPieces: Piece[][] | undefined
  private holdLengths: (() => Animation[]) | undefined
  private held: Animation[] = []
  private room = 0
  private height: number

  constructor(
    readonly frame: HTMLIFrameElement,
    private readonly page: Page,
  ) {
    this.document = frame.contentDocument as Document
    this.viewport = viewportOf(page)
    this.height = this.viewport.height
    this.stamps = readStamps(this.document, page)
  }

  get layout(): Layout {
    this.measured ??= measure(this.document, this.page, this.stamps)
    return this.measured
  }

  /** By block id. */
  get pieces(): Piece[][] {
    this.blockPieces ??= this.blocks.map(({ leaves }) => piecesOf(this.layout, leaves))
    return this.blockPieces
  }

  look(): PageView {
    const viewport: Rect = [0, 0, this.viewport.width, this.height]
    return new PageView(this.layout, this.pieces, viewport)
  }

  piecesOfNodes(nodes: readonly number[]): Piece[] {
    return piecesOf(
      this.layout,
      nodes.flatMap((node) => (this.page.nodes[node] ? leavesOf(this.page, node) : [])),
    )
  }

  /** Scrolls to the nodes, and returns where they then are. */
  reveal(nodes: readonly number[]): Rect | undefined {
    const [piece] = this.piecesOfNodes(nodes).sort((a, b) => area(b.rect) - area(a.rect))
    if (!piece) return undefined
    reveal(piece, () => this.look())
    return this.look().seen(piece)
  }

  /** Calls back when a font that came late has moved what was measured. Returns the function that stops listening. */
  onReflow(listener: () => void): () => void {
    const { fonts } = this.document
    const reflow = (): void => {
      this.forgetLayout()
      listener()
    }
    fonts.addEventListener('loadingdone', reflow)
    return () => fonts.removeEventListener('loadingdone', reflow)
  }

  private forgetLayout(): void {
    this.measured = undefined
    this.blockPieces = undefined
  }

  setBlocks(blocks: readonly Block[]): void {
    if (blocks !== this.blocks) this.blockPieces = undefined
    this.blocks = blocks
  }

  setHidden(nodes: readonly number[]): void {
    const elements = nodes.map((node) => this.stamps.get(node)).filter((node) => node && isDomElement(node))
    const wanted = new Set(elements as HTMLElement[])
    if (wanted.size === this.hidden.size && [...wanted].every((element) => this.hidden.has(element))) return
    for (const [element, style] of this.hidden) {
      if (style === null) element.removeAttribute('style')
      else element.setAttribute('style', style)
    }
    this.hidden = new Map([...wanted].map((element) => [element, element.getAttribute('style')]))
    for (const element of wanted) element.style.setProperty('display', 'none', 'important')
    this.forgetLayout()
  }

  /** Grows the frame to fill a tall pane. Short of an overview, it stays as captured if that would move the flow. */
  setRoom(room: number): number {
    if (room !== this.room) {
      this.room = room
      const before = this.height
      for (const animation of this.held.splice(0)) animation.cancel()
      this.resize(this.viewport.height)
      if (room > this.viewport.height + 40) {
        const captured = this.sampleFlow()
        this.resize(room)
        if (this.sampleFlow() !== captured) {
          this.resize(this.viewport.height)
          if (room >= OVERVIEW_ROOM * this.viewport.height) this.overview(room)
        }
      }
      if (this.height !== before) this.forgetLayout()
    }
    return this.height
  }

  /** A page that scrolls keeps its `vh` lengths as captured. One that is built like an application stretches. */
  private overview(room: number): void {
    const { scrollHeight } = this.document.scrollingElement ?? this.document.documentElement
    if (scrollHeight > this.viewport.height + 40)
      this.holdLengths ??= rememberLengths([...this.stamps.values()].filter(isDomElement), this.viewport.height)
    this.resize(room)
    this.held = this.holdLengths?.() ?? []
  }

  private resize(height: number): void {
    this.height = height
    this.frame.style.height = `${height}px`
  }

  /** The boxes of elements spread over the page, but for fixed and sticky ones, which are meant to follow the frame. */
  private sampleFlow(): string {
    const { nodes } = this.page
    const holders: number[] = []
    for (let id = 0; id < nodes.length; id++) {
      const { style, leaf, tag, parent, end } = nodes[id]
      // A page built like an application is one fixed box, and that is its flow.
      if (/fixed|sticky/.test(style?.position ?? '') && end - id < nodes.length / 2) id = end - 1
      else if (leaf) holders.push(tag === '#text' ? parent : id)
    }
    const stride = Math.ceil(holders.length / FLOW_SAMPLES)
    const { scrollX, scrollY } = this.document.defaultView as Window
    return holders
      .filter((_, index) => (holders.length - 1 - index) % stride === 0)
      .map((id) => (this.stamps.get(id) as Element | undefined)?.getBoundingClientRect())
      .map((box) => box && [box.x + scrollX, box.y + scrollY, box.width, box.height].map(Math.round))
      .join()
  }
}
