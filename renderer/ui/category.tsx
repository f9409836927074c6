import type { ReactNode } from 'react'
import type { ByCategory, Category } from '../../engine/scheme/categories.ts'

export const CATEGORY_NAMES: ByCategory<string> = {
  content: 'Content',
  related: 'Related links',
  navigation: 'Navigation',
  advertisement: 'Advertisement',
  form: 'Form',
}

/** Shown beside the colour, so that nothing rests on colour alone. */
export function categoryLetter(category: Category): string {
  return CATEGORY_NAMES[category][0]
}

interface ChipProps {
  category: Category
  /** The letter alone. */
  compact?: boolean
  /** Hollow, for a prediction; solid is for a person's label and for legends. */
  outline?: boolean
}

export function CategoryChip({ category, compact, outline }: ChipProps): ReactNode {
  return (
    <span className="category-chip" data-category={category} title={compact ? CATEGORY_NAMES[category] : undefined}>
      <span
        className="category-letter"
        data-outline={outline || undefined}
        data-letter={categoryLetter(category)}
        aria-hidden
      />
      <span className={compact ? 'visually-hidden' : undefined}>{CATEGORY_NAMES[category]}</span>
    </span>
  )
}
