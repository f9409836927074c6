import { type Category, LEFT_OUT, NONE } from '../../../engine/scheme/categories.ts'
import { LEFT_OUT_KEY, NONE_KEY } from '../../../engine/scheme/keys.ts'
import { lookOf, type Scheme } from '../../../engine/scheme/scheme.ts'
import { inSentence } from '../../ui/format.ts'

/** Something that the selection can be labelled as. */
export interface Choice {
  category: Category
  title: string
  guide: string
  /** Its command is `label.${id}`. */
  id: string
  /** What that command is called. */
  action: string
  key?: string
  /** The key that shows and hides it. */
  toggleKey?: string
}

/** The scheme's categories, then “No category” if that is an answer, and “Leave out”. */
export function choicesOf(scheme: Scheme): Choice[] {
  const own = scheme.categories.map(({ name, key, guide }, index): Choice => {
    const { title } = lookOf(scheme, name)
    const toggleKey = /^\d$/.test(key) ? `shift+${key}` : undefined
    return {
      category: name,
      title,
      guide,
      id: `as.${index}`,
      action: `Label as ${inSentence(title)}`,
      key: key || undefined,
      toggleKey,
    }
  })
  const reserved = (category: Category, id: string, action: string, key: string, guide: string): Choice => ({
    category,
    title: lookOf(scheme, category).title,
    guide,
    id,
    action,
    key,
  })
  return [
    ...own,
    ...(scheme.sparse
      ? [reserved(NONE, 'negative', 'Label as having no category', NONE_KEY, 'Rejects a prediction.')]
      : []),
    reserved(
      LEFT_OUT,
      'leave-out',
      'Leave out',
      LEFT_OUT_KEY,
      'For what cannot be told. It counts in no training, score or agreement.',
    ),
  ]
}

/** Where “No category” is an answer, its key says so, and does not clear. */
export const clearKeys = ({ sparse }: Scheme): string[] => [...(sparse ? [] : [NONE_KEY]), 'Backspace', 'Delete']
