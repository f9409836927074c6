import { type KeyboardEvent, type MouseEvent, type ReactNode, useEffect, useRef, useState } from 'react'
import { api } from '../../api/api.ts'
import { handleKey } from '../../shell/commands.ts'
import { answerDropDown } from './drop-down.tsx'
import { keyInput, mouseInput } from './live-input.ts'

/** The live page as a stream of pictures. A clear text field lies over it, since only a field takes composed text. */
export function LivePicture(): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null)
  const moving = useRef<{ next?: () => Promise<void> } | undefined>(undefined)
  const [cursor, setCursor] = useState<string>()

  useEffect(() => {
    const context = canvas.current?.getContext('bitmaprenderer')
    let shown = true
    async function play(): Promise<void> {
      for (let number = 0; shown && context; ) {
        const frame = await api.browse.frameAfter(number)
        const picture = await createImageBitmap(new Blob([frame.jpeg as BlobPart]))
        Object.assign(context.canvas, { width: picture.width, height: picture.height })
        context.transferFromImageBitmap(picture)
        number = frame.number
      }
    }
    play()
    return () => {
      shown = false
    }
  }, [])

  /** One move is on its way at a time, and the latest waits behind it. */
  async function move(event: MouseEvent): Promise<void> {
    const input = mouseInput('mouseMoved', event)
    const next = async (): Promise<void> => {
      const [, pointed] = await Promise.all([api.browse.mouse(input), api.browse.cursorAt(input.x, input.y)])
      setCursor(pointed === 'auto' ? undefined : pointed)
    }
    const busy = moving.current !== undefined
    moving.current = { next }
    if (busy) return
    while (moving.current?.next) {
      const run: () => Promise<void> = moving.current.next
      moving.current = {}
      await run()
    }
    moving.current = undefined
  }

  async function press(event: KeyboardEvent): Promise<void> {
    handleKey(event.nativeEvent)
    const shortcut = event.ctrlKey || event.metaKey ? event.key : undefined
    // Pasting and composing arrive as text, by events of their own.
    if (
      event.nativeEvent.defaultPrevented ||
      event.nativeEvent.isComposing ||
      ['Process', 'Dead'].includes(event.key) ||
      shortcut === 'v'
    )
      return
    event.preventDefault()
    const copied = shortcut === 'c' || shortcut === 'x' ? await api.browse.selectedText() : undefined
    await Promise.all([api.browse.key(keyInput(event)), copied && navigator.clipboard.writeText(copied)])
  }

  function flush(field: HTMLTextAreaElement): void {
    if (field.value) api.browse.insertText(field.value)
    field.value = ''
  }

  return (
    <>
      <canvas ref={canvas} />
      <textarea
        aria-label="Live page. Keys go to the page; F6 leaves it."
        style={{ cursor }}
        spellCheck={false}
        onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
        onMouseDown={(event) => api.browse.mouse(mouseInput('mousePressed', event))}
        onMouseUp={(event) => {
          // The mouse's back button would otherwise leave the workbench.
          event.preventDefault()
          api.browse.mouse(mouseInput('mouseReleased', event)).then(answerDropDown)
        }}
        onMouseMove={move}
        onWheel={(event) =>
          api.browse.mouse({ ...mouseInput('mouseWheel', event), deltaX: event.deltaX, deltaY: event.deltaY })
        }
        onContextMenu={(event) => event.preventDefault()}
        onKeyDown={press}
        onKeyUp={(event) => api.browse.key(keyInput(event)).then(event.key === ' ' ? answerDropDown : undefined)}
        onInput={(event) => !event.nativeEvent.isComposing && flush(event.currentTarget)}
        onCompositionEnd={(event) => flush(event.currentTarget)}
      />
    </>
  )
}
