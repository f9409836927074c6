import {
  type ComponentProps,
  type ReactNode,
  type RefObject,
  useEffect,
  useEffectEvent,
  useLayoutEffect,
  useMemo,
  useRef,
} from 'react'
import { Painter } from '../../../frozen-page/paint.ts'
import { useScheme } from '../../../store/scheme.ts'
import { useTheme } from '../../../theme/theme.ts'
import { canvasPen } from '../draw/canvas-pen.ts'
import { type Painting, type PenColours, themePalette } from '../draw/pen.ts'

interface PaintedProps extends Omit<ComponentProps<'canvas'>, 'ref'> {
  painting: Painting
  /** What it shows, for those who cannot see it. */
  label: string
  ref?: RefObject<HTMLCanvasElement | null>
}

export function usePalette(): PenColours {
  const scheme = useScheme()
  const dark = useTheme((state) => state.dark)
  return useMemo(() => themePalette(scheme, dark), [scheme, dark])
}

/** A canvas that is painted again on every render and every change of its size or colours, while it is in sight. */
export function Painted({ painting, label, ref, ...rest }: PaintedProps): ReactNode {
  const own = useRef<HTMLCanvasElement>(null)
  const canvas = ref ?? own
  const palette = usePalette()
  const inSight = useRef(false)
  const paint = useEffectEvent(() => {
    const element = canvas.current
    if (inSight.current && element?.clientWidth && element.clientHeight)
      painting(canvasPen(new Painter(element, 1).context, palette), element.clientWidth, element.clientHeight)
  })
  useLayoutEffect(() => paint())
  useEffect(() => {
    const observers = [
      new ResizeObserver(() => paint()),
      new IntersectionObserver((entries) => {
        inSight.current = entries[entries.length - 1].isIntersecting
        paint()
      }),
    ]
    for (const observer of observers) observer.observe(canvas.current as Element)
    return () => {
      for (const observer of observers) observer.disconnect()
    }
  }, [canvas])
  return <canvas ref={canvas} role="img" aria-label={label} {...rest} />
}
