import { Children, Fragment, isValidElement, type ReactNode } from 'react'
import { Group, Panel, type PanelProps, Separator, useDefaultLayout } from 'react-resizable-panels'

/**
 * A child of `Panes`. Give each an `id`, and side panes a `defaultSize` and a `minSize`, in pixels. Those keep their
 * width when the window's changes.
 */
export function Pane(props: PanelProps): ReactNode {
  return <Panel groupResizeBehavior={props.defaultSize ? 'preserve-pixel-size' : undefined} {...props} />
}

interface PanesProps {
  /** The sizes are remembered under it. */
  id: string
  orientation?: 'horizontal' | 'vertical'
  children: ReactNode
}

/** Panes with a handle between each two, for the mouse and the arrow keys. */
export function Panes({ id, orientation, children }: PanesProps): ReactNode {
  const panes = Children.toArray(children).filter(isValidElement<{ id: string }>)
  const layout = useDefaultLayout({
    id,
    panelIds: panes.map((pane) => pane.props.id),
    onlySaveAfterUserInteractions: true,
  })
  return (
    <Group
      className="grow"
      orientation={orientation}
      defaultLayout={layout.defaultLayout}
      onLayoutChanged={layout.onLayoutChanged}
    >
      {panes.map((pane, index) => (
        <Fragment key={pane.key}>
          {index > 0 && <Separator className="pane-handle" aria-label="Resize the panes" />}
          {pane}
        </Fragment>
      ))}
    </Group>
  )
}

/** The bar along the top of a screen or a pane. */
export function Toolbar({ title, children }: { title?: string; children?: ReactNode }): ReactNode {
  return (
    <div className="toolbar">
      {title && <h2>{title}</h2>}
      {children}
    </div>
  )
}

/** Pushes what follows to the far end of a toolbar or a row. */
export function Spacer(): ReactNode {
  return <span className="grow" />
}

export function Divider(): ReactNode {
  return <span className="divider" />
}

/** A titled part of a pane. */
export function Section({
  title,
  actions,
  children,
}: {
  title: ReactNode
  actions?: ReactNode
  children: ReactNode
}): ReactNode {
  return (
    <section className="section">
      <div className="row">
        <h2 className="grow">{title}</h2>
        {actions}
      </div>
      {children}
    </section>
  )
}
