import type { CSSProperties, ReactNode } from 'react'
import type { Category } from '../../engine/scheme/categories.ts'
import { lookOf, type Scheme } from '../../engine/scheme/scheme.ts'
import { shortMarks } from '../../engine/scheme/short-marks.ts'
import { currentScheme, useScheme } from '../store/scheme.ts'
import { inkOn } from '../theme/category-styles.ts'

/** Shown beside the colour, so that nothing rests on colour alone. */
export function categoryLetter(category: Category, scheme: Scheme = currentScheme()): string {
  return shortMarks(scheme).get(category) ?? [...category][0].toUpperCase()
}

interface ChipProps {
  category: Category
  /** The scheme that it belongs to, if not the workspace's. */
  scheme?: Scheme
  /** The letter alone. */
  compact?: boolean
  /** Hollow, for a prediction; solid is for a person's label and for legends. */
  outline?: boolean
}

export function CategoryChip({ category, scheme, compact, outline }: ChipProps): ReactNode {
  const own = useScheme()
  const { title, colour } = lookOf(scheme ?? own, category)
  const style = { '--category': colour, '--on-category': inkOn(colour) } as CSSProperties
  return (
    <span className="category-chip" data-category={category} style={style} title={title}>
      <span
        className="category-letter"
        data-outline={outline || undefined}
        data-letter={categoryLetter(category, scheme ?? own)}
        aria-hidden
      />
      <span className={compact ? 'visually-hidden' : 'truncate'}>{title}</span>
    </span>
  )
}
