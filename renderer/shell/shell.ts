import { createStore } from 'zustand/vanilla'

export type ScreenName = 'label' | 'pages' | 'browse' | 'agreement' | 'graphs' | 'model' | 'webs' | 'handheld'

interface ShellState {
  screen: ScreenName
  /** The page of the workspace that Label, Graphs and Handheld show. */
  pageId: string | undefined
  /** The ids of the blocks that are selected on it. */
  selection: number[]
  /** Nodes to select, asked for by `show`. The screen that opens the page turns them into blocks with `select`. */
  wantedNodes: number[]
}

/** What the screens share. Change it through `show` and `select`. */
export class Shell {
  readonly state = createStore<ShellState>(() => ({
    screen: 'label',
    pageId: undefined,
    selection: [],
    wantedNodes: [],
  }))

  get pageId(): string | undefined {
    return this.state.getState().pageId
  }

  /** Goes to a screen, a page, or some blocks or nodes of a page. What is left out stays as it is. */
  readonly show = (place: { screen?: ScreenName; pageId?: string; blocks?: number[]; nodes?: number[] }): void => {
    this.state.setState(({ screen, pageId, selection, wantedNodes }) => {
      const stays = (place.pageId ?? pageId) === pageId && !place.blocks && !place.nodes
      return {
        screen: place.screen ?? screen,
        pageId: place.pageId ?? pageId,
        selection: stays ? selection : (place.blocks ?? []),
        wantedNodes: stays ? wantedNodes : (place.nodes ?? []),
      }
    })
  }

  readonly select = (blocks: number[]): void => {
    this.state.setState({ selection: blocks, wantedNodes: [] })
  }
}
