import { useEffect, useEffectEvent, useMemo, useRef, useState } from 'react'
import type { Hpt } from '../../../../engine/webs/hpt.ts'
import type { Problem } from '../../../../engine/webs/hptl/problem.ts'
import { writeHptl } from '../../../../engine/webs/hptl/write.ts'
import type { DraftText } from '../../../../main/webs/history.ts'
import type { Checked } from '../../../../main/webs/template-jobs.ts'
import { api } from '../../../api/api.ts'

/** The one model behind the XML, the tree of elements and the page. */
export interface Draft extends Pick<Checked, 'retrieved' | 'nodes'> {
  text: string
  /** The text differs from the saved template. */
  changed: boolean
  problems: Problem[]
  /** The text as it last agreed with the schema. */
  hpt: Hpt
  /** Whether `hpt` is the present text, so that changing it loses nothing that was typed. */
  parsed: boolean
  setText(text: string): void
  setHpt(hpt: Hpt): void
  save(): Promise<void>
  discard(): void
}

const PAUSE_MILLISECONDS = 200
const NONE: Problem[] = []

/** Undefined until the draft that was left last time, if any, has been read. */
export function useDraft(saved: Hpt, document: string | undefined): Draft | undefined {
  const { id } = saved
  const savedText = useMemo(() => writeHptl(saved), [saved])
  const [edited, setEdited] = useState<Partial<DraftText>>()
  const [good, setGood] = useState<Checked & { text: string }>()
  const [problems, setProblems] = useState(NONE)
  const text = edited?.text ?? savedText
  const base = edited?.base ?? savedText
  const changed = text !== savedText
  const ready = edited !== undefined

  /** The text that this window last found or left on disk. */
  const kept = useRef<string>(undefined)
  useEffect(() => {
    api.webs.draft(id).then((left) => {
      kept.current = left?.text
      setEdited(left ?? {})
    })
  }, [id])

  // A draft gives way only when the template that it became has arrived, or the old text would flash by.
  const submitted = useRef<string>(undefined)
  useEffect(() => {
    const sent = submitted.current
    submitted.current = undefined
    if (sent === undefined) return
    setEdited((latest) => (latest?.text === undefined || latest.text === sent ? {} : { ...latest, base: sent }))
  }, [saved])

  const keep = useEffectEvent(async () => {
    if (!ready) return
    const last = kept.current
    kept.current = changed ? text : undefined
    try {
      if (changed && text !== last) await api.webs.keepDraft(id, { text, base })
      else if (!changed && last !== undefined) await api.webs.dropDraft(id, last)
    } catch (error) {
      // Leaving the editor then tries again.
      kept.current = last
      throw error
    }
  })
  useEffect(() => () => void keep(), [])
  useEffect(() => {
    if (!ready) return
    let current = true
    const check = async (): Promise<void> => {
      const [checked] = await Promise.all([api.webs.check(id, { text, base }, document), keep()])
      if (!current) return
      setProblems(checked.problems)
      if (checked.hpt) setGood({ ...checked, text })
    }
    const timer = setTimeout(check, changed ? PAUSE_MILLISECONDS : 0)
    return () => {
      current = false
      clearTimeout(timer)
    }
  }, [id, ready, text, base, changed, document])

  if (!ready) return undefined
  const setText = (next: string): void =>
    setEdited(next === savedText || next === base ? {} : { text: next, base: changed ? base : savedText })
  return {
    text,
    changed,
    problems: changed ? problems : NONE,
    hpt: (changed && good?.hpt) || saved,
    parsed: !changed || good?.text === text,
    retrieved: good?.retrieved,
    nodes: good?.nodes,
    setText,
    setHpt(hpt) {
      const next = writeHptl(hpt)
      setGood({ ...good, problems: NONE, hpt, text: next })
      setText(next)
    },
    async save() {
      if (submitted.current === text) return
      submitted.current = text
      await api.webs.save(id, { text, base }).catch((error) => {
        submitted.current = undefined
        throw error
      })
    },
    discard: () => setEdited({}),
  }
}
